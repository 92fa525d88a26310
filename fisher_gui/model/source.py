"""Where rows came from: a file, or the part of it that holds one class."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from fisher_gui.core.problems import Problem
from fisher_gui.model.reading import Reading


@dataclass(frozen=True)
class Source:
    """Paths and pasted text are not saved: they may name the station, its user, or other people."""

    file: str
    sheet: str = ""
    checksum: int = 0
    reading: Reading = field(default_factory=Reading, compare=False)
    notes: tuple[Problem, ...] = field(default=(), compare=False)
    row_count: int = field(default=0, compare=False)  # as read, before any were deleted
    # Notation may have many samples on a line. Rows are then numbered by sample, and this has their lines.
    lines: tuple[int, ...] = field(default=(), compare=False)
    row_names: Mapping[int, str] = field(default_factory=dict, compare=False)  # of its rows of unknown class
    label_file: str = field(default="", compare=False)  # where the labels are in a file of their own
    pasted: bool = field(default=False, compare=False)
    path: Path | None = field(default=None, compare=False)
    label_path: Path | None = field(default=None, compare=False)
    text: str = field(default="", compare=False)

    @property
    def is_simulated(self) -> bool:
        return any(note.code == "note_simulated" for note in self.notes)

    def is_read_with(self, other: "Source") -> bool:
        """Return whether both came from one reading of one file."""
        is_same_file = (self.file, self.checksum) == (other.file, other.checksum)
        return self == other or (is_same_file and self.reading.parts == other.reading.parts != ())

    def place_of(self, file_row: int) -> dict[str, object]:
        """Return where a sample stands in the file, as the arguments of a problem."""
        line = self.lines[file_row - 1] if 0 < file_row <= len(self.lines) else file_row
        place: dict[str, object] = {"file": self.file, "row": line}
        # A text's lines run through all its variables. Other parts each count their own rows.
        if len(self.reading.parts) > 1 and not self.lines and self.sheet:
            place["sheet"] = self.sheet
        if self.reading.turned and not self.lines:
            place["is_column"] = True
        return place
