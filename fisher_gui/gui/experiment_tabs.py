"""A tab for each experiment. They are seen only when there are two."""

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QTabBar, QToolButton, QWidget

from fisher_gui.gui.commands.menus import MenuBar
from fisher_gui.gui.commands.tools import Tools
from fisher_gui.gui.widgets.layouts import row
from fisher_gui.gui.widgets.text import plain_caption, plain_tip
from fisher_gui.i18n import _
from fisher_gui.present.wording.names import experiment_names, shortened

WIDEST_NAME = 30


class _Bar(QTabBar):
    """A drag is one step, which is taken when it ends."""

    def __init__(self, tabs: "ExperimentTabs") -> None:
        super().__init__(movable=True, expanding=False, drawBase=False)
        self._tabs = tabs
        self.is_held = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.is_held = event.button() == Qt.MouseButton.LeftButton
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.is_held = False
        self._tabs.follow_bar()


class ExperimentTabs(QWidget):
    def __init__(self, tools: Tools, menus: MenuBar) -> None:
        super().__init__()
        self._tools, self._controller = tools, tools.controller
        self._menu, commands = menus.menus["experiments"], menus.commands
        self.bar = _Bar(self)
        self.bar.setAccessibleName(_("实验"))
        self.bar.currentChanged.connect(self.follow_bar)
        # Later, so that the dialog doesn't open while the button is still down.
        self.bar.tabBarDoubleClicked.connect(
            lambda: QTimer.singleShot(0, self, commands["rename experiment"].trigger)
        )
        self.bar.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.bar.customContextMenuRequested.connect(self._show_menu)
        self.add_button, self.more_button = QToolButton(autoRaise=True), QToolButton(autoRaise=True)
        self.add_button.setDefaultAction(commands["add experiment"])
        self.more_button.setText("…")
        self.more_button.setAccessibleName(_("更多实验操作"))
        self.more_button.setToolTip(_("重命名、移动或删除这个实验"))
        self.more_button.clicked.connect(
            lambda: self._menu.popup(self.more_button.mapToGlobal(self.more_button.rect().bottomLeft()))
        )
        layout = row(self.bar, self.add_button, self.more_button, 1)
        layout.setContentsMargins(5, 0, 5, 0)
        self.setLayout(layout)
        self._controller.edited.connect(self.refresh)

    def refresh(self) -> None:
        project = self._controller.project
        names = experiment_names(project)
        self.setVisible(len(names) > 1)
        with QSignalBlocker(self.bar):
            while self.bar.count() > len(names):
                self.bar.removeTab(0)
            while self.bar.count() < len(names):
                self.bar.addTab("")
            for index, name in enumerate(names):
                self.bar.setTabText(index, plain_caption(shortened(name, WIDEST_NAME)))
                self.bar.setTabToolTip(index, plain_tip(name))
                self.bar.setTabData(index, index)
            self.bar.setCurrentIndex(project.open)

    def follow_bar(self) -> None:
        """Open the chosen experiment, and move it to where its tab now is."""
        if self.bar.is_held:
            return
        place = self.bar.currentIndex()
        index = self.bar.tabData(place)
        self._open(index)
        if place != index == self._controller.project.open:
            self._tools.experiment_editor.move_by(place - index)
        self.refresh()

    def _open(self, index: int) -> None:
        if index != self._controller.project.open:
            self._tools.finish_typing()
            self._tools.experiment_editor.open(index)

    def _show_menu(self, place: QPoint) -> None:
        if (index := self.bar.tabAt(place)) >= 0:
            self._open(index)
        self._menu.popup(self.bar.mapToGlobal(place))
