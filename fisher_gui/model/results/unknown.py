"""The samples to classify, as one list: every set's rows of unknown class, and then the recorded ones."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.usable import UsableRows

MAX_LISTED_UNKNOWN = 1000  # on the screen, in a figure and in a report


class Unknown(NamedTuple):
    set_index: int | None  # None for a recorded sample
    row: int  # in its set, or among the recorded samples
    name: str  # as its file calls it


class UnknownSamples:
    def __init__(self, experiment: Experiment, sets: Sequence[UsableRows]) -> None:
        self._sets, features = sets, experiment.settings.features
        recorded = {row: dict(sample) for row, sample in enumerate(experiment.recorded)}
        self._recorded_rows = [row for row, known in recorded.items() if known.keys() >= set(features)]
        typed = [[recorded[row][name] for row in self._recorded_rows] for name in features]
        parts = [usable.values[:, usable.to_classify] for usable in sets]
        self.values: Floats = np.hstack(
            [*parts, np.reshape(typed, (len(features), len(self._recorded_rows)))]
        )

    def __len__(self) -> int:
        return int(self.values.shape[1])

    def __iter__(self) -> Iterator[Unknown]:
        for index, usable in enumerate(self._sets):
            for row in usable.to_classify.tolist():
                yield Unknown(index, row, usable.sample_set.name_of(row))
        for row in self._recorded_rows:
            yield Unknown(None, row, "")
