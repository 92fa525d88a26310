"""A field for each chosen feature, where Enter goes on to the next."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from fisher_gui.columns import Column
from fisher_gui.gui.widgets.layouts import empty_out
from fisher_gui.gui.widgets.text import Field, plain_label, plain_tip
from fisher_gui.importing.typed import typed_value
from fisher_gui.present.wording.names import feature_name, short_names


class NumberFields(QWidget):
    edited = Signal()
    entered = Signal()  # Enter in the last field

    def __init__(self, in_one_line: bool, width: int = 64, takes_rows: bool = True) -> None:
        super().__init__()
        self.columns: tuple[Column, ...] = ()
        self.fields: list[Field] = []
        self._draft: dict[str, str] = {}
        self._in_one_line, self._width, self._takes_rows = in_one_line, width, takes_rows
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)

    def show_columns(self, columns: Sequence[Column], draft: dict[str, str]) -> None:
        """`draft` has the texts by the columns' names, and is kept up to date with what is typed."""
        self._draft = draft
        if tuple(columns) != self.columns:
            self._make_fields(columns)
        for column, field in zip(self.columns, self.fields, strict=True):
            if field.text() != (text := draft.get(column.name, "")):
                field.setText(text)

    def _make_fields(self, columns: Sequence[Column]) -> None:
        had_focus = self.hasFocus()
        self.setFocusProxy(None)  # type: ignore[arg-type]
        empty_out(self._grid)
        self.columns, self.fields = tuple(columns), []
        titles = [feature_name(column.name) for column in columns]
        for at, (column, title, short) in enumerate(
            zip(columns, titles, short_names(titles, 14), strict=True)
        ):
            field, label = Field(title, self._width), plain_label(short)
            label.setToolTip(plain_tip("" if short == title else title))
            field.row_length = len(columns) if self._takes_rows else 0
            field.row_pasted.connect(self.fill)
            field.textEdited.connect(self._follow_typing)
            field.returnPressed.connect(partial(self._go_on, at))
            has_room = not self._in_one_line or len(columns) <= 2
            field.setPlaceholderText("" if has_room else column.unit)
            line, place = (0, 3 * at) if self._in_one_line else (at, 0)
            for offset, widget in enumerate((label, field, plain_label(column.unit if has_room else ""))):
                self._grid.addWidget(widget, line, place + offset)
                # At once, or the first key typed would miss the field.
                widget.show()
            self.fields.append(field)
        if self.fields:
            self.setFocusProxy(self.fields[0])
        if had_focus:
            self.setFocus()

    def fill(self, texts: Sequence[str]) -> None:
        for field, text in zip(self.fields, texts, strict=True):
            field.setText(text)
        self._follow_typing()

    def _follow_typing(self) -> None:
        self._draft.update(
            (column.name, field.text()) for column, field in zip(self.columns, self.fields, strict=True)
        )
        self.edited.emit()

    def _go_on(self, index: int) -> None:
        """Whatever was typed: someone who is not looking up must find the next number in the next field."""
        if not self.texts[index]:
            return
        if index + 1 == len(self.fields):
            self.entered.emit()
        else:
            self.focus_on(index + 1)

    def focus_on(self, index: int) -> None:
        self.fields[index].setFocus()
        self.fields[index].selectAll()

    @property
    def texts(self) -> list[str]:
        return [field.text().strip() for field in self.fields]

    def filled_values(self) -> dict[Column, float]:
        """Return the filled fields' numbers by column. Raises at the first text that is not a number."""
        return {
            column: typed_value(text, column)
            for column, text in zip(self.columns, self.texts, strict=True)
            if text
        }
