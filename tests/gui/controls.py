"""Finding controls by their kind, so that a test meets new ones without being told of them."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QSlider,
    QTabBar,
    QWidget,
)

from tests.gui.user import type_text

KINDS = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QSlider)


def controls_in(parent):
    """Return the controls, seen or not, without those that are only parts of another widget."""
    return [
        widget
        for widget in parent.findChildren(QWidget)
        if isinstance(widget, KINDS)
        and not isinstance(widget.parent(), QAbstractSpinBox | QAbstractItemView | QTabBar)
    ]


def is_usable(widget):
    return widget.isVisible() and widget.isEnabled()


def name_of(control):
    text = control.text() if isinstance(control, QAbstractButton) else ""
    return f"{type(control).__name__} {text or control.accessibleName()}"


def choose_item(combo, index):
    combo.showPopup()
    combo.view().setCurrentIndex(combo.model().index(index, 0))
    QTest.keyClick(combo.view(), Qt.Key.Key_Return)


def type_over(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Backspace)
    type_text(field, text)
