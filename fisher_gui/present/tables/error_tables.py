"""The results table, divided for a page or a terminal."""

from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.tables.result_tables import results_table
from fisher_gui.present.tables.table import Table

# Where two classes' columns are in the results table: the set and the classifier, five a class, the totals.
_ERROR_COLUMNS = (0, 1, 4, 5, 9, 10, 12, 13, 16, 17)
_DETAIL_COLUMNS = (0, 1, 2, 3, 6, 7, 8, 11, 14, 15)
_DEVIATION_COLUMNS = (6, 11)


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
