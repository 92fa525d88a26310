"""The trials on an experiment's training set, for each of its classifiers."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.core.progress import steps
from fisher_gui.core.trials import Plan, Trials
from fisher_gui.model.classes import SampleClass
from fisher_gui.model.experiment import FEATURES, REPEATS, SIZE, Experiment
from fisher_gui.model.results.analysis import require_ticks, with_names
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.model.settings import Settings
from fisher_gui.model.usable import UsableRows


class Series(NamedTuple):
    accuracies: Floats  # a row for each split and a column for each x; NaN where it can't be trained

    @property
    def means(self) -> list[float | None]:
        return _known(self.accuracies.mean(axis=0))

    @property
    def deviations(self) -> list[float | None]:
        if len(self.accuracies) < 2:
            return [None] * self.accuracies.shape[1]
        return _known(self.accuracies.std(axis=0, ddof=1))

    @property
    def variances(self) -> list[float | None]:
        return [None if deviation is None else deviation**2 for deviation in self.deviations]


def _known(values: Floats) -> list[float | None]:
    return [None if np.isnan(value) else value for value in values.tolist()]


class TrialResult(NamedTuple):
    kind: str
    x: list[int]  # the numbers of features or of training samples
    series: dict[str, Series]
    problems: list[Problem]


def run_trials(experiment: Experiment, kind: str) -> TrialResult:
    return _run(experiment.training, experiment.classes, experiment.settings, experiment.plan, kind)


# The figure, its table and the report all ask for the same one.
@lru_cache(maxsize=12)
def _run(
    training: SampleSet, classes: tuple[SampleClass, ...], settings: Settings, plan: Plan, kind: str
) -> TrialResult:
    experiment = Experiment((training,), classes, settings)
    try:
        require_ticks(experiment)
        samples = UsableRows.of(experiment, training).samples
        dimension = samples.scatters.dimension
    except ProblemError as error:
        return TrialResult(kind, [], {}, [with_names(experiment, error.problem)])
    trials = Trials(samples, settings.options, plan, settings.seed, settings.class_limit)
    run, x = {
        REPEATS: (trials.repeated, [dimension]),
        FEATURES: (trials.by_features, list(range(1, dimension + 1))),
        SIZE: (trials.by_size, list(trials.sizes().values())),
    }[kind]
    result = TrialResult(kind, x, {}, [])
    for key in steps([key for key in settings.classifiers if METHODS[key].learns]):
        try:
            result.series[key] = Series(run(METHODS[key]))
            if None in result.series[key].means:
                raise ProblemError("curve_gap")
        except ProblemError as error:
            result.problems.append(with_names(experiment, error.problem, method=key))
    return result
