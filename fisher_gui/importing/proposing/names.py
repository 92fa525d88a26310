"""What the name of a file, a sheet or a variable suggests."""

import re

from fisher_gui.text import folded

_CLASS_NAME = re.compile(
    r"(?:[ωwc]|omega|class|group|类别?)[ _]?[0-9]+类?|第?[0-9一二三四五六七八九十]+[类组]|[a-z]类"
)
_DEFAULT_SHEET = re.compile(r"(sheet|工作表) ?[0-9]*")
# Xtest is a test set, and neither a contest nor 体质测试 is.
_TEST_NAME = re.compile(
    "(?:(?<![a-z]{2})|(?<=data))(test|vali|val(?![a-z])|cv(?![a-z]))|^测试|测试集|测试样本|测试数据|验证集|待判|待测"
)


def is_named_test(name: str) -> bool:
    return bool(_TEST_NAME.search(folded(name)))


def is_class_name(name: str) -> bool:
    """Return whether it is a name such as ω1, w2 or 第一类."""
    return bool(_CLASS_NAME.fullmatch(folded(name)))


def is_default_sheet_name(name: str) -> bool:
    return bool(_DEFAULT_SHEET.fullmatch(folded(name)))
