"""A menu bar, made from a list of commands."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from fisher_gui.gui.commands.tools import Tools

Key = QKeySequence.StandardKey
SEPARATOR = None


class Command(NamedTuple):
    name: str
    title: str
    run: Callable[[], object]
    keys: Sequence[str | Key] = ()
    enabled: Callable[[], object] = lambda: True
    checked: bool | None = None  # None unless it is one of several choices


class Menu(NamedTuple):
    name: str
    title: str
    entries: Sequence["Command | Menu | None"]


class MenuBar(QMenuBar):
    def __init__(self, tools: Tools, menus: Sequence[Menu]) -> None:
        super().__init__(tools.window)
        self._tools = tools
        self.commands: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._declared: list[Command] = []
        for menu in menus:
            self._fill(self.addMenu(menu.title), menu)
        tools.controller.changed.connect(self._enable)
        self._enable()

    def _fill(self, widget: QMenu, menu: Menu) -> None:
        self.menus[menu.name] = widget
        for entry in menu.entries:
            if entry is SEPARATOR:
                widget.addSeparator()
            elif isinstance(entry, Menu):
                self._fill(widget.addMenu(entry.title), entry)
            elif entry:
                self._add(widget, entry)

    def _add(self, widget: QMenu, command: Command) -> None:
        action = self.commands[command.name] = widget.addAction(command.title)
        action.setIconText(command.title.removesuffix("…"))
        sequences: list[QKeySequence] = []
        for key in command.keys:
            sequences += QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)]
        action.setShortcuts(list({sequence.toString(): sequence for sequence in sequences}.values()))
        action.setCheckable(command.checked is not None)
        action.setChecked(bool(command.checked))
        action.triggered.connect(lambda: self._run(command))
        self._declared.append(command)

    def _run(self, command: Command) -> None:
        self._tools.finish_typing()
        # What was being typed is an edit, after which there is nothing to redo, for one.
        if command.enabled():
            command.run()

    def _enable(self) -> None:
        for command in self._declared:
            self.commands[command.name].setEnabled(bool(command.enabled()))
