"""Short ways to say how widgets are arranged."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QGroupBox,
    QLayout,
    QPushButton,
    QScrollArea,
    QToolButton,
    QWidget,
)

Part = QWidget | QLayout | int  # a number is stretch


def _box(direction: QBoxLayout.Direction, parts: tuple[Part, ...], margin: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(5)
    for part in parts:
        if isinstance(part, int):
            layout.addStretch(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: Part, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, margin)


def column(*parts: Part, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, margin)


def widget_of(layout: QLayout, parent: QWidget | None = None) -> QWidget:
    """Return a widget that holds the layout.

    A corner widget needs its `parent`, or Python would delete it while Qt still shows it.
    """
    widget = QWidget(parent)
    widget.setLayout(layout)
    return widget


def titled(title: str, widget: QWidget) -> QGroupBox:
    box = QGroupBox(title)
    box.setLayout(column(widget, margin=5))
    return box


class ScrollArea(QScrollArea):
    """It keeps the focus in view however that moves; Qt's own does so only for its own Tab order."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widgetResizable=True)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(widget)

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        # A widget that was just clicked is in view, and must not move under the pointer.
        if new and self.isAncestorOf(new) and not new.underMouse():
            self.ensureWidgetVisible(new, 30, 4)


def scrolling(widget: QWidget) -> QScrollArea:
    return ScrollArea(widget)


def button(text: str, run: Callable[[], object]) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.clicked.connect(lambda: run())
    return made


def action_buttons(parent: QWidget, *actions: QAction) -> QWidget:
    holder = QWidget(parent)
    buttons = [QToolButton(autoRaise=True) for _action in actions]
    for tool_button, action in zip(buttons, actions, strict=True):
        tool_button.setDefaultAction(action)
    holder.setLayout(row(*buttons))
    return holder


def empty_out(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class _WidthWatcher(QObject):
    def __init__(self, widget: QWidget, width: int, follow: Callable[[bool], object]) -> None:
        super().__init__(widget)
        self._width, self._follow = width, follow
        self._was_narrow: bool | None = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QResizeEvent)
            and (is_narrow := event.size().width() < self._width) != self._was_narrow
        ):
            self._was_narrow = is_narrow
            self._follow(is_narrow)
        return False


def when_narrow(widget: QWidget, width: int, follow: Callable[[bool], object]) -> None:
    """Calls `follow` with True when the widget gets narrower than that, and with False when it gets wider."""
    widget.installEventFilter(_WidthWatcher(widget, width, follow))


def two_lines_when_narrow(widget: QWidget, width: int, first: Part, second: Part) -> QBoxLayout:
    layout, ways = row(first, second), QBoxLayout.Direction
    when_narrow(
        widget, width, lambda narrow: layout.setDirection(ways.TopToBottom if narrow else ways.LeftToRight)
    )
    return layout
