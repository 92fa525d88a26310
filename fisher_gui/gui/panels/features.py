"""A tick-box for each column of the training set, and the axes to draw when there are more than two."""

from PySide6.QtWidgets import QLabel, QSpinBox

from fisher_gui.gui.controller import Controller
from fisher_gui.gui.panel import Panel
from fisher_gui.gui.widgets.axes_choice import AxesChoice
from fisher_gui.gui.widgets.layouts import button, column, row, widget_of
from fisher_gui.gui.widgets.text import plain_caption
from fisher_gui.gui.widgets.ticks import Ticks
from fisher_gui.i18n import _
from fisher_gui.model import edits
from fisher_gui.present.wording.names import beginning, feature_name, listed

MANY_FEATURES = 9


class FeaturesPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.ticks = Ticks()
        self.ticks.ticked.connect(lambda names: controller.change_settings(features=tuple(names)))
        self.count = QSpinBox(minimum=1, value=10, prefix="k = ")
        self.count.setAccessibleName(_("勾选几个特征"))
        self.buttons = {
            "all": button(_("全选"), lambda: controller.edit(edits.tick_features)),
            "none": button(_("全不选"), lambda: controller.change_settings(features=())),
            "first": button(_("前 k 个"), lambda: controller.edit(edits.tick_features, self.count.value())),
            "best": button(
                _("最佳 k 个"), lambda: controller.edit(edits.tick_features, self.count.value(), True)
            ),
        }
        self.buttons["best"].setToolTip(_("按每个特征单独的 Fisher 准则，在训练样本上排序"))
        self._ticked_count = QLabel()
        for push_button in self.buttons.values():
            push_button.setMinimumWidth(40)
        everything, nothing, first, best = self.buttons.values()
        self._bulk = widget_of(
            column(row(everything, nothing, 1, self._ticked_count), row(first, best, self.count))
        )

        self._axes_row = AxesChoice()
        self.axes = self._axes_row.combos
        self._axes_row.chosen.connect(lambda names: controller.change(axes=tuple(names)))
        self.untick_button = button("", self._untick_lacking)
        self.stepwise_button = button(_("逐步判别"), self._tick_stepwise)
        self.stepwise_button.setToolTip(_("按偏 F 值，在已勾选的特征中逐个引入或剔除。步骤见“参数”页"))
        self.setLayout(
            column(self.ticks, self.untick_button, self._bulk, self.stepwise_button, self._axes_row)
        )

    def _tick_stepwise(self) -> None:
        if self.controller.edit(edits.tick_stepwise):
            text = _("逐步判别选出了 {count} 个特征，步骤见“参数”页。")
            self.controller.said.emit(text.format(count=len(self.controller.experiment.features)))

    def _lacking(self) -> list[str]:
        """Return the ticked features that some class has no value of."""
        problems = self.controller.analysis.problems if self.controller.is_current else []
        return [
            name
            for problem in problems
            if problem.code == "class_lacks_feature"
            for name in problem.arguments["columns"]
        ]

    def _untick_lacking(self) -> None:
        features, lacking = self.controller.experiment.settings.features, self._lacking()
        self.controller.change_settings(features=tuple(name for name in features if name not in lacking))

    def refresh(self) -> None:
        experiment = self.controller.experiment
        chosen = experiment.settings.features
        known = list(dict.fromkeys([*experiment.training.column_names, *chosen]))
        self.ticks.show_ticks({name: feature_name(name) for name in known}, chosen)
        lacking = beginning(listed(map(feature_name, self._lacking())), 16)
        self.untick_button.setText(plain_caption(_("不使用“{name}”").format(name=lacking)))
        self.untick_button.setVisible(bool(lacking))
        self._bulk.setVisible(len(known) >= MANY_FEATURES)
        if len(known) >= MANY_FEATURES:
            self.count.setMaximum(len(known))
            self._ticked_count.setText(f"{len(chosen)} / {len(known)}")
        self.stepwise_button.setVisible(
            len(chosen) > 2
            or (len(known) > 2 and not experiment.is_about_people)
            or bool(experiment.selection)
        )
        self._axes_row.setVisible(len(chosen) > 2)
        if len(chosen) > 2:
            self._axes_row.show_axes(experiment)
