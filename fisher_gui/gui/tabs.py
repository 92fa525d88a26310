"""Tabs whose panels are imported and built when first seen, to keep the launch short."""

from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QTabWidget

from fisher_gui.gui.controller import Controller
from fisher_gui.gui.drawing import load_matplotlib
from fisher_gui.gui.jobs import Job
from fisher_gui.gui.panel_factories import PANEL_FACTORIES
from fisher_gui.gui.widgets.layouts import column, widget_of


class PanelTabs(QTabWidget):
    """The keys of `titles` are keys of PANEL_FACTORIES."""

    def __init__(self, controller: Controller, titles: dict[str, str]) -> None:
        super().__init__()
        self.titles = titles
        self._controller = controller
        self._panels: dict[str, Any] = {}
        self._pages = {key: column() for key in titles}
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMinimumWidth(240)
        for key, title in titles.items():
            self.addTab(widget_of(self._pages[key]), title)
        self.currentChanged.connect(self._build)
        self._start()

    def _start(self) -> None:
        self._build()

    @property
    def key(self) -> str:
        return list(self.titles)[self.currentIndex()]

    @property
    def title(self) -> str:
        return self.titles[self.key]

    def panel(self, key: str = "") -> Any:
        """Return the current panel, or the named one, which becomes current."""
        self.offer(key or self.key, True)
        self.setCurrentIndex(list(self.titles).index(key or self.key))
        self._build()
        return self._panels[self.key]

    def has_built(self, key: str) -> bool:
        return key in self._panels

    def offer(self, key: str, is_wanted: bool) -> None:
        """For a tab that is there only when the data calls for it, or the user has asked for it."""
        self.setTabVisible(list(self.titles).index(key), is_wanted)

    def bring_up(self, key: str) -> None:
        self.panel(key).setFocus()

    def _build(self) -> None:
        if self.key not in self._panels:
            panel = self._panels[self.key] = PANEL_FACTORIES[self.key](self._controller)
            self._pages[self.key].addWidget(panel)
            panel.show()


class FigureTabs(PanelTabs):
    """The first figure waits until the window has been painted, and matplotlib is loaded meanwhile."""

    def _start(self) -> None:
        self._job, self._is_started = Job(self), False

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._is_started:
            self._is_started = True
            QTimer.singleShot(0, self, lambda: self._job.start(load_matplotlib, lambda _none: self._build()))

    def _build(self) -> None:
        load_matplotlib()
        super()._build()
