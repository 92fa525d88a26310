"""An experiment's data and settings. What an earlier experiment has shown is only referred to."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

import numpy as np

from fisher_gui.core.arrays import Integers
from fisher_gui.i18n import N_, _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.usable import Reason, UsableRows
from fisher_gui.present.methods.view import Item
from fisher_gui.present.tables.error_tables import MAX_LISTED_SAMPLES
from fisher_gui.present.tables.sample_tables import sets_table
from fisher_gui.present.tables.table import Cell, Heading, Table, measure
from fisher_gui.present.wording import names, sentences
from fisher_gui.present.wording.messages import place_of, sentence
from fisher_gui.present.wording.numbers import exact
from fisher_gui.present.wording.settings_text import settings_in_full

MAX_LISTED_FEATURES = 8
LONGEST_VALUE = 10  # characters
MAX_SET_ASIDE_ROWS = 200
MAX_COLUMNS_SIDE_BY_SIDE = 12
# The notes on a file that bear on the results. The others only tell how it was read.
BEARING_NOTES = ("note_converted", "note_codes", "note_coding", "note_simulated", "note_gaussian")
# In the window these come with advice. A report only states them.
FACTS = {
    "repeats_training": N_("{total} 行中有 {count} 行与训练集相同。"),
    "scale_differs": N_("“{columns}”的取值全都在训练集的范围之外。"),
    "feature_absent": N_("没有“{column}”这一列，未参与评估。"),
    "units_differ": N_("“{column}”的单位 {unit} 无法换算成 {other}。"),
}

Earlier = Sequence[tuple[str, Analysis]]  # the experiments before this one, with their names


def data_items(analysis: Analysis, earlier: Earlier, with_samples: bool) -> list[Item]:
    experiment = analysis.experiment
    items: list[Item] = [_sets(analysis, earlier)]
    told = [item for _name, other in earlier for item in _remarks(other)]
    items += [item for item in _remarks(analysis) if item not in told]
    if with_samples and _is_small(analysis.sets[0]):
        for index, usable in enumerate(analysis.sets):
            if _is_small(usable) and not _was_listed(usable, earlier):
                items.append(_listing(analysis, index))
    settings = Table(_("实验设置"), [Heading(_("项目")), Heading(_("取值"))], settings_in_full(experiment))
    return [*items, settings]


def _sets(analysis: Analysis, earlier: Earlier) -> Table | str:
    table = sets_table(analysis)
    for name, other in earlier:
        own_sets, other_sets = analysis.experiment.sets, other.experiment.sets
        is_alike = sets_table(other) == table and len(own_sets) == len(other_sets)
        if is_alike and all(
            sample_set.has_same_samples(theirs)
            for sample_set, theirs in zip(own_sets, other_sets, strict=True)
        ):
            return _("数据同{name}。").format(name=names.quoted_name(name))
    rows = [list(row) for row in table.rows]
    for row, sample_set in zip(rows, analysis.experiment.sets, strict=False):
        users = [
            name
            for name, other in earlier
            if other.experiment.class_names == analysis.experiment.class_names
            and any(map(sample_set.has_same_samples, other.experiment.sets))
        ]
        if users:
            row[1] = _("同{name}").format(name=names.quoted_name(users[0]))
    return table._replace(rows=rows, leading=2)


def _remarks(analysis: Analysis) -> Iterator[Item]:
    experiment = analysis.experiment
    yield from sentences.reading_notes(*experiment.sets, codes=BEARING_NOTES)
    for problem in analysis.problems:
        if problem.code in FACTS:
            yield names.with_place(place_of(problem.arguments), sentence(problem, FACTS))
    rows: list[tuple[str, str, str]] = []
    total = 0
    for index, usable in enumerate(analysis.sets):
        total += len(usable.set_aside)
        for problem in map(usable.problem, usable.set_aside[: MAX_SET_ASIDE_ROWS - len(rows)].tolist()):
            rows.append((names.set_title(experiment, index), place_of(problem.arguments), sentence(problem)))
    if rows:
        detail = _("共 {total} 行，列出前 {count} 行").format(total=total, count=len(rows))
        title = names.qualified(_("未参与计算的行"), detail if total > len(rows) else "")
        yield Table(title, [Heading(text) for text in (_("数据集"), _("位置"), _("搁置原因"))], rows)


def _rows_in_use(usable: UsableRows) -> Integers:
    return np.isin(usable.reasons, (Reason.USED, Reason.BEYOND_LIMIT)).nonzero()[0]


def _is_small(usable: UsableRows) -> bool:
    return 0 < len(_rows_in_use(usable)) <= MAX_LISTED_SAMPLES and len(usable.features) <= MAX_LISTED_FEATURES


def _was_listed(usable: UsableRows, earlier: Earlier) -> bool:
    listed: set[int] = set()
    for other in (
        earlier_set
        for _name, analysis in earlier
        if _is_small(analysis.sets[0])
        for earlier_set in analysis.sets
    ):
        has_the_features = set(other.features) >= set(usable.features)
        if _is_small(other) and has_the_features and other.sample_set.has_same_samples(usable.sample_set):
            listed.update(_rows_in_use(other).tolist())
    return listed >= set(_rows_in_use(usable).tolist())


def _value_cell(value: float) -> Cell:
    """Return the value as it was given, or rounded if it was computed."""
    return value if len(exact(value)) <= LONGEST_VALUE else measure(value)


def _listing(analysis: Analysis, index: int) -> Table:
    """Return the samples under the numbers of their rows: class beside class, if they fit the page."""
    usable, classes = analysis.sets[index], names.class_names(analysis.experiment)
    titles = [_("序号"), *map(names.feature_title, usable.features)]
    title = _("{name}的样本").format(name=names.spaced(names.set_title(analysis.experiment, index)).lstrip())
    rows = _rows_in_use(usable).tolist()
    cells: dict[int, list[Cell]] = {
        row: [row + 1, *map(_value_cell, usable.values[:, row].tolist())] for row in rows
    }
    rest = np.flatnonzero(usable.reasons == Reason.BEYOND_LIMIT).tolist()
    for row in rest:
        cells[row][0] = f"{row + 1}*"
    title = names.qualified(title, _("带 * 的用于测试") if rest else "")
    if len(classes) * len(titles) > MAX_COLUMNS_SIDE_BY_SIDE:
        lines = [[*cells[row], classes[usable.labels[row]]] for row in rows]
        return Table(title, [Heading(text) for text in (*titles, _("类别"))], lines)
    columns = [[cells[row] for row in rows if usable.labels[row] == label] for label in range(len(classes))]
    blank: list[Cell] = [""] * len(titles)
    lines = [[cell for sample in line for cell in sample] for line in zip_longest(*columns, fillvalue=blank)]
    return Table(title, [Heading(text, name) for name in classes for text in titles], lines, leading=0)
