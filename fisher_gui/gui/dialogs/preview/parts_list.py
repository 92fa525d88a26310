"""A list of a file's sheets, variables or columns, in which each is given its class and its feature."""

from enum import Enum
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView

from fisher_gui.gui.widgets.text import plain_tip
from fisher_gui.i18n import N_, _
from fisher_gui.importing.layout.sheets import LABEL_SHEET
from fisher_gui.importing.proposing.parts import with_companions
from fisher_gui.importing.proposing.proposal import Proposal
from fisher_gui.model.reading import Part
from fisher_gui.present.wording.names import feature_name, qualified
from fisher_gui.text import visible

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
NAME, CLASS, FEATURE = range(3)
WIDTH = 290


class Arrangement(Enum):
    ONE_TABLE = N_("在一张表里")
    SHEETS = N_("分在几个工作表或变量里")
    COLUMNS = N_("左右并排")

    @classmethod
    def of(cls, proposal: Proposal) -> "Arrangement":
        parts = proposal.reading.parts
        if any(part.column is not None for part in parts):
            return cls.COLUMNS
        return cls.SHEETS if any(part.class_name for part in parts) else cls.ONE_TABLE


def _first_sheet(proposal: Proposal) -> str:
    """Return the sheet that is read, or the one that its blocks are part of."""
    name = next((part.sheet for part in proposal.reading.parts if part.sheet in proposal.tables), None)
    if name is None:
        return next(iter(proposal.tables))
    whole = proposal.tables[name].sheet.part_of
    return whole if whole in proposal.tables else name


def candidates(proposal: Proposal, arrangement: Arrangement) -> dict[Part, str]:
    """Return every part that could be read, without a class, and its title."""
    if arrangement == Arrangement.COLUMNS:
        sheet = _first_sheet(proposal)
        columns = [column for column in proposal.tables[sheet].columns if column.filled]
        return {
            Part(
                sheet, column=file_column.index
            ): f"{file_column.index + 1}  {feature_name(file_column.title)}"
            for file_column in columns
        }
    return {
        Part(name): qualified(name or _("整个文件"), f"{len(table)}×{table.sheet.width}")
        for name, table in proposal.tables.items()
    }


def first_parts(proposal: Proposal, arrangement: Arrangement) -> tuple[Part, ...]:
    """Return something to start from: the one table, a class for each sheet, or one for each half."""
    if arrangement == Arrangement.ONE_TABLE:
        return with_companions(_first_sheet(proposal), proposal.tables)
    parts = list(candidates(proposal, arrangement))
    if arrangement == Arrangement.COLUMNS:
        return tuple(
            part._replace(class_name="1" if 2 * at < len(parts) else "2") for at, part in enumerate(parts)
        )
    divided = {table.sheet.part_of for table in proposal.tables.values()}
    return tuple(part._replace(class_name=part.sheet) for part in parts if part.sheet not in divided)


class _PartsModel(QAbstractTableModel):
    edited = Signal()

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.titles: list[str] = []
        self.parts: list[Part] = []
        self.is_read: list[bool] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.parts)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 3

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        is_heading = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return (_("读入"), _("类别"), _("特征"))[section] if is_heading else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        column_flag = (
            Qt.ItemFlag.ItemIsUserCheckable if index.column() == NAME else Qt.ItemFlag.ItemIsEditable
        )
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | column_flag

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, part = index.row(), self.parts[index.row()]
        text = (self.titles[row], part.class_name, part.feature)[index.column()]
        if role == Role.CheckStateRole and index.column() == NAME:
            return Qt.CheckState.Checked if self.is_read[row] else Qt.CheckState.Unchecked
        if role == Role.ToolTipRole:
            return plain_tip(text)
        return text if role in (Role.DisplayRole, Role.EditRole) else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row = index.row()
        if index.column() == NAME:
            self.is_read[row] = not self.is_read[row]
        elif (text := visible(str(value))[:100]) != self.data(index):
            part = self.parts[row]
            is_class = index.column() == CLASS
            self.parts[row] = part._replace(class_name=text) if is_class else part._replace(feature=text)
            self.is_read[row] = self.is_read[row] or bool(text)
        else:
            return True
        self.dataChanged.emit(self.index(row, NAME), self.index(row, FEATURE))
        self.edited.emit()
        return True


class PartsList(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self._model = _PartsModel(self)
        self.edited = self._model.edited
        self.setModel(self._model)
        self.setAccessibleName(_("各部分的类别和特征"))
        self.setToolTip(_("单击“类别”或“特征”一格即可填写。只有某一部分的数全是同一个特征时，才需要填特征。"))
        self.setEditTriggers(QTableView.EditTrigger.AllEditTriggers)
        self.setFixedWidth(WIDTH)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(24)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultSectionSize(72)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)

    @property
    def parts(self) -> list[Part]:
        return [part for part, is_read in zip(self._model.parts, self._model.is_read, strict=True) if is_read]

    def show_parts(self, proposal: Proposal, arrangement: Arrangement) -> None:
        """The list stands still while it is being filled in."""
        model, offered = self._model, candidates(proposal, arrangement)
        read = [part for part in proposal.reading.parts if part.sheet != LABEL_SHEET]
        if list(offered.values()) == model.titles and set(read) == set(self.parts):
            return
        chosen = {Part(part.sheet, column=part.column): part for part in read}
        model.beginResetModel()
        model.titles = list(offered.values())
        model.parts = [chosen.get(part, part) for part in offered]
        model.is_read = [part in chosen for part in offered]
        model.endResetModel()
