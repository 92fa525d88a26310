"""What a figure's axes show: the discriminant plane, two features, or three."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from fisher_gui.gui.widgets.layouts import column, row, widget_of
from fisher_gui.gui.widgets.text import Combo
from fisher_gui.i18n import _
from fisher_gui.model.experiment import Experiment
from fisher_gui.present.wording.names import feature_names

PLANE, SPACE, FIRST_FEATURE = 0, 1, 2  # among the first list's items


class AxesChoice(QWidget):
    chosen = Signal(tuple)  # the features' names; none for the discriminant plane

    def __init__(self) -> None:
        super().__init__()
        self._features: tuple[str, ...] = ()
        self._drawn: list[int] = []
        self._listed: list[str] = []
        self.combos = self._combo(_("横轴"), 0, FIRST_FEATURE), self._combo(_("纵轴"), 1)
        self.space_combos = [self._combo(_("第 {number} 个轴").format(number=at + 1), at) for at in range(3)]
        self._space_row = widget_of(row(*self.space_combos))
        self.setLayout(column(row(QLabel(_("坐标轴")), *self.combos), self._space_row))

    def _combo(self, title: str, axis: int, first_feature: int = 0) -> Combo:
        combo = Combo()
        combo.setAccessibleName(title)
        combo.setToolTip(title)
        combo.setMinimumWidth(50)
        combo.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        if first_feature:
            combo.activated.connect(self._choose_kind)
        else:
            combo.activated.connect(lambda feature: self._put(feature, axis, len(self._drawn)))
        return combo

    def show_axes(self, experiment: Experiment) -> None:
        self._features, drawn = experiment.settings.features, list(experiment.drawn_features)
        self._drawn = drawn = drawn if len(drawn) in (2, 3) else []
        across, up = self.combos
        if (titles := feature_names(experiment)) != self._listed:
            self._listed = titles
            for combo in (across, up, *self.space_combos):
                combo.clear()
                combo.addItems([_("判别平面"), _("三维"), *titles] if combo is across else titles)
        if len(drawn) == 2:
            across.setCurrentIndex(FIRST_FEATURE + drawn[0])
            up.setCurrentIndex(drawn[1])
        else:
            across.setCurrentIndex(SPACE if drawn else PLANE)
        for combo, feature in zip(self.space_combos, drawn, strict=False):
            combo.setCurrentIndex(feature)
        up.setVisible(len(drawn) == 2)
        self._space_row.setVisible(len(drawn) == 3 < len(titles))

    def _choose_kind(self, index: int) -> None:
        if index == PLANE:
            self.chosen.emit(())
        elif index == SPACE:
            self.chosen.emit(tuple(self._features[feature] for feature in self._first(3)))
        else:
            self._put(index - FIRST_FEATURE, 0, 2)

    def _first(self, count: int) -> list[int]:
        """Return so many features: those that are drawn, and then the first others."""
        return list(dict.fromkeys([*self._drawn, *range(count)]))[:count]

    def _put(self, feature: int, axis: int, count: int) -> None:
        """A feature that is on another axis changes places with this one's."""
        drawn = self._first(count)
        if feature in drawn:
            drawn[drawn.index(feature)] = drawn[axis]
        drawn[axis] = feature
        self.chosen.emit(tuple(self._features[at] for at in drawn))
