"""The table of some trials, and how they were made in words."""

from fisher_gui.i18n import N_, _
from fisher_gui.model.experiment import FEATURES, REPEATS, SIZE, Experiment
from fisher_gui.model.results.trials import TrialResult
from fisher_gui.present.methods import method_name
from fisher_gui.present.tables.table import NOT_APPLICABLE, Cell, Heading, Number, Table, rate
from fisher_gui.present.wording.numbers import significant

TITLES = {REPEATS: N_("重复随机划分"), FEATURES: N_("正确率与特征数"), SIZE: N_("正确率与训练样本数")}
X_TITLES = {FEATURES: N_("特征数"), SIZE: N_("训练样本数")}


def trial_method(experiment: Experiment, kind: str) -> str:
    plan, seed = experiment.plan, experiment.settings.seed
    if kind == REPEATS or not plan.leave_one_out:
        text = _("每次从每类随机留出 {share:g}% 作测试，重复 {repeats} 次，随机种子 {seed}～{last}。")
    elif kind == SIZE:
        text = _("训练样本随机抽取（随机种子 {seed}），用留一法评估；其余样本直接判别。")
    else:
        text = _("用留一法评估。")
    if kind == FEATURES and plan.best_first:
        text += _("特征按 Fisher 准则从好到差加入，排序只用各次的训练部分。")
    elif kind == FEATURES:
        text += _("特征按原来的顺序加入。")
    return text.format(share=100 * plan.share, repeats=plan.repeats, seed=seed, last=seed + plan.repeats - 1)


def _variance(value: float | None) -> Cell:
    """Return the cell for the variance of the accuracy, taken as a fraction and not in per cent."""
    return NOT_APPLICABLE if value is None else Number(value, significant(value, 3))


def trial_table(result: TrialResult) -> Table:
    rows: list[list[Cell]]
    if result.kind == REPEATS:
        headings = [
            Heading(_("分类器")),
            Heading(_("平均正确率")),
            Heading(_("标准差")),
            Heading(_("最低"), drop_order=1),
            Heading(_("最高"), drop_order=1),
            Heading(_("方差")),
        ]
        rows = [
            [
                method_name(key),
                rate(series.means[0]),
                rate(series.deviations[0]),
                rate(float(series.accuracies.min())),
                rate(float(series.accuracies.max())),
                _variance(series.variances[0]),
            ]
            for key, series in result.series.items()
        ]
        return Table(_(TITLES[REPEATS]), headings, rows)
    headings, columns = [Heading(_(X_TITLES[result.kind]))], []
    for key, series in result.series.items():
        headings.append(Heading(_("正确率"), method_name(key)))
        columns.append(series.means)
        if len(series.accuracies) > 1:
            headings.append(Heading(_("标准差"), method_name(key), drop_order=1))
            columns.append(series.deviations)
    rows = [[x, *map(rate, values)] for x, *values in zip(result.x, *columns, strict=True)]
    return Table(_(TITLES[result.kind]), headings, rows)
