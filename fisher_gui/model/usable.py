"""Which rows of a set can be used with the chosen features, and why the others are set aside."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from fisher_gui.core.arrays import Flags, Floats, Integers
from fisher_gui.core.problems import Problem
from fisher_gui.core.samples import Samples
from fisher_gui.model.sample_set import BODY_COLUMNS, LABEL, Column, Mark, SampleSet

# Wide on purpose: only what no student or teacher could measure. Unusual people stay in.
POSSIBLE = dict(zip(BODY_COLUMNS, ((80, 260), (10, 350)), strict=True))
POSSIBLE_BMI = (8, 100)


class Reason(IntEnum):
    USED = 0
    EXCLUDED = Mark.EXCLUDED
    RAGGED = Mark.RAGGED
    SUMMARY = Mark.SUMMARY
    COMMENT = Mark.COMMENT
    IMPOSSIBLE = 101
    MISSING = 102
    UNLABELLED = 103


def impossible(features: Sequence[Column], values: Floats) -> Flags:
    """Which of the samples (d, n) no person could be."""
    body = {column: row for column, row in zip(features, values, strict=True) if column in POSSIBLE}
    found = np.zeros(values.shape[1], dtype=bool)
    for column, row in body.items():
        low, high = POSSIBLE[column]
        found |= (row < low) | (row > high)
    if len(body) == 2:
        height, weight = (body[column] for column in BODY_COLUMNS)
        area = height * height / 10_000
        found |= (weight < POSSIBLE_BMI[0] * area) | (weight > POSSIBLE_BMI[1] * area)
    return found


def doubt_about(features: Sequence[Column], person: Sequence[float]) -> Problem | None:
    """A hint for one typed person who can't be real."""
    for column, value in zip(features, person, strict=True):
        if column == BODY_COLUMNS[0] and 1 < value < 2.6 and value != 2:
            return Problem("height_in_metres", {"value": round(value * 100, 6)})
        if column in POSSIBLE and not POSSIBLE[column][0] <= value <= POSSIBLE[column][1]:
            low, high = POSSIBLE[column]
            return Problem(
                "out_of_range", {"column": column.name, "low": low, "high": high, "unit": column.unit}
            )
    if impossible(features, np.array(person, dtype=float)[:, None])[0]:
        return Problem("impossible_build")
    return None


class UsableRows:
    """A set seen through the chosen features."""

    def __init__(self, sample_set: SampleSet, features: Sequence[Column], need_labels: bool = True) -> None:
        self.sample_set = sample_set
        self.features = features
        self.values = sample_set.in_columns(features)
        marks = sample_set.marks
        self.reasons = np.zeros(len(sample_set), dtype=np.int8)
        self.reasons[impossible(features, self.values) & (marks != Mark.KEPT)] = Reason.IMPOSSIBLE
        self.reasons[np.isnan(self.values).any(axis=0)] = Reason.MISSING
        if need_labels:
            self.reasons[sample_set.labels == 0] = Reason.UNLABELLED
        np.copyto(self.reasons, marks, where=marks > Mark.KEPT, casting="unsafe")
        self.rows: Integers = (self.reasons == Reason.USED).nonzero()[0]
        everyone = Samples(self.values, sample_set.labels == 1)
        self.samples = everyone if len(self.rows) == len(sample_set) else everyone.take(self.rows)

    @property
    def set_aside(self) -> Integers:
        return self.reasons.nonzero()[0]

    def problem(self, row: int) -> Problem:
        """Why a row is set aside, with its file and its row there."""
        reason = Reason(int(self.reasons[row]))
        arguments: dict[str, object] = {}
        code = f"row_{reason.name.lower()}"
        if reason in (Reason.MISSING, Reason.UNLABELLED):
            name = LABEL
            if reason == Reason.MISSING:
                name = arguments["column"] = self.features[int(np.isnan(self.values[:, row]).argmax())].name
            if text := self.sample_set.unread_text(row, name):
                code, arguments["text"] = ("row_bad_value" if name else "row_bad_label"), text
        elif reason == Reason.IMPOSSIBLE:
            pairs = zip(self.features, self.values[:, row], strict=True)
            arguments["values"] = [
                f"{value:g} {column.unit}" for column, value in pairs if column in POSSIBLE
            ]
        return Problem(code, {**arguments, **self.sample_set.place_of(row)})
