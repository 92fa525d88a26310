"""The errors of all a report's experiments, in one table."""

from collections.abc import Sequence

from fisher_gui.i18n import _
from fisher_gui.model.experiment import REPEATS
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.outcomes import TRAINING
from fisher_gui.model.results.trials import run_trials
from fisher_gui.present.methods import method_name
from fisher_gui.present.tables.result_tables import result_rows
from fisher_gui.present.tables.table import NOT_APPLICABLE, Cell, Heading, Table, rate
from fisher_gui.present.wording import names


def summary_table(experiments: Sequence[tuple[str, Analysis]]) -> Table:
    """Return each classifier's errors on the samples that it has not seen, or else on its training set."""
    rows = [[name, *row] for name, analysis in experiments for row in _rows(analysis)]
    titles = _("实验"), _("分类器"), _("数据集"), _("样本数"), _("错分"), _("错误率")
    repeats = [Heading(title, _("重复随机划分")) for title in (_("平均正确率"), _("标准差"))]
    table = Table(_("各实验的结果"), [*map(Heading, titles), *repeats], rows)
    if all(row[-2] == NOT_APPLICABLE for row in rows):
        table = table.select(range(len(titles)))
    return table._replace(leading=3)


def _rows(analysis: Analysis) -> list[list[Cell]]:
    experiment, results = analysis.experiment, result_rows(analysis)
    repeats = run_trials(experiment, REPEATS).series if REPEATS in experiment.reported_trials else {}
    rows = []
    for evaluation, method, outcome in [row for row in results if row[0].kind != TRAINING] or results:
        title, counts = names.set_title(experiment, evaluation.set_index, evaluation.kind), outcome.confusion
        series = repeats.get(method)
        spread = (series.means[0], series.deviations[0]) if series else (None, None)
        rows.append(
            [
                method_name(method),
                title,
                counts.total,
                counts.errors,
                *map(rate, (counts.error_rate, *spread)),
            ]
        )
    return rows
