"""Tick-boxes in a grid, which scrolls when there are many."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from fisher_gui.gui.widgets.layouts import column, empty_out, scrolling, widget_of
from fisher_gui.gui.widgets.text import plain_caption, plain_tip
from fisher_gui.present.wording.names import short_names

WIDTH, ROW_HEIGHT, MAX_VISIBLE_ROWS, MAX_PER_LINE = 212, 21, 4, 3


class Ticks(QWidget):
    ticked = Signal(tuple)  # the keys of all that are ticked, in order

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, QCheckBox] = {}
        self._titles: Mapping[str, str] = {}
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self._area = scrolling(widget_of(self._grid))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self._area))

    def show_ticks(self, titles: Mapping[str, str], ticked: Collection[str]) -> None:
        if list(titles.items()) != list(self._titles.items()):
            self._titles = titles
            self._make_boxes()
        for key, box in self.boxes.items():
            box.setChecked(key in ticked)

    def _make_boxes(self) -> None:
        empty_out(self._grid)
        self.boxes = {}
        captions = short_names(list(self._titles.values()), 22)
        widest = max(map(self.fontMetrics().horizontalAdvance, captions), default=0)
        per_line = min(max(WIDTH // (widest + 24), 1), MAX_PER_LINE)
        for at, ((key, title), caption) in enumerate(zip(self._titles.items(), captions, strict=True)):
            box = self.boxes[key] = QCheckBox(plain_caption(caption))
            box.setToolTip(plain_tip(title))
            box.setFixedHeight(ROW_HEIGHT)
            box.clicked.connect(self._announce)
            self._grid.addWidget(box, *divmod(at, per_line))
        # Columns of their own width, so that no box shifts when a scroll bar takes some of the room.
        for at in range(MAX_PER_LINE + 1):
            self._grid.setColumnMinimumWidth(at, WIDTH // per_line if at < per_line - 1 else 0)
            self._grid.setColumnStretch(at, int(at == per_line - 1))
        rows = -(-len(captions) // per_line)
        # Half a row more shows that the list goes on.
        self._area.setFixedHeight(
            int(ROW_HEIGHT * (rows if rows <= MAX_VISIBLE_ROWS else MAX_VISIBLE_ROWS - 0.5))
        )

    def _announce(self) -> None:
        self.ticked.emit(tuple(key for key, box in self.boxes.items() if box.isChecked()))
