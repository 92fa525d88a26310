"""The text formats of Weka, KEEL and LIBSVM, rewritten as CSV. Every row keeps its line."""

import re

from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.formats.sheet import MAX_BYTES, check_size
from fisher_gui.storage.access import check_bytes

_ARFF_DATA = re.compile(r"(?im)^[ \t]*@data[ \t]*$")
_ARFF_ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute[ \t]+(?:'([^'\n]*)'|"([^"\n]*)"|([^\s{]+))""")
_LIBSVM_START = re.compile(r"\s*[-+]?[0-9.]+([ \t]+[0-9]+:[-+.0-9eE]+){2,}[ \t]*\n")
_LIBSVM_CELL = re.compile(r"(?<!\S)([0-9]{1,9}):(\S+)")


def as_csv(text: str) -> str:
    """Return the text itself if it is in neither format."""
    if "@" in text[:20_000] and (data := _ARFF_DATA.search(text, 0, 200_000)):
        return _from_arff(text[: data.start()], text[data.end() :])
    return _from_libsvm(text) if _LIBSVM_START.match(text, 0, 20_000) else text


def _from_arff(head: str, rows: str) -> str:
    """Return the ARFF text as CSV. The header takes the line of @data."""
    if rows.lstrip().startswith("{"):
        raise ProblemError("other_format", name="sparse ARFF")
    names = ["".join(groups).replace('"', "") for groups in _ARFF_ATTRIBUTE.findall(head)]
    return "\n" * head.count("\n") + ",".join(f'"{name}"' for name in names) + rows.replace("'", '"')


def _from_libsvm(text: str) -> str:
    """Return the LIBSVM text as CSV. A feature that a row leaves out is 0. The label goes last."""
    lines = text.split("\n")
    numbers = {int(number) for number, _value in _LIBSVM_CELL.findall(text)}
    first, last = min(*numbers, 1), max(numbers)
    check_size(len(lines) // 4, last - first + 2)
    check_bytes(2 * len(lines) * last, MAX_BYTES)
    for at, line in enumerate(lines):
        if line.strip():
            values = {int(number): value for number, value in _LIBSVM_CELL.findall(line)}
            lines[at] = ",".join(
                [*(values.get(number, "0") for number in range(first, last + 1)), line.split()[0]]
            )
    return "\n".join(lines)
