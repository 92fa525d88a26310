"""The results of all a report's experiments, side by side."""

from collections.abc import Sequence

from fisher_gui.i18n import _
from fisher_gui.model.experiment import REPEATS
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.outcomes import TRAINING
from fisher_gui.model.results.trials import run_trials
from fisher_gui.present.methods import method_name
from fisher_gui.present.methods.iterations import Iterated, step_count
from fisher_gui.present.tables.result_tables import result_rows
from fisher_gui.present.tables.table import NOT_APPLICABLE, Cell, Heading, Table, rate
from fisher_gui.present.tables.trial_table import trial_table
from fisher_gui.present.wording import names

MOST_NAMED = 3


def summary_tables(experiments: Sequence[tuple[str, Analysis]]) -> list[Table]:
    """Return the table of errors, and that of the repeats if two or more experiments have them."""
    leads: list[list[Cell]] = [[name] for name, _analysis in experiments]
    lead_titles = [_("实验")]
    for title, describe in ((_("类别"), _classes), (_("特征"), _features)):
        cells = [describe(analysis) for _name, analysis in experiments]
        if len(set(cells)) > 1:
            lead_titles.append(title)
            leads = [[*lead, cell] for lead, cell in zip(leads, cells, strict=True)]
    analyses = [analysis for _name, analysis in experiments]
    rows = [
        [*lead, *row] for lead, analysis in zip(leads, analyses, strict=True) for row in _error_rows(analysis)
    ]
    titles = *lead_titles, _("分类器"), _("数据集"), _("样本数"), _("错分"), _("错误率"), _("修正次数")
    errors = Table(_("各实验的结果"), list(map(Heading, titles)), rows)
    if all(row[-1] == NOT_APPLICABLE for row in rows):
        errors = errors.select(range(len(titles) - 1))
    tables = [errors._replace(leading=len(lead_titles) + 2)]
    repeats = [
        (lead, trial_table(run_trials(analysis.experiment, REPEATS)))
        for lead, analysis in zip(leads, analyses, strict=True)
        if REPEATS in analysis.experiment.reported_trials
    ]
    if len(repeats) > 1:
        headings = [*map(Heading, lead_titles), *repeats[0][1].headings]
        rows = [[*lead, *row] for lead, table in repeats for row in table.rows]
        wanted = [at for at, heading in enumerate(headings) if not heading.drop_order]
        table = Table(_("各实验的重复随机划分"), headings, rows).select(wanted)
        tables.append(table._replace(leading=len(lead_titles) + 1))
    return tables


def _classes(analysis: Analysis) -> str:
    classes = names.short_names(names.class_names(analysis.experiment), 12)
    return " / ".join(classes) if len(classes) <= MOST_NAMED else _("{count} 类").format(count=len(classes))


def _features(analysis: Analysis) -> str:
    features = names.short_names(names.feature_names(analysis.experiment), 8)
    return (
        names.listed(features) if len(features) <= MOST_NAMED else _("{count} 个").format(count=len(features))
    )


def _error_rows(analysis: Analysis) -> list[list[Cell]]:
    """Return each classifier's errors on the samples that it has not seen, or else on its training set."""
    results, rows = result_rows(analysis), list[list[Cell]]()
    for evaluation, method, outcome in [row for row in results if row[0].kind != TRAINING] or results:
        title = names.set_title(analysis.experiment, evaluation.set_index, evaluation.kind)
        counts, rule = outcome.confusion, analysis.classifiers[method]
        steps = step_count(rule) if isinstance(rule, Iterated) else NOT_APPLICABLE
        rows.append([method_name(method), title, counts.total, counts.errors, rate(counts.error_rate), steps])
    return rows
