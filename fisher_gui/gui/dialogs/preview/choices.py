"""What each of the preview's lists offers, and the answers that picking from it gives."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from fisher_gui.i18n import N_, _
from fisher_gui.importing.applying import count_labels
from fisher_gui.importing.formats.notation import NOTATION
from fisher_gui.importing.formats.sheet import MAX_HEAD_ROWS
from fisher_gui.importing.layout.column import TableColumn
from fisher_gui.importing.proposing import revising
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.classes import MAX_LISTED_VALUES, listed_labels
from fisher_gui.importing.proposing.proposal import Proposal
from fisher_gui.model.reading import NO_LABEL, TO_CLASSIFY
from fisher_gui.people.measures import FEATURE_WORDS, STANDARD_UNITS, unit_choices
from fisher_gui.people.sexes import SEXES
from fisher_gui.present.wording import names
from fisher_gui.text import visible

ENCODINGS = {"utf-8": "UTF-8", "gb18030": "GBK", "utf-16": "UTF-16", "big5": "Big5", "cp1252": "Windows-1252"}
SEPARATORS = {
    "\t": N_("制表符"),
    ",": N_("逗号"),
    " ": N_("空格"),
    ";": N_("分号"),
    "|": N_("竖线"),
    ":": N_("冒号"),
    "，": N_("中文逗号"),
    "；": N_("中文分号"),
    NOTATION: N_("矩阵或点集的写法"),
}
# No name can be one of these.
OTHER, AS_LABEL, AS_UNTICKED = "\0other", "\0label", "\0unticked"


class Choice(NamedTuple):
    name: str
    title: str
    options: Mapping[Any, str]  # picking OTHER asks for a text
    current: Any
    answer: Callable[[Any], Answers]


def layout_choices(proposal: Proposal, shows_sheet: bool) -> Iterator[Choice]:
    reading = proposal.reading

    def choice(name: str, title: str, options: Mapping[Any, str], current: Any) -> Choice:
        return Choice(name, title, options, current, partial(revising.with_layout, proposal, name))

    if proposal.file.data:
        if proposal.file.path:
            yield choice("encoding", _("编码"), ENCODINGS, reading.encoding)
        separators = {key: _(title) for key, title in SEPARATORS.items()}
        if reading.separator:
            separators.setdefault(reading.separator, reading.separator)
        chosen = choice("separator", _("分隔符"), {**separators, OTHER: _("其他…")}, reading.separator)
        yield chosen._replace(
            answer=lambda text: chosen.answer(text if text in SEPARATORS else text.strip('"')[:1])
        )
    if not proposal.tables:
        return
    first = reading.parts[0].sheet if reading.parts else next(iter(proposal.tables))
    if shows_sheet and len(proposal.tables) > 1:
        sheets = {name: name or _("整个文件") for name in proposal.tables}
        yield choice("sheet", _("工作表或变量"), sheets, first)
    yield choice("turned", _("一个样本是"), {False: _("一行"), True: _("一列")}, reading.turned)
    if first in proposal.tables:
        row = reading.headers[first].row if first in reading.headers else proposal.answers.header_row
        yield choice("header_row", _("表头"), _header_rows(proposal, first), row or 0)


def _header_rows(proposal: Proposal, sheet_name: str) -> dict[int, str]:
    sheet, rows = proposal.tables[sheet_name].sheet, {0: _("没有表头")}
    place = _("第 {row} 列") if proposal.reading.turned else _("第 {row} 行")
    for at, row in enumerate(sheet.file_rows[: min(MAX_HEAD_ROWS, len(sheet) - 1)].tolist()):
        start = visible(" ".join(sheet.text(column, at) for column in range(min(sheet.width, 6))))
        rows[row] = names.with_place(place.format(row=row), names.beginning(start, 12))
    return rows


def meaning_choices(proposal: Proposal) -> Iterator[Choice]:
    reading = proposal.reading
    if reading.decimal:
        marks = {"comma": _("小数点"), "point": _("千位分隔符")}
        yield Choice(
            "decimal",
            _("数字中的逗号是"),
            marks,
            reading.decimal,
            lambda mark: replace(proposal.answers, decimal=mark),
        )
    if not proposal.schema.needs_labels:
        return
    has_class_parts = any(part.names_a_class for part in reading.parts)
    if reading.label == NO_LABEL and not has_class_parts:
        yield _file_class_choice(proposal)
        return
    # The labels of new training data with many classes are their names, and leave nothing to choose.
    if not proposal.schema.features and (len(reading.classes) > 2 or reading.label == NO_LABEL):
        return
    counts = count_labels(proposal.table, reading)
    words = [word for word in [*listed_labels(counts), *reading.meanings] if word not in reading.unknown]
    labels = {"": _("没有"), **{word: f"{word}  ({counts[word]})" for word in words}}
    titles = names.short_names([sample_class.name for sample_class in proposal.classes], 14)
    for at, key in enumerate(reading.classes[:MAX_LISTED_VALUES]):
        title = names.qualified(_("第 {number} 类").format(number=at + 1), titles[at])
        answer = partial(revising.with_label_value, proposal, at)
        yield Choice(f"class {at}", title, labels, revising.label_of(proposal, key), answer)


def _file_class_choice(proposal: Proposal) -> Choice:
    reading = proposal.reading
    known = {sample_class.key: sample_class.name for sample_class in proposal.classes}
    offered = list(known.values())
    if proposal.schema.takes_new_classes:
        if reading.people and not known:
            offered += SEXES
        offered.append(proposal.file.stem)
    options = {"": _("暂不指定"), **{name: names.class_name(name) for name in offered}}
    if proposal.schema.features:
        options[TO_CLASSIFY] = _("待判样本")
    if proposal.schema.takes_new_classes:
        options[OTHER] = _("其他…")
    current = known.get(reading.meanings.get(reading.file_class, ""), "")
    if reading.file_class in reading.unknown:
        current = TO_CLASSIFY
    answer = partial(revising.with_file_class, proposal)
    return Choice("file class", _("没有类别列，所有行都是"), options, current, answer)


def role_choice(proposal: Proposal, column: TableColumn) -> Choice:
    reading, index = proposal.reading, column.index
    name = reading.names[index]
    options = {"": _("不使用"), AS_LABEL: _("类别")}
    if len(column.sample) or name:
        features = [column.title, name, *dict(proposal.schema.features)]
        if reading.people:
            features += FEATURE_WORDS
        options[AS_UNTICKED] = _("保留，不作特征")
        options |= {feature: names.feature_name(feature) for feature in features if feature}

    def answer(role: str) -> Answers:
        if role == AS_LABEL:
            return revising.with_label(proposal, index)
        if role == AS_UNTICKED:
            return revising.with_name(proposal, index, name or column.title, is_ticked=False)
        return revising.with_name(proposal, index, role)

    if index in reading.label_columns:
        current = AS_LABEL
    elif index in reading.unticked:
        current = AS_UNTICKED
    else:
        current = name
    return Choice(f"role {index}", names.feature_name(column.title), options, current, answer)


def unit_choice(proposal: Proposal, column: TableColumn) -> Choice | None:
    """Return None unless the column is converted, as people's heights and weights are."""
    reading, answers, index = proposal.reading, proposal.answers, column.index
    if not (reading.people and reading.names[index] in STANDARD_UNITS):
        return None
    units = {unit: names.unit_name(unit) for unit in unit_choices(reading.names[index])}
    return Choice(
        f"unit {index}",
        _("单位"),
        units,
        reading.units[index],
        lambda unit: replace(answers, units={**answers.units, index: unit}),
    )
