"""Text files and pasted text, to a sheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import numpy as np

from fisher_gui.core.arrays import Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import steps
from fisher_gui.importing.formats.separators import SPACES, Layout, Separator, choose_layout, is_number
from fisher_gui.importing.formats.sheet import (
    MAX_HEAD_ROWS,
    Sheet,
    SheetBuilder,
    check_size,
    check_size_either_way,
)
from fisher_gui.text import visible

ENCODINGS = ("utf-8", "utf-8-sig", "gb18030", "utf-16")
BLOCK_CHARACTERS = 200_000
BLOCK_ROWS = 500  # few enough that the cells are still in the processor's cache when they are converted
SAMPLE_CHARACTERS = 6000
SCANNED_LINES = 3000
LONGEST_LINE = 100_000

# "#N/A" is a spreadsheet's empty cell, not a comment.
COMMENT_MARK = re.compile(r"[ \t]*(#(?![A-Z/0]+[!?A](?:\W|$))|%|//|```|sep=.[ \t]*$)", re.MULTILINE)
_COMMENT_LINE = re.compile(rf"^{COMMENT_MARK.pattern}(?P<words>.*)", re.MULTILINE)


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """Return the text, and the encoding that it was in."""
    import chardet

    name = (
        encoding
        or chardet.detect(
            data,
            max_bytes=len(data),
            include_encodings=ENCODINGS,
            no_match_encoding="gb18030",
            compat_names=False,
        )["encoding"]
    )
    try:
        text = data.decode(name) if name else "\0"
    except UnicodeError:
        raise ProblemError("wrong_encoding" if encoding else "unknown_encoding", encoding=encoding) from None
    if not name or "\0" in text:
        raise ProblemError("wrong_encoding" if encoding else "not_data", encoding=encoding)
    return text.removeprefix("\ufeff"), name.removesuffix("-sig")


def likeliest_separator(text: str) -> str:
    return choose_layout(_sample_lines(text)).separator.key


def read_text(text: str, separator: str, verbatim: bool = False) -> Sheet:
    # Blank lines and comments don't count as rows, so this only catches what is far too long.
    check_size(text.count("\n") // 4, 0)
    layout = Layout(Separator.of(separator), _sample_lines(text))
    reader: Any = layout.separator.parse(chain.from_iterable(map(_lines, _prepared_blocks(text, layout))))
    builder = SheetBuilder("", verbatim)
    ragged: list[int] = []
    while True:
        lines_before, rows = reader.line_num, list[list[str]]()
        try:
            rows.extend(islice(reader, BLOCK_ROWS))
        except csv.Error:
            raise ProblemError("open_quote", line=int(_line_numbers([*rows, []], lines_before)[-1])) from None
        if not rows:
            break
        if reader.line_num - lines_before == len(rows):
            file_rows = np.arange(lines_before + 1, reader.line_num + 1)
        else:
            file_rows = _line_numbers(rows, lines_before)
        if set(map(len, rows)) != {layout.width}:
            check_size_either_way(len(rows), max(map(len, rows)))
            ragged += (
                row for row, cells in zip(file_rows.tolist(), rows, strict=True) if layout.is_ragged(cells)
            )
        builder.add_rows(rows, file_rows)
    sheet = builder.finish()
    if ragged:
        sheet.ragged = np.isin(sheet.file_rows, ragged)
    sheet.comment = _comment_above(text, layout)
    return sheet


def _lines(block: str) -> Iterable[str]:
    """Return the block's lines.

    They keep their breaks only if a quoted cell may need them, as that is slower.
    """
    return io.StringIO(block) if '"' in block else block.split("\n")[:-1]


def _line_numbers(rows: list[list[str]], lines_before: int) -> Integers:
    """Return the line that each row starts on, when quoted cells hold line breaks."""
    lengths = np.array([1 + "".join(cells).count("\n") for cells in rows])
    starts: Integers = lines_before + 1 + lengths.cumsum() - lengths
    return starts


def _sample_lines(text: str) -> list[str]:
    """Return the first lines, and one of each other pattern of separators near the start and the end."""
    lines = text[:BLOCK_CHARACTERS].split("\n", SCANNED_LINES)[:SCANNED_LINES]
    if max(map(len, lines)) > LONGEST_LINE:
        raise ProblemError("not_data")
    if len(text) > BLOCK_CHARACTERS or len(lines) == SCANNED_LINES:
        # Without the lines that the cuts have broken.
        lines = lines[:-1] + text[-BLOCK_CHARACTERS // 10 :].split("\n")[1:][-SCANNED_LINES:]
    lines = [line for line in lines if line.strip() and not COMMENT_MARK.match(line)]
    # Wide rows settle the question in fewer lines.
    count = min(max(20, SAMPLE_CHARACTERS // max(map(len, lines), default=1)), 2 * MAX_HEAD_ROWS)
    patterns = re.sub(r"[^\s,;|，；]+", "x", "\n".join(lines[count:])).split("\n")
    return lines[:count] + list(dict(zip(patterns, lines[count:], strict=False)).values())[: count // 4]


def _prepared_blocks(text: str, layout: Layout) -> Iterator[str]:
    """Yield runs of whole lines. Comments become blank lines, so that the rows keep their numbers."""
    starts = [0]
    while (end := text.find("\n", starts[-1] + BLOCK_CHARACTERS)) >= 0:
        starts.append(end + 1)

    def without_comment(line: re.Match[str]) -> str:
        return line[0] if _may_be_a_sample(line[0], layout) or line[0].count('"') % 2 else ""

    for start, end in steps(list(zip(starts, [*starts[1:], len(text)], strict=True))):
        block = text[start:end].removesuffix("\n") + "\n"
        if any(mark in block for mark in "#%/`="):
            block = _COMMENT_LINE.sub(without_comment, block)
        yield layout.separator.prepare(block)


def _may_be_a_sample(line: str, layout: Layout) -> bool:
    """Return whether a comment may be a sample, as "#2 Bob,180,75" may. That is set aside, not skipped."""
    cells = layout.separator.split(line)
    numeric = [cell for cell, numeric in zip(cells[1:], layout.numeric[1:], strict=False) if numeric]
    return len(cells) == layout.width and len(cells[0]) > 1 and bool(numeric) and all(map(is_number, numeric))


def _comment_above(text: str, layout: Layout) -> list[str]:
    """Return the cells of the last comment before the first row of data, which may name the columns."""
    words = ""
    for line in text[:5000].split("\n"):
        if comment := _COMMENT_LINE.match(line):
            words = comment["words"] if visible(comment["words"]) else words
        elif re.search(r"\d", line):
            break
    marks = (mark for mark in (Separator("|"), layout.separator, Separator(",")) if mark.delimiter in words)
    return next(marks, SPACES).split(words.strip())
