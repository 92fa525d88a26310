"""What every panel is: a view of the controller that redraws when it changes, but only while it is seen."""

from itertools import combinations

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from fisher_gui.core.samples import MAX_CLASSES
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.theme import QUIET
from fisher_gui.gui.widgets.layouts import column, row, widget_of
from fisher_gui.gui.widgets.text import Combo, Note
from fisher_gui.gui.widgets.veil import Veil
from fisher_gui.i18n import _
from fisher_gui.present.wording.names import short_names


class Panel(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.is_behind = True
        controller.changed.connect(self._follow)
        controller.started_over.connect(self.forget)

    def refresh(self) -> None:
        raise NotImplementedError

    def forget(self) -> None:
        """Drop whatever the panel itself keeps of a project, since another has been opened."""

    def _follow(self) -> None:
        self.is_behind = not self.isVisible()
        if not self.is_behind:
            self._catch_up()

    def _catch_up(self) -> None:
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self.is_behind:
            self.is_behind = False
            self._catch_up()


class ResultPanel(Panel):
    """It shows the analysis, and is veiled while that lags behind the experiment."""

    def __init__(self, controller: Controller, results: QWidget | None = None) -> None:
        super().__init__(controller)
        self.veil = Veil(results or self)

    def is_lagging(self) -> bool:
        return not self.controller.is_current

    def show_lag(self) -> None:
        if not self.is_lagging():
            self.veil.hide()
        elif self.controller.is_blank:
            self.veil.cover()
        else:
            self.veil.dim()

    def _catch_up(self) -> None:
        self.refresh()
        self.show_lag()


class TwoClassPanel(ResultPanel):
    """With more classes than two, it says so and offers the pairs in place of its content."""

    def __init__(self, controller: Controller, reason: str) -> None:
        content = QWidget()
        super().__init__(controller, content)
        self.content = content
        self.pairs = Combo()
        self.pairs.setPlaceholderText(_("选择两个类别…"))
        self.pairs.setAccessibleName(_("选择两个类别…"))
        self.pairs.activated.connect(self._choose_pair)
        note = Note(QUIET)
        self._offer = widget_of(column(1, note, row(1, self.pairs, 1), 2, margin=12))
        note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        note.say(reason)
        self.setLayout(column(self.content, self._offer))

    def refresh_content(self) -> None:
        raise NotImplementedError

    def takes_more_classes(self) -> bool:
        return False

    def _all_pairs(self) -> list[tuple[str, str]]:
        return list(combinations(self.controller.experiment.settings.classes[:MAX_CLASSES], 2))

    def refresh(self) -> None:
        names = short_names(self.controller.experiment.class_names[:MAX_CLASSES], 18)
        has_content = len(names) <= 2 or self.takes_more_classes()
        self._offer.setVisible(not has_content)
        self.content.setVisible(has_content)
        if has_content:
            self.refresh_content()
        else:
            self.pairs.clear()
            self.pairs.addItems([" / ".join(pair) for pair in combinations(names, 2)])
            self.pairs.setCurrentIndex(-1)

    def _choose_pair(self, at: int) -> None:
        self.controller.change_settings(classes=self._all_pairs()[at])
