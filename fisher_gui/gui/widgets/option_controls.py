"""A control for an option, made from its declaration."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from fisher_gui.columns import Column
from fisher_gui.core.options import Choice, Number, Option, Switch
from fisher_gui.core.problems import ProblemError
from fisher_gui.gui.widgets.text import Combo, Field, Note, plain_tip
from fisher_gui.i18n import _
from fisher_gui.importing.typed import typed_value, typed_whole, typed_words
from fisher_gui.present.methods import OPTION_VIEWS
from fisher_gui.present.wording.messages import sentence
from fisher_gui.present.wording.numbers import exact
from fisher_gui.text import visible

Change = Callable[[Any], object]


def typed_number(text: str) -> float:
    return typed_value(text, Column(""))


def typed_fraction(word: str) -> float:
    """Return the value of 0.75, 75% or 3/4."""
    above, slash, below = word.replace("%", "/100").partition("/")
    try:
        value = typed_number(above)
        if slash:
            # Read back, so that a quotient keeps to the limits of a typed number.
            value = typed_number(repr(value / typed_number(below)))
    except (ProblemError, ZeroDivisionError):
        raise ProblemError("not_a_number", text=visible(word)) from None
    return value


def typed_numbers(text: str) -> tuple[float, ...]:
    return tuple(map(typed_number, typed_words(text)))


def numbers_text(values: tuple[float, ...]) -> str:
    return " ".join(map(exact, values))


class SettingField(Field):
    """Hands over its value when the typing is finished. Text that can't be read gets a message in `note`."""

    def __init__(
        self, name: str, read: Callable[[str], Any], change: Change, note: Note, width: int = 56
    ) -> None:
        super().__init__(name, width)
        self._read, self._change, self._note = read, change, note
        self.editingFinished.connect(self._finish)

    def _finish(self) -> None:
        try:
            value = self._read(self.text())
        except ProblemError as error:
            self._note.say(sentence(error.problem))
            return
        self.setModified(False)
        self._change(value)


def option_control(
    option: Option[Any], change: Change, note: Note
) -> tuple[QWidget, Callable[[Any], object]]:
    """Return the option's control, and a function that shows a value in it."""
    view = OPTION_VIEWS[option.key]
    control: QWidget
    show: Callable[[Any], object]
    if isinstance(option, Choice):
        control = combo = Combo()
        combo.addItems([_(view.choices[choice]) for choice in option.choices])
        combo.activated.connect(lambda at: change(option.choices[at]))
        show = lambda value: combo.setCurrentIndex(option.choices.index(value))  # noqa: E731
    elif isinstance(option, Switch):
        control = box = QCheckBox(_(view.title))
        box.clicked.connect(lambda: change(box.isChecked()))
        show = box.setChecked
    else:
        control, show = _number_field(option, change, note)
    control.setAccessibleName(_(view.title))
    control.setToolTip(plain_tip(_(view.tip)))
    return control, show


def _number_field(option: Option[Any], change: Change, note: Note) -> tuple[QWidget, Callable[[Any], object]]:
    is_one = isinstance(option, Number)

    def read(text: str) -> Any:
        if not text.strip():
            return option.default
        if isinstance(option, Number):
            return typed_whole(text) if option.is_whole else typed_number(text)
        return typed_numbers(text)

    def show(value: Any) -> None:
        if value is None:
            field.show_value("")
        else:
            field.show_value(exact(value) if is_one else numbers_text(value))

    field = SettingField(option.key, read, change, note, 56 if is_one else 110)
    field.setPlaceholderText(_("自动") if is_one else _("全为 0"))
    return field, show
