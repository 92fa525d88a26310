"""The results table, divided for a page or a terminal."""

import numpy as np

from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.outcomes import REST
from fisher_gui.present.methods import method_name
from fisher_gui.present.tables.result_tables import ResultColumn, result_rows, results_table
from fisher_gui.present.tables.table import Heading, Table
from fisher_gui.present.wording import names

_ERROR_COLUMNS = {
    ResultColumn.SET,
    ResultColumn.METHOD,
    ResultColumn.CLASS_ERRORS,
    ResultColumn.CLASS_ERROR_RATE,
    ResultColumn.ERRORS,
    ResultColumn.ERROR_RATE,
    ResultColumn.ACCURACY,
    ResultColumn.SAMPLE_COUNT,
}
_DETAIL_COLUMNS = {
    ResultColumn.SET,
    ResultColumn.METHOD,
    ResultColumn.CLASS_ACTUAL,
    ResultColumn.CLASS_DECIDED,
    ResultColumn.CLASS_DEVIATION,
    ResultColumn.INTERVAL,
    ResultColumn.AUC,
}
MAX_LISTED_SAMPLES = 60
MAX_NAMED_ERRORS = 8


def errors_table(analysis: Analysis) -> Table:
    """Return each class's errors beside the totals."""
    return results_table(analysis).select_by_key(_ERROR_COLUMNS)._replace(leading=2)


def details_table(analysis: Analysis) -> Table:
    """Return the rest of two classes' results. 人数偏差 belongs to the lab about people."""
    keys = set(_DETAIL_COLUMNS)
    if not analysis.experiment.is_about_people:
        keys.remove(ResultColumn.CLASS_DEVIATION)
    table = results_table(analysis).select_by_key(keys)
    return table._replace(title=_("各类的实际数与判为数、总错误率的置信区间和 AUC"), leading=2)


def wrong_samples_table(analysis: Analysis) -> Table | None:
    """Return each wrong sample by its number, where the sets are small enough for a report to list."""
    classes, lines = names.short_names(analysis.experiment.class_names, 12), []
    for evaluation, method, outcome in result_rows(analysis):
        usable, wrong = analysis.sets[evaluation.set_index], np.flatnonzero(outcome.wrong)
        if max(len(analysis.training), len(usable.rows)) > MAX_LISTED_SAMPLES or not len(wrong):
            continue
        rows = usable.rest_rows if evaluation.kind == REST else usable.rows
        samples = [
            names.qualified(
                str(rows[index] + 1),
                f"{classes[usable.labels[rows[index]]]} → {classes[outcome.decided[index]]}",
            )
            for index in wrong[: MAX_NAMED_ERRORS + 1]
        ]
        text = names.listed_briefly(samples + [""] * (len(wrong) - len(samples)), MAX_NAMED_ERRORS)
        title = names.set_title(analysis.experiment, evaluation.set_index, evaluation.kind)
        lines.append([title, method_name(method), text])
    headings = [Heading(text) for text in (_("数据集"), _("分类器"), _("序号（实际 → 判为）"))]
    return Table(_("错分样本"), headings, lines, leading=2) if lines else None
