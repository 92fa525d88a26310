"""男 and 女 as classes: in labels, in codes, and in the names of files and their parts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.problems import Problem
from fisher_gui.importing.about_people.measures import measured, standard_name
from fisher_gui.importing.formats.cells import looks_numeric
from fisher_gui.importing.layout.column import TableColumn
from fisher_gui.importing.layout.headings import read_heading
from fisher_gui.importing.layout.table import Table
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.classes import given_values, listed_labels
from fisher_gui.importing.proposing.profiles import CODE_PAIRS, code_pair
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model.classes import NO_CLASS, SEX_CLASSES
from fisher_gui.model.reading import NO_LABEL, Part, Reading
from fisher_gui.people.measures import FEATURE_WORDS, HEIGHT, WEIGHT
from fisher_gui.people.recognising import height_unit, men_look_smaller
from fisher_gui.people.sexes import (
    FEMALE,
    MALE,
    SEX_HEADINGS,
    SEXES,
    other_sex,
    sex_codes,
    sex_in_name,
    sex_of,
    split_name,
)
from fisher_gui.text import folded

# Headings that say nothing of what the classes are.
_BARE_HEADINGS = (
    "",
    "y",
    "label",
    "labels",
    "class",
    "classes",
    "tag",
    "target",
    "type",
    "group",
    "类",
    "类别",
    "标签",
    "分类",
    "标记",
)


def sex_named_by(*names: str) -> str:
    """Return the sex that the first of the names to speak of one does, or nothing."""
    return next(filter(None, map(sex_in_name, names)), "")


def name_without_sex(name: str) -> str | None:
    """Return what boy2009 shares with girl2009, or None if the name speaks of no sex."""
    sex, rest = split_name(name)
    return rest if sex else None


def parts_named_for_sexes(parts: Mapping[str, Part]) -> tuple[Part, ...]:
    """Return the parts with their classes, if their names are 男生 and 女生, or 男生身高 and so on."""
    split = {name: split_name(name) for name in parts}
    rests = {sex: sorted(rest for named_sex, rest in split.values() if named_sex == sex) for sex in SEXES}
    if not all(sex for sex, _rest in split.values()) or not rests[MALE] or rests[MALE] != rests[FEMALE]:
        return ()
    are_measures = all(standard_name(rest) in FEATURE_WORDS for rest in rests[MALE])
    if len(rests[MALE]) > 1 and not are_measures:
        return ()
    return tuple(
        part._replace(class_name=split[name][0], feature=split[name][1] if are_measures else "")
        for name, part in parts.items()
    )


def is_headed_sex(column: TableColumn) -> bool:
    key = read_heading(column.heading).key
    is_contained = any(word in key for word in SEX_HEADINGS if len(word) > 5 or not word.isascii())
    return (
        key in SEX_HEADINGS
        or bool(sex_codes(column.heading))
        or (is_contained and len(column.sample_words) < 6)
    )


def holds_sexes(counts: Counter[str], among_people: bool) -> bool:
    """Return whether most of the labels are words for the sexes.

    Letters are weak evidence: M is also a mine or a malignant tumour.
    """
    found = {word: sex for word in counts if (sex := sex_of(word))}
    share = sum(counts[word] for word in found) / max(counts.total(), 1)
    if any(len(word) > 1 or not word.isascii() for word in found):
        return share > 0.5
    if len(set(found.values())) == 2:
        return share >= 0.8
    return share > 0.5 and among_people and len(counts) == len(found)


def may_code_sexes(column: TableColumn) -> bool:
    """Return whether the heading allows the column's codes to be the sexes.

    Under a heading of its own, such as 是否近视, 1 and 0 are not the sexes.
    """
    return read_heading(column.heading).key in _BARE_HEADINGS or is_headed_sex(column)


def with_both(keys: Sequence[str]) -> list[str]:
    """Return the classes, with the other sex too if they are just one: its file is yet to come."""
    return list(SEXES) if len(keys) == 1 and keys[0] in SEXES else list(keys)


def with_sexes(
    table: Table,
    reading: Reading,
    counts: Counter[str],
    answers: Answers,
    schema: TrainingSchema,
    named_sex: str,
) -> tuple[Answers, list[Problem]]:
    """Return the answers with the class that each label means, if the labels are the sexes, and any doubt."""
    keys = {known.sex: known.key for known in reversed(schema.classes or SEX_CLASSES)}
    if answers.class_keys or not keys.keys() >= set(SEXES):
        return answers, []
    doubts: list[Problem] = []
    if reading.label == NO_LABEL:
        sexes = _in_order({name: sex_in_name(name) for name in counts})
        sexes = sexes if len(sexes) == len(counts) else {}
    elif values := given_values(counts, answers, schema) or _given_sex_words(counts, answers):
        sexes = _as_given(values, counts, table.columns[reading.label], schema)
    elif not (sexes := _as_written(counts, table.columns[reading.label])):
        sexes, doubts = _as_coded(table, reading, counts, schema, named_sex)
    if not sexes:
        return answers, []
    return replace(
        answers, label_values=tuple(sexes), class_keys=tuple(keys[sex] for sex in sexes.values())
    ), doubts


def _in_order(sexes: Mapping[str, str | None], first: str = MALE) -> dict[str, str]:
    return {word: sex for wanted in (first, other_sex(first)) for word, sex in sexes.items() if sex == wanted}


def _as_written(counts: Counter[str], column: TableColumn) -> dict[str, str]:
    """Return each label's sex, where the labels are words for them or codes that the heading explains."""
    if holds_sexes(counts, among_people=True):
        return _in_order({word: sex_of(word) for word in counts})
    stated = sex_codes(column.heading)
    return _in_order({word: stated.get(folded(word)) for word in counts})


def _given_sex_words(counts: Counter[str], answers: Answers) -> list[str]:
    """Return the labels that the user gave, if both they and the file's are sexes, or nothing.

    `--first-class 女` suits a file of M and F too.
    """
    is_suited = all(map(sex_of, answers.label_values)) and holds_sexes(counts, among_people=True)
    return list(answers.label_values) if is_suited else []


def _as_given(
    values: list[str], counts: Counter[str], column: TableColumn, schema: TrainingSchema
) -> dict[str, str]:
    """Return each label's sex, where the user has named the first class's label and perhaps the second's."""
    written = _as_written(counts, column)
    own_sexes = [written.get(value) or sex_of(value) for value in values]
    first = (schema.classes[0].sex if schema.classes else own_sexes[0]) or MALE
    if written and own_sexes[0]:
        if own_sexes[1:] not in ([], [other_sex(own_sexes[0])]):
            return {}
        return _in_order(
            {word: first if sex == own_sexes[0] else other_sex(first) for word, sex in written.items()}, first
        )
    if len(values) == 1 and values[0] in (codes := code_pair(counts) or ()):
        values = [values[0], *(code for code in codes if code != values[0])]
    if may_code_sexes(column) and any(set(values) == set(pair) for pair in CODE_PAIRS):
        return dict(zip(values, (first, other_sex(first)), strict=True))
    return {}


def _as_coded(
    table: Table, reading: Reading, counts: Counter[str], schema: TrainingSchema, named_sex: str
) -> tuple[dict[str, str], list[Problem]]:
    """Return each bare code's sex, and a doubt if the data reversed them.

    It is the training file's coding if this file can share it, and else 1 for 男, if the data agrees.
    """
    column, codes = table.columns[reading.label], code_pair(counts)
    if not (codes and may_code_sexes(column)):
        return {}, []
    if named_sex and len(counts) == 1:
        return dict.fromkeys(counts, named_sex), []
    sexes = dict(zip(codes, SEXES, strict=True))
    known = {known_class.key: known_class.sex for known_class in schema.classes}
    if all(code in schema.coding for code in codes if counts[code]):
        sexes = _in_order(
            {code: known.get(key) for code, key in schema.coding.items() if looks_numeric(code)}
        )
    labels = np.full(len(column.sample_rows), NO_CLASS)
    for code, sex in sexes.items():
        labels[column.sample_rows == float(code)] = SEXES.index(sex)
    if not men_look_smaller(labels, _sizes(table, reading)):
        return sexes, []
    doubt = Problem("ask_codes", {"values": listed_labels(counts), "class_name": MALE})
    return _in_order({code: other_sex(sex) for code, sex in sexes.items()}), [doubt]


def _sizes(table: Table, reading: Reading) -> list[Floats]:
    """Return a sample of each column in which men should be larger."""
    columns = {name: table.columns[index] for index, name in reading.names.items() if name}
    for name in (HEIGHT, WEIGHT):
        if name in columns:
            return [columns[name].sample_rows]
    return [column.sample_rows for column in columns.values() if height_unit(measured(column))]
