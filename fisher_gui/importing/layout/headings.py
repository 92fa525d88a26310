"""What a column's heading says: its name, its unit, or that it holds labels or serial numbers."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from fisher_gui.columns import UNIT_WORDS
from fisher_gui.text import clean, visible


class Says(Enum):
    NOTHING = auto()
    CLASS = auto()
    GROUPING = auto()  # the class, or just as well one more feature
    SERIAL = auto()


_WORDS = {
    Says.CLASS: "类别 标签 分类 类 种类 品种 类标 类别标签 类别号 分类标签 所属类别 原分类 好瓜 "
    "label labels class classes classlabel target species variety diagnosis outcome quality survived",
    Says.SERIAL: "编号 序号 学号 样本 样品 号 姓名 名称 "
    "id no idx index number row rownames sample seqn unnamed0 name",
}
_SAYS = {word: says for says, words in _WORDS.items() for word in words.split()}
_GROUPING = re.compile(
    r"类别|类型|分类|标记|标签|组别|分组|等级|性别|是否|^组$|^g$|^sex|(type|group|category|tag|class|label|gender)$"
)
# 样本编号, student_id, PassengerId, ID number, Sample code number.
_SERIAL_ENDING = re.compile(
    r"[编序学工考本品]号$|[\W_](?i:id|no\.?)$|(?i:\b(id|code).?number)$|[a-z]I[dD]$|^#$"
)
_NUMBERING = re.compile(r"^(?:[qQ]?[0-9]+[.、:)] ?(?![0-9])|第[0-9]+题)")
_BRACKETS = re.compile(r"[(\[【]([^)\]】]*)[)\]】]?")
_UNIT_SUFFIX = re.compile(rf"(?i)(?:[ _/,.-]|(?<=[高重长量少])|(?<=ight))({'|'.join(UNIT_WORDS)})$")
_QUESTION_WORDS = re.compile(r"[\W_]|^[您你]的|^请[填写输入选择]+[您你]?的?|是?多少$|是$")


class Heading(NamedTuple):
    name: str  # without its numbering and unit
    unit: str
    key: str  # the bare word, to look up
    says: Says


@lru_cache(maxsize=1024)
def read_heading(text: str) -> Heading:
    plain = _NUMBERING.sub("", clean(text)).rstrip("?:")
    unit = ""
    for inside in _BRACKETS.findall(plain):
        word = re.sub(r"(?i)^(单位|unit|in) ?[: ] ?|^单位", "", inside.strip())
        unit = unit or UNIT_WORDS.get(word.casefold(), "")
    bare = _BRACKETS.sub("", plain).strip()
    if suffix := _UNIT_SUFFIX.search(bare):
        word, rest = suffix[1].casefold(), bare[: suffix.start()].strip()
        # "iris_l" is more likely a length than litres.
        if len(word) > 1 or not word.isascii() or re.search("(?i)([高重长量]|ight)$", rest):
            unit, bare = unit or UNIT_WORDS[word], rest
    key = "" if re.search(r"[$<>]", bare) else _QUESTION_WORDS.sub("", bare.casefold())
    name = bare if unit and bare else _NUMBERING.sub("", visible(text))
    return Heading(name, unit, key, _says(bare, key))


def _says(bare: str, key: str) -> Says:
    if key in _SAYS:
        return _SAYS[key]
    if _SERIAL_ENDING.search(bare):
        return Says.SERIAL
    return Says.GROUPING if _GROUPING.search(key) else Says.NOTHING
