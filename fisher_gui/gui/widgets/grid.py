"""A read-only grid of texts."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QTableView


class Grid(QTableView):
    """Cells are set through the model, never as item objects.

    PySide keeps its wrapper of an item that Qt has deleted, and later hands it out for another object.
    """

    def __init__(self, name: str) -> None:
        super().__init__()
        self.cells = QStandardItemModel(self)
        self.setModel(self.cells)
        self.setAccessibleName(name)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)

    def start_anew(self, rows: int, headings: list[str]) -> None:
        self.cells.setRowCount(0)
        self.cells.setColumnCount(len(headings))
        self.cells.setRowCount(rows)
        self.cells.setHorizontalHeaderLabels(headings)

    def put(self, row: int, column: int, value: object, role: int = Qt.ItemDataRole.DisplayRole) -> None:
        self.cells.setData(self.cells.index(row, column), value, role)
