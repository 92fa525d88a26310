"""The results table, divided for a page or a terminal."""

import numpy as np

from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.outcomes import REST
from fisher_gui.present.methods import method_name
from fisher_gui.present.tables.result_tables import result_rows, results_table
from fisher_gui.present.tables.table import Heading, Table
from fisher_gui.present.wording import names

# Where two classes' columns are in the results table: the set and the classifier, five a class, the totals.
_ERROR_COLUMNS = (0, 1, 4, 5, 9, 10, 12, 13, 16, 17)
_DETAIL_COLUMNS = (0, 1, 2, 3, 6, 7, 8, 11, 14, 15)
_DEVIATION_COLUMNS = (6, 11)
MAX_LISTED_SAMPLES = 60
MAX_NAMED_ERRORS = 8


def errors_table(analysis: Analysis) -> Table:
    """Return each class's errors beside the totals."""
    results = results_table(analysis)
    interval = len(results.headings) - 3
    columns = [at for at in range(len(results.headings)) if at != interval]
    is_pair = len(analysis.experiment.class_names) == 2
    return results.select(_ERROR_COLUMNS if is_pair else columns)._replace(leading=2)


def details_table(analysis: Analysis) -> Table:
    """Return the rest of two classes' results. 人数偏差 belongs to the lab about people."""
    left_out = () if analysis.experiment.is_about_people else _DEVIATION_COLUMNS
    table = results_table(analysis).select([at for at in _DETAIL_COLUMNS if at not in left_out])
    return table._replace(title=_("各类的实际数与判别数，总错误率的置信区间和 AUC"), leading=2)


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
    return Table(_("判错的样本"), headings, lines, leading=2) if lines else None
