"""How the features were chosen, and from which rows."""

from fisher_gui.core.stepwise import F_TO_ENTER, F_TO_REMOVE
from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.selecting import checksum_of
from fisher_gui.model.selection import STEPWISE, Selection
from fisher_gui.present.methods.view import Item
from fisher_gui.present.tables.table import Cell, Heading, Table, measure
from fisher_gui.present.wording import names


def selection_items(analysis: Analysis) -> list[Item]:
    """Return the table of steps and its sentences, or nothing if the features were ticked by hand."""
    if (selection := analysis.experiment.selection) is None:
        return []
    if selection.kind == STEPWISE:
        text = _(
            "用逐步判别从 {total} 个特征中选出 {count} 个：偏 F 值不小于 {enter} 时引入，"
            "小于 {remove} 时剔除。"
        )
    else:
        text = _("按每个特征单独的 Fisher 准则，从 {total} 个特征中选出最好的 {count} 个。")
    text = text.format(
        total=len(selection.candidates), count=len(selection.features), enter=F_TO_ENTER, remove=F_TO_REMOVE
    )
    items: list[Item] = [_steps(selection)] if selection.steps else []
    return [*items, text + _rows_used(analysis, selection)]


def _steps(selection: Selection) -> Table:
    rows: list[list[Cell]] = []
    for number, step in enumerate(selection.steps, 1):
        change = _("引入：{name}") if step.entered else _("剔除：{name}")
        rows.append(
            [
                number,
                change.format(name=names.feature_name(step.feature)),
                measure(step.f),
                measure(step.wilks, 4),
            ]
        )
    headings = [Heading(text) for text in (_("步骤"), _("特征"), _("偏 F"), "Wilks Λ")]
    return Table(_("逐步判别"), headings, rows)


def _rows_used(analysis: Analysis, selection: Selection) -> str:
    experiment = analysis.experiment
    pairs = zip(selection.class_names, selection.counts, strict=True)
    counts = [
        _("“{name}”{count} 个").format(name=names.class_name(name), count=count) for name, count in pairs
    ]
    if selection.checksum != checksum_of(analysis.training):
        text = _("选择时用的是当时的 {total} 个训练样本（{counts}），此后训练样本有过改动。")
    else:
        text = _("选择时只用了训练集的 {total} 个样本（{counts}）。")
    text = text.format(total=sum(selection.counts), counts=names.listed(counts))
    if experiment.settings.leave_one_out or experiment.settings.folds or experiment.reported_trials:
        text += _("留一法、交叉验证和重复实验沿用这些特征，不重新选择，所以它们的错误率会偏低。")
    return text
