"""Which rows of a set are used with the ticked features and classes, and why the others are not."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property

import numpy as np

from fisher_gui.columns import Column
from fisher_gui.core.arrays import Flags, Integers
from fisher_gui.core.problems import Problem
from fisher_gui.core.samples import Samples
from fisher_gui.model.classes import NO_CLASS
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.sample_set import LABEL, Mark, SampleSet
from fisher_gui.people.measures import BODY_COLUMNS, impossible


class Reason(IntEnum):
    """Above 0, the row is set aside. Below, nothing is wrong with it, but it is not trained or tested on."""

    TO_CLASSIFY = -3
    BEYOND_LIMIT = -2
    UNTICKED = -1
    USED = 0
    EXCLUDED = Mark.EXCLUDED
    RAGGED = Mark.RAGGED
    SUMMARY = Mark.SUMMARY
    COMMENT = Mark.COMMENT
    IMPOSSIBLE = 101
    MISSING = 102
    BAD_LABEL = 103


class UsableRows:
    """A set seen through some features and `classes`: its labels in order, or None to ignore them."""

    def __init__(
        self,
        sample_set: SampleSet,
        features: Sequence[Column],
        classes: Sequence[int] | None,
        limit: int = 0,
        of_people: bool = True,
    ) -> None:
        self.sample_set = sample_set
        self.features = features
        self.values = sample_set.in_columns(features)
        self.labels = _renumbered(sample_set.labels, classes or ())
        marks = sample_set.marks
        self.reasons = np.zeros(len(sample_set), dtype=np.int8)
        if of_people:
            self.reasons[impossible(features, self.values) & (marks != Mark.KEPT)] = Reason.IMPOSSIBLE
        self.reasons[np.isnan(self.values).any(axis=0)] = Reason.MISSING
        if classes is not None:
            has_no_class = sample_set.labels == NO_CLASS
            self.reasons[(self.labels == NO_CLASS) & ~has_no_class] = Reason.UNTICKED
            self.reasons[has_no_class & (self.reasons == Reason.USED)] = Reason.TO_CLASSIFY
            if LABEL in sample_set.unread:
                self.reasons[has_no_class & (sample_set.unread[LABEL] != 0)] = Reason.BAD_LABEL
        np.copyto(self.reasons, marks, where=marks > Mark.KEPT, casting="unsafe")
        if classes and limit:
            for label in range(len(classes)):
                members = ((self.labels == label) & (self.reasons == Reason.USED)).nonzero()[0]
                self.reasons[members[limit:]] = Reason.BEYOND_LIMIT
        self.rows: Integers = (self.reasons == Reason.USED).nonzero()[0]
        everyone = Samples(self.values, self.labels, len(classes or ()))
        self.samples = everyone if len(self.rows) == len(sample_set) else everyone.take(self.rows)

    @classmethod
    def of(cls, experiment: Experiment, sample_set: SampleSet, limit: int = 0) -> "UsableRows":
        labels = {known.key: at for at, known in enumerate(experiment.classes)}
        ticked = [labels.get(key, NO_CLASS) for key in experiment.settings.classes]
        return cls(sample_set, experiment.features, ticked, limit, experiment.is_about_people)

    @property
    def is_aside(self) -> Flags:
        return self.reasons > Reason.USED

    @property
    def set_aside(self) -> Integers:
        return self.is_aside.nonzero()[0]

    @cached_property
    def rest_rows(self) -> Integers:
        """The rows that only the limit on each class leaves out."""
        return np.flatnonzero(self.reasons == Reason.BEYOND_LIMIT)

    @cached_property
    def rest(self) -> Samples:
        return Samples(self.values, self.labels, self.samples.class_count).take(self.rest_rows)

    @cached_property
    def to_classify(self) -> Integers:
        """The rows of unknown class that have every feature."""
        return np.flatnonzero(self.reasons == Reason.TO_CLASSIFY)

    def problem(self, row: int) -> Problem:
        """Return why a row is not used, with its file and its row there."""
        reason = Reason(int(self.reasons[row]))
        arguments: dict[str, object] = {}
        code = "row_unlabelled" if reason == Reason.TO_CLASSIFY else f"row_{reason.name.lower()}"
        if reason in (Reason.MISSING, Reason.BAD_LABEL):
            name = LABEL
            if reason == Reason.MISSING:
                name = arguments["column"] = self.features[int(np.isnan(self.values[:, row]).argmax())].name
            if text := self.sample_set.unread_text(row, name):
                code, arguments["text"] = ("row_bad_value" if name else "row_bad_label"), text
        elif reason == Reason.IMPOSSIBLE:
            pairs = zip(self.features, self.values[:, row], strict=True)
            arguments["values"] = [
                f"{value:g} {column.unit}" for column, value in pairs if column in BODY_COLUMNS
            ]
        return Problem(code, {**arguments, **self.sample_set.place_of(row)})


def _renumbered(labels: Integers, classes: Sequence[int]) -> Integers:
    """Return each label's place in `classes`, or NO_CLASS."""
    if list(classes) == list(range(int(labels.max(initial=NO_CLASS)) + 1)):
        return labels
    places = np.full(256, NO_CLASS, np.int8)
    places[list(classes)] = range(len(classes))
    places[NO_CLASS] = NO_CLASS
    return places[labels]
