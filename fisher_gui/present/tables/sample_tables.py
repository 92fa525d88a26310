"""Tables with a row for each sample: a set with its verdicts, and a classified file."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.progress import blocks, steps
from fisher_gui.i18n import _
from fisher_gui.model.classes import NO_CLASS, SampleClass
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.outcomes import REST
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.model.usable import Reason, UsableRows
from fisher_gui.present.methods import method_name
from fisher_gui.present.tables.table import Cell, ColumnRows, Heading, Table
from fisher_gui.present.wording import names, sentences
from fisher_gui.present.wording.messages import sentence
from fisher_gui.text import clean

Columns = list[tuple[Heading, NDArray[Any]]]


def _class_names(classes: Sequence[SampleClass]) -> NDArray[Any]:
    """Return the names by label, NO_CLASS last. Untranslated, so a file reads back in either language."""
    return np.array([*(sample_class.name for sample_class in classes), ""], dtype=object)


def verdict_figure(
    analysis: Analysis, method: str, discriminants: Floats, decided: Integers
) -> tuple[str, Floats] | None:
    """Return the heading and the numbers that are shown beside the verdicts, if the method has any."""
    classifier, is_pair = analysis.classifiers[method], len(discriminants) == 2
    if (posteriors := classifier.posteriors(discriminants)) is not None:
        if is_pair:
            return sentences.posterior_title(analysis.experiment), posteriors[0]
        return _("后验概率"), posteriors[decided, np.arange(len(decided))]
    if not is_pair:
        return None
    title = "G(x)" if method == "fisher" else _("得分")
    return title, classifier.margin(discriminants)


def verdict_columns(analysis: Analysis, usable: UsableRows, rows: Integers) -> Columns:
    """Return each classifier's class, and its score or posterior, for `rows`; then why a row is set aside."""
    used = np.isin(usable.reasons[rows], (Reason.USED, Reason.BEYOND_LIMIT, Reason.TO_CLASSIFY))
    values = usable.values[:, rows[used]]
    columns: Columns = []
    for method, classifier in steps(list(analysis.classifiers.items())):
        discriminants = (
            classifier.discriminants(values) if used.any() else np.empty((len(analysis.training.counts), 0))
        )
        decided, numbers = np.full(len(rows), NO_CLASS), np.full(len(rows), np.nan)
        decided[used] = classifier.choose(discriminants)
        columns.append(
            (
                Heading(_("判为"), method_name(method)),
                _class_names(analysis.experiment.ticked_classes)[decided],
            )
        )
        if figures := verdict_figure(analysis, method, discriminants, decided[used]):
            numbers[used] = figures[1]
            columns.append((Heading(figures[0], method_name(method)), numbers))
    reasons = np.full(len(rows), "", dtype=object)
    aside = (usable.reasons[rows] != Reason.USED).nonzero()[0]
    for block in blocks(len(aside), 2000):
        reasons[aside[block]] = [sentence(usable.problem(row)) for row in rows[aside[block]].tolist()]
    return [*columns, (Heading(_("搁置原因")), reasons)]


def _table(title: str, columns: Columns) -> Table:
    return Table(
        title, [heading for heading, _cells in columns], ColumnRows([cells for _h, cells in columns])
    )


def _own_columns(experiment: Experiment, sample_set: SampleSet, rows: Integers) -> Columns:
    headings = [Heading(names.feature_title(column)) for column in sample_set.columns]
    labels = Heading(_("类别")), _class_names(experiment.classes)[sample_set.labels[rows]]
    return [*zip(headings, sample_set.values[:, rows], strict=True), labels]


def plain_table(experiment: Experiment, sample_set: SampleSet) -> Table:
    """Return values and classes alone, under plain headings such as x1, for other programs to read."""
    columns = _own_columns(experiment, sample_set, np.arange(len(sample_set)))
    return _table("", [(Heading(clean(heading.name)), cells) for heading, cells in columns])


def samples_table(analysis: Analysis, set_index: int, rows: Integers | None = None) -> Table:
    usable, sample_set = analysis.sets[set_index], analysis.experiment.sets[set_index]
    rows = np.arange(len(sample_set)) if rows is None else rows
    columns = _own_columns(analysis.experiment, sample_set, rows)
    return _table(
        names.set_title(analysis.experiment, set_index), columns + verdict_columns(analysis, usable, rows)
    )


def classified_table(
    analysis: Analysis, usable: UsableRows, headings: Sequence[str], cells: Sequence[NDArray[Any]]
) -> Table:
    """Return every row of a file as it was, with the verdicts after it."""
    columns: Columns = list(zip(map(Heading, headings), cells, strict=True))
    return _table(_("判别结果"), columns + verdict_columns(analysis, usable, np.arange(len(usable.reasons))))


def _source_names(sample_set: SampleSet) -> list[str]:
    """Return each file's name, with its sheet if only one was read."""
    sheets: dict[str, list[str]] = {}
    for source in sample_set.sources:
        sheets.setdefault(source.file, []).append(source.sheet)
    return [names.qualified(file, read[0] if len(read) == 1 else "") for file, read in sheets.items()]


def sets_table(analysis: Analysis) -> Table:
    experiment = analysis.experiment
    titles = (_("数据集"), _("来源"), *names.class_names(experiment), _("待判"), _("搁置"))
    rows: list[list[Cell]] = []
    for index, (sample_set, usable) in enumerate(zip(experiment.sets, analysis.sets, strict=True)):
        sources = _source_names(sample_set)
        if sample_set.example:
            sources = [_(names.EXAMPLE_NAMES[sample_set.example])]
        elif (sample_set.origins < 0).any():
            sources.append(_("手工录入"))
        row: list[Cell] = [
            names.set_title(experiment, index),
            names.listed_briefly(sources),
            *usable.samples.counts,
            len(usable.to_classify),
            len(usable.set_aside),
        ]
        rows.append(row)
    if len(rest := analysis.sets[0].rest):
        source = _("每类前 {count} 个之后的样本").format(count=experiment.settings.class_limit)
        rows.append([names.set_title(experiment, 0, REST), source, *rest.counts, 0, 0])
    table = Table(_("数据集"), [Heading(title) for title in titles], rows)
    return table.select(
        [at for at in range(len(titles)) if at < len(titles) - 2 or any(row[at] for row in rows)]
    )
