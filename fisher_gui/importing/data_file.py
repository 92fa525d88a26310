"""A data file, opened. The format is told by content, since extensions often lie."""

import re
import zlib
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.formats.learning_texts import as_csv
from fisher_gui.importing.formats.notation import NOTATION, looks_like_notation, read_notation
from fisher_gui.importing.formats.sheet import MAX_BYTES, Sheet
from fisher_gui.importing.formats.text import decode, likeliest_separator, read_text
from fisher_gui.importing.layout.sheets import Sheets
from fisher_gui.storage.access import check_bytes, read_bytes

_SIGNATURES = {
    b"PK\x03\x04": "zip",
    b"\xd0\xcf\x11\xe0": "workbook",
    b"MATLAB ": "matlab",
    b"\x93NUMPY": "npy",
}
# Formats that are not read, so that the refusal can name them.
_OTHER_SIGNATURES = {
    b"%PDF-": "PDF",
    b"$FL2": "SPSS",
    b"$FL3": "SPSS",
    b"Rar!\x1a": "rar",
    b"7z\xbc\xaf": "7z",
    b"\x1f\x8b": "gzip",
}


@dataclass(eq=False)
class DataFile:
    name: str
    path: Path | None  # None for pasted text
    checksum: int
    data: bytes = b""  # of a text file, which may be decoded in another way yet
    stored: list[Sheet] = field(default_factory=list)  # of any other file
    verbatim: bool = False
    labels_from: "DataFile | None" = None
    labels: Sheet | None = None  # that file's one column
    _decoded: tuple[str, str] = ("", "")  # the latest text, and its encoding
    _separator: str = ""  # the likeliest one
    _sheets: tuple[str, Sheets] | None = None  # the latest, under their separator

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    def decoded(self, encoding: str = "") -> tuple[str, str]:
        """Return the text with plain line ends, and its encoding. By default that is the last one used."""
        if self.data and (not self._decoded[1] or encoding not in ("", self._decoded[1])):
            text, encoding = decode(self.data, encoding)
            if "\r" in text:
                text = text.replace("\r\n", "\n").replace("\r", "\n")
            self._decoded, self._separator, self._sheets = (as_csv(text), encoding), "", None
        return self._decoded

    def likeliest_separator(self, encoding: str = "") -> str:
        """Return what best divides a text into cells, or nothing for a file of another kind."""
        text, _encoding = self.decoded(encoding)
        if self.data and not self._separator:
            if looks_like_notation(text) and (variables := read_notation(text)):
                self._separator, self._sheets = NOTATION, (NOTATION, Sheets(variables, self.labels))
            else:
                self._separator = likeliest_separator(text)
        return self._separator

    def sheets(self, encoding: str, separator: str) -> Sheets:
        text, _encoding = self.decoded(encoding)
        if self._sheets is None or self._sheets[0] != separator:
            if self.stored:
                sheets = self.stored
            elif separator == NOTATION:
                sheets = read_notation(text)
            else:
                sheets = [read_text(text, separator, self.verbatim)]
            self._sheets = separator, Sheets(sheets, self.labels)
        return self._sheets[1]

    def with_labels(self, file: "DataFile", labels: Sheet) -> "DataFile":
        """Return this file with a column of labels from another."""
        checksum = zlib.crc32(str(file.checksum).encode(), self.checksum)
        return DataFile(
            self.name, self.path, checksum, self.data, self.stored, self.verbatim, file, labels, self._decoded
        )


def open_data_file(path: Path, encoding: str = "", verbatim: bool = False) -> DataFile:
    # A name that the system can't decode must still be printable and savable.
    name = path.name.encode(errors="replace").decode()
    try:
        data = read_bytes(path, MAX_BYTES)
        if kind := _binary_kind(data, path):
            from fisher_gui.importing.formats.isolation import read_isolated

            sheets = read_isolated(kind, data, verbatim)
            return DataFile(name, path, zlib.crc32(data), stored=sheets, verbatim=verbatim)
        return _checked_text(DataFile(name, path, zlib.crc32(data), data, verbatim=verbatim), encoding)
    except ProblemError as error:
        raise error.at(file=name) from None


def pasted_text(text: str, name: str) -> DataFile:
    try:
        check_bytes(len(text), MAX_BYTES)
        data = text.encode(errors="replace")
        return _checked_text(DataFile(name, None, zlib.crc32(data), data), "utf-8")
    except ProblemError as error:
        raise error.at(file=name) from None


def _binary_kind(data: bytes, path: Path) -> str:
    """Return which reader the file needs, or nothing for a text."""
    for start, name in _OTHER_SIGNATURES.items():
        if data.startswith(start):
            raise ProblemError("other_format", name=name)
    # A text file may begin with "MATLAB " too, but it holds no zero byte.
    if b"\0" not in data[:128]:
        return ""
    # MATLAB's version 4 has no signature.
    unsigned = "matlab" if path.suffix.lower() == ".mat" else ""
    return next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), unsigned)


def _checked_text(file: DataFile, encoding: str) -> DataFile:
    """Return the file, unless it is plainly no table. An unknown encoding is asked about later."""
    try:
        text, _encoding = file.decoded(encoding)
    except ProblemError as error:
        if error.problem.code != "unknown_encoding":
            raise
        return file
    if text[:100].lstrip().startswith("<") and re.search("(?i)<(html|table|workbook)", text[:5000]):
        raise ProblemError("web_page")
    if re.match(r'\s*\[\s*\{\s*"', text[:20_000]):
        raise ProblemError("other_format", name="JSON")
    if not re.search(r"\S", text):
        raise ProblemError("empty_file")
    return file
