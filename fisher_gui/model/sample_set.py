"""A named table of samples: every row that was read or typed, usable or not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fisher_gui.columns import Column, unit_ratio
from fisher_gui.core.arrays import Flags, Floats, Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.model.classes import NO_CLASS, SampleClass
from fisher_gui.model.source import Source
from fisher_gui.model.validity import check_set

TYPED = -1  # the origin of a row that came from no file
LABEL = ""  # the label's name among the columns

# An array (n,) for each column that needs one, by its name or LABEL.
ByColumn = Mapping[str, NDArray[Any]]


class Mark(IntEnum):
    """What the user or the reader said of a row. Saved in projects: never renumber."""

    NONE = 0
    KEPT = 1
    EXCLUDED = 2
    RAGGED = 3
    SUMMARY = 4
    COMMENT = 5


@dataclass(frozen=True, eq=False)
class SampleSet:
    name: str
    columns: tuple[Column, ...]
    values: Floats  # (columns, n); NaN where missing
    labels: Integers  # (n,): an index into the experiment's classes, or NO_CLASS
    marks: Integers  # (n,) of Mark
    origins: Integers  # (n,): an index into `sources`, or TYPED
    file_rows: Integers  # (n,), from 1
    sources: tuple[Source, ...] = ()
    example: str = ""  # the example it belongs to
    unread: ByColumn = field(default_factory=dict)  # the text of a cell that could not be read; else 0
    corrected: ByColumn = field(default_factory=dict)  # whether the user has typed over a cell
    split: tuple[float, int] | None = None  # the share and seed that drew it from the training set

    def __post_init__(self) -> None:
        check_set(self)

    @classmethod
    def typed(
        cls,
        columns: Sequence[Column],
        rows: Sequence[Sequence[float]] | Floats = (),
        labels: Sequence[int] | Integers = (),
    ) -> "SampleSet":
        count = len(labels)
        values = np.array(rows, dtype=float).reshape(count, len(columns)).T.copy()
        marks, file_rows = np.zeros(count, np.int8), np.zeros(count, np.int32)
        origins = np.full(count, TYPED, np.int32)
        return cls("", tuple(columns), values, np.array(labels, np.int8), marks, origins, file_rows)

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def arrays(self) -> tuple[NDArray[Any], ...]:
        by_column = *self.unread.values(), *self.corrected.values()
        return self.values, self.labels, self.marks, self.origins, self.file_rows, *by_column

    @property
    def has_known_marks(self) -> bool:
        return bool(self.marks.min(initial=0) >= 0 and self.marks.max(initial=0) <= max(Mark))

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def identifier_names(self) -> frozenset[str]:
        """Of the columns that would give the class away: IDs, and second labels."""
        return frozenset(
            source.reading.names[index] for source in self.sources for index in source.reading.unticked
        )

    @property
    def classes_present(self) -> list[int]:
        present: list[int] = np.bincount(self.labels + 1)[1:].nonzero()[0].tolist()
        return present

    def has_same_rows(self, other: "SampleSet") -> bool:
        """Return whether the two differ only in their cells, so that a row is the same sample in both."""
        return self.file_rows is other.file_rows

    def has_same_samples(self, other: "SampleSet") -> bool:
        """Return whether the two hold the same rows, as two readings of one file do."""
        if (self.name, self.columns, len(self)) != (other.name, other.columns, len(other)):
            return False
        pairs = (self.labels, other.labels), (self.marks, other.marks), (self.values, other.values)
        return all(ours is theirs or np.array_equal(ours, theirs, equal_nan=True) for ours, theirs in pairs)

    def source_of(self, row: int) -> Source | None:
        return None if self.origins[row] == TYPED else self.sources[self.origins[row]]

    def place_of(self, row: int) -> dict[str, object]:
        """Return a row's file and its row there, or its place in the set if it was typed."""
        source = self.source_of(row)
        return source.place_of(int(self.file_rows[row])) if source else {"row": row + 1}

    def name_of(self, row: int) -> str:
        """Return what its file calls a row of unknown class, or nothing."""
        source = self.source_of(row)
        return source.row_names.get(int(self.file_rows[row]), "") if source else ""

    def unread_text(self, row: int, column_name: str) -> str:
        return (self.unread[column_name][row] or "") if column_name in self.unread else ""

    def rows_from(self, source: Source) -> Flags:
        if source not in self.sources:
            return np.zeros(len(self), dtype=bool)
        rows: Flags = self.origins == self.sources.index(source)
        return rows

    def in_columns(self, wanted: Sequence[Column]) -> Floats:
        """Return the values (len(wanted), n) in the wanted order and units; NaN for a column it lacks."""
        if tuple(wanted) == self.columns:
            return self.values
        places = {column.name: at for at, column in enumerate(self.columns)}
        values = np.full((len(wanted), len(self)), np.nan)
        for index, column in enumerate(wanted):
            if (at := places.get(column.name)) is not None:
                unit = self.columns[at].unit
                ratio = unit_ratio(unit, column.unit)
                if ratio is None:
                    raise ProblemError("units_differ", column=column.name, unit=unit, other=column.unit)
                values[index] = self.values[at] * ratio
        return values

    def relabelled(self, new_labels: Sequence[int]) -> "SampleSet":
        """Return the set with class i as class `new_labels[i]`."""
        if list(new_labels) == list(range(len(new_labels))):
            return self
        return replace(self, labels=np.array([*new_labels, NO_CLASS], np.int8)[self.labels])

    def take(self, rows: Integers | Flags) -> "SampleSet":
        origins = self.origins[rows]
        used = np.bincount(origins + 1, minlength=len(self.sources) + 1)[1:] > 0
        renumbered = np.append(np.cumsum(used) - 1, TYPED).astype(np.int32)
        return replace(
            self,
            values=np.ascontiguousarray(self.values[:, rows]),
            labels=self.labels[rows],
            marks=self.marks[rows],
            origins=renumbered[origins],
            file_rows=self.file_rows[rows],
            sources=tuple(source for source, keep in zip(self.sources, used, strict=True) if keep),
            unread={name: cells[rows] for name, cells in self.unread.items()},
            corrected={name: cells[rows] for name, cells in self.corrected.items()},
        )

    def extended(self, other: "SampleSet") -> "SampleSet":
        """Return this set with the rows of `other` after its own, and the columns of both."""
        own_names = set(self.column_names)
        columns = self.columns + tuple(column for column in other.columns if column.name not in own_names)
        sources = self.sources + tuple(source for source in other.sources if source not in self.sources)
        renumbered = np.array([*map(sources.index, other.sources), TYPED], np.int32)

        def joined(ours: ByColumn, others: ByColumn, kind: type) -> ByColumn:
            blanks: list[NDArray[Any]] = [np.zeros(len(self), kind), np.zeros(len(other), kind)]
            return {
                name: np.concatenate([ours.get(name, blanks[0]), others.get(name, blanks[1])])
                for name in {**ours, **others}
            }

        return replace(
            self,
            columns=columns,
            values=np.concatenate([self.in_columns(columns), other.in_columns(columns)], axis=1),
            labels=np.concatenate([self.labels, other.labels]),
            marks=np.concatenate([self.marks, other.marks]),
            origins=np.concatenate([self.origins, renumbered[other.origins]]),
            file_rows=np.concatenate([self.file_rows, other.file_rows]),
            sources=sources,
            unread=joined(self.unread, other.unread, object),
            corrected=joined(self.corrected, other.corrected, bool),
        )


class NewRows(NamedTuple):
    """Rows on their way into an experiment. Their labels are indexes into their own `classes`."""

    rows: SampleSet
    classes: tuple[SampleClass, ...]
    unticked: frozenset[str] = frozenset()  # the names of columns that are not features
    stray_classes: frozenset[str] = frozenset()  # the keys of classes that look like typing errors
