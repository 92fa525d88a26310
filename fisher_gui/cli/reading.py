"""Reading the files that a command names, as its options say."""

import argparse
import codecs
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from fisher_gui.cli.arguments import refuse_value
from fisher_gui.columns import AS_IS, UNIT_WORDS, positional_name
from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.importing.about_people.measures import standard_name
from fisher_gui.importing.data_file import DataFile, open_data_file
from fisher_gui.importing.formats.notation import NOTATION
from fisher_gui.importing.label_file import paired_with_labels, with_labels
from fisher_gui.importing.layout.column import label_word
from fisher_gui.importing.layout.table import Table
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.proposal import Proposal
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.importing.sets import Propose, read_set
from fisher_gui.model.classes import class_finder
from fisher_gui.model.reading import Part
from fisher_gui.people.measures import KG_OR_JIN, unit_choices
from fisher_gui.text import folded

_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "notation": NOTATION}
_YES_OR_NO = {"": None, "yes": True, "no": False}
_ABOUT_A_FEATURE = ("ask_identifier", "ask_mixed")
# For each doubt, the options that settle it.
SETTLING_OPTIONS = {
    "unknown_encoding": "--encoding {file}:NAME",
    "wrong_encoding": "--encoding {file}:NAME",
    "open_quote": "--separator {file}:CHAR",
    "ask_separator": "--separator {file}:CHAR",
    "ask_layout": "--header-row {file}:N | --transpose {file}:yes|no",
    "ask_turned": "--transpose {file}:yes|no",
    "ask_sheet": "--sheet {file}:NAME",
    "ask_parts": "{assignments} | --sheet {file}:NAME",
    "parts_differ": "--assign {file}:NAME=CLASS[:FEATURE] | --transpose {file}:yes|no",
    "ask_label": (
        "--label {file}:COLUMN | --labels FILE | {file}=男 | {file}=CLASS | {file}=待判"
        " | --assign {file}:NAME=CLASS"
    ),
    "ask_label_among": "--label {file}:COLUMN | {file}=CLASS",
    "ask_identifier": "--features A B… | --column {file}:NAME={column}",
    "ask_mixed": "--features A B… | --column {file}:NAME={column}",
    "ask_features": "--column {file}:NAME=COLUMN",
    "ask_unknown": "--unknown {every_mark} | --unknown {plain_marks}",
    "ask_codes": "--first-class {file}:VALUE",
    "ask_classes": "--class-values {file}:A,B,C | {file}=CLASS",
    "ask_column": "--column {file}:{column}=COLUMN",
    "ask_unit": "--unit {file}:{column}={units}",
    "ask_some_jin": "--unit {file}:{column}={units}",
    "ask_decimal": "--decimal {file}:comma|point",
}


class Unclear(Exception):
    """What the window would ask in its preview."""

    def __init__(self, proposal: Proposal, doubts: Sequence[Problem]) -> None:
        self.questions = [(doubt, _settling_option(doubt, proposal)) for doubt in doubts]


def _settling_option(doubt: Problem, proposal: Proposal) -> str:
    file, column = proposal.file.name, doubt.arguments.get("column", "")
    marks = proposal.reading.unknown
    plain_marks = [mark for mark in marks if mark not in doubt.arguments.get("values", ())]
    assignments = []
    for sheet, class_name, feature, index in proposal.reading.parts:
        holds = f"{class_name}:{feature}" if feature else class_name
        assignments.append(
            "--assign " + shlex.quote(f"{file}:{sheet if index is None else index + 1}={holds}")
        )
    return SETTLING_OPTIONS[doubt.code].format(
        file=file,
        column=column,
        every_mark=shlex.join(f"{file}:{mark}" for mark in marks),
        plain_marks=shlex.join(f"{file}:{mark}" for mark in plain_marks or [""]),
        units="|".join(unit_choices(column)),
        assignments=" ".join(assignments),
    )


def split_class(word: str) -> tuple[Path, str]:
    """Return the path and the class in `FILE=男`. The class is empty if a file really has that name."""
    path, equals, name = word.rpartition("=")
    return (Path(path), name) if equals and not Path(word).exists() else (Path(word), "")


def column_index(table: Table, word: str, names: Mapping[int, str] | None = None) -> int | None:
    """Return the column of that heading, that feature's name, or that number from 1."""
    wanted = {folded(word), folded(standard_name(word))} - {""}
    for column in table.columns:
        known = (column.heading, standard_name(column.heading), (names or {}).get(column.index, ""))
        if wanted & set(map(folded, (*known, positional_name(column.index)))):
            return column.index
    return int(word) - 1 if word.isdecimal() and 1 <= int(word) <= len(table.columns) else None


def no_such_column(proposal: Proposal, word: str) -> ProblemError:
    known = [f"{index + 1} {title}" for index, title in sorted(proposal.reading.names.items()) if title]
    return ProblemError("no_such_column", name=word, values=known, file=proposal.file.name)


class FileReader:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments = arguments
        words = [
            word for words in [*(arguments.train or []), *getattr(arguments, "test", [])] for word in words
        ]
        words += [*filter(None, [getattr(arguments, "input", None)]), *arguments.label_files.values()]
        self._labels_met: set[str] = set()
        self.paths = [split_class(word)[0] for word in words]

    def _values(self, option: str, path: Path) -> list[str]:
        """Return the option's values for every file, and then those for this one."""
        general, for_this_file = [], []
        for value in getattr(self._arguments, option):
            scopes = [(file, f"{name}:") for file in self.paths for name in (str(file), file.name)]
            scopes = [(file, prefix) for file, prefix in scopes if value.startswith(prefix)]
            if not scopes:
                general.append(value)
            for_this_file += [value.removeprefix(prefix) for file, prefix in scopes if file == path][:1]
        return general + for_this_file

    def _value(self, option: str, path: Path) -> str:
        return next(reversed(self._values(option, path)), "")

    def _pairs(self, option: str, path: Path) -> list[tuple[str, str]]:
        pairs = [value.rpartition("=")[::2] for value in self._values(option, path)]
        if not all(map(all, pairs)):
            self._wrong(option)
        return pairs

    def _yes_or_no(self, option: str, path: Path) -> bool | None:
        if self._value(option, path) not in _YES_OR_NO:
            self._wrong(option)
        return _YES_OR_NO[self._value(option, path)]

    def _wrong(self, option: str) -> None:
        refuse_value(self._arguments, f"--{option.replace('_', '-')}")

    def _open(self, path: Path, verbatim: bool = False) -> DataFile:
        if encoding := self._value("encoding", path):
            try:
                encoding = codecs.lookup(encoding).name
                "".encode(encoding)
            except LookupError:
                self._wrong("encoding")
        return open_data_file(path, encoding, verbatim)

    def read_set(
        self, words: Sequence[str], schema: TrainingSchema, verbatim: bool = False
    ) -> list[Proposal]:
        given: dict[DataFile, tuple[Path, str]] = {}
        for word in words:
            path, file_class = split_class(word)
            file = self._open(path, verbatim)
            if labels := self._arguments.label_files.get(word):
                file = with_labels(file, self._open(Path(labels)))
            given[file] = path, file_class
        # A file whose class or labels are given is not paired with another.
        free = [file for file in given if not (file.labels_from or given[file][1])]
        paired = paired_with_labels(free)
        files = {paired.get(file, file): given[file] for file in given if file in paired or file not in free}
        return read_set(list(files), schema, lambda file, propose: self._settle(*files[file], propose))

    def _settle(self, path: Path, file_class: str, propose: Propose) -> Proposal:
        """Return how the file is read under the options, or raise Unclear if doubts remain.

        An option may name a sheet or a column, so each stage is proposed before the next is answered.
        """
        proposal = propose(self._general_answers(path, file_class))
        for answer in (self._with_parts, self._with_orientation, self._with_columns):
            if (answers := answer(path, proposal)) != proposal.answers:
                proposal = propose(answers)
        # Naming the features says whether a column is one.
        doubts = [
            doubt
            for doubt in proposal.doubts
            if not (doubt.code in _ABOUT_A_FEATURE and self._arguments.features)
        ]
        if doubts:
            raise Unclear(proposal, doubts)
        for value in proposal.answers.label_values[:1]:
            is_a_label = proposal.reading.meanings.get(label_word(value)) in proposal.reading.classes[:1]
            if is_a_label or class_finder(proposal.classes)(value) == 0:
                self._labels_met.add(value)
        return proposal

    def require_first_class_met(self) -> None:
        if unmet := {self._value("first_class", path) for path in self.paths} - {"", *self._labels_met}:
            raise ProblemError("no_such_label", name=min(unmet))

    def _general_answers(self, path: Path, file_class: str) -> Answers:
        separator, row = self._value("separator", path), self._value("header_row", path)
        if separator not in _SEPARATORS and (len(separator) > 1 or separator in ('"', "\n", "\r")):
            self._wrong("separator")
        if row and not (row.isdecimal() and len(row) < 8):
            self._wrong("header_row")
        if (decimal := self._value("decimal", path)) not in ("", "comma", "point"):
            self._wrong("decimal")
        values = self._value("class_values", path).split(",")
        if first := self._value("first_class", path):
            values = [first, self._value("second_class", path)]
        unknown = self._values("unknown", path)
        return Answers(
            separator=_SEPARATORS.get(separator, separator),
            # A matrix that is joined with its labels goes by both names too.
            sheet=self._value("sheet", path).split(" + ")[0],
            header_row=int(row) if row else None,
            people=self._yes_or_no("people", path),
            file_class=file_class,
            unknown=tuple(filter(None, unknown)) if unknown else None,
            label_values=tuple(filter(None, values)),
            decimal=decimal,
        )

    def _with_orientation(self, path: Path, proposal: Proposal) -> Answers:
        """Return the answers with `--transpose` applied.

        For a matrix, `yes` means the other way from the proposed one, which may be turned already.
        """
        turned = self._yes_or_no("transpose", path)
        is_matrix = any(table.sheet.is_variable for table in proposal.tables.values())
        parts = proposal.reading.parts
        if turned and is_matrix:
            # A vector of labels fits its matrix one way only.
            has_labels = (
                len(parts) > 1 and not any(part.class_name for part in parts) and proposal.found_table
            )
            turned = None if has_labels else not proposal.reading.turned
        return replace(proposal.answers, turned=turned)

    def _with_parts(self, path: Path, proposal: Proposal) -> Answers:
        parts = []
        for name, holds in self._pairs("assign", path):
            class_name, _colon, feature = holds.partition(":")
            if name in proposal.tables:
                parts.append(Part(name, class_name, feature))
                continue
            sheet = proposal.answers.sheet or next((part.sheet for part in proposal.reading.parts), "")
            if sheet not in proposal.tables or (index := column_index(proposal.tables[sheet], name)) is None:
                raise ProblemError("no_such_part", name=name, file=proposal.file.name)
            parts.append(Part(sheet, class_name, feature, index))
        return replace(proposal.answers, parts=tuple(dict.fromkeys(parts)))

    def _with_columns(self, path: Path, proposal: Proposal) -> Answers:
        if proposal.found_table is None:
            return proposal.answers
        table, answers, names = proposal.table, proposal.answers, {}
        for name, word in self._pairs("column", path):
            if (index := column_index(table, word)) is None:
                raise no_such_column(proposal, word)
            names[index] = name if answers.people is False else standard_name(name)
        label = answers.label
        if (word := self._value("label", path)) and not answers.file_class:
            label = column_index(table, word)
            # A file of one class needs no label column, even when the other files have one.
            if label is None and not proposal.reading.file_class:
                raise no_such_column(proposal, word)
        units = {}
        kept = {index: name for index, name in proposal.reading.names.items() if name not in names.values()}
        for word, unit in self._pairs("unit", path):
            if unit not in (AS_IS, KG_OR_JIN) and unit.casefold() not in UNIT_WORDS:
                self._wrong("unit")
            if (index := column_index(table, word, kept | names)) is None:
                raise no_such_column(proposal, word)
            units[index] = UNIT_WORDS.get(unit.casefold(), unit)
        return replace(answers, names=names, label=label, units=units)
