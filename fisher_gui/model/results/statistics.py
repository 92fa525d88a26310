"""A training set's tests and tables. One that can't be computed is the problem that says why."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from fisher_gui.core import statistics
from fisher_gui.core.arrays import Floats
from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.core.scatter import ClassScatters
from fisher_gui.model.results.analysis import Analysis, require_ticks, with_names

T = TypeVar("T")


class Statistics(NamedTuple):
    features: list[statistics.FeatureTest] | Problem
    box_m: statistics.ChiSquareTest | Problem
    canonical: statistics.Canonical | Problem
    wilks: list[statistics.ChiSquareTest] | Problem
    functions: Floats | Problem


def statistics_of(analysis: Analysis) -> Statistics:
    experiment = analysis.experiment

    def attempt(compute: Callable[[ClassScatters], T]) -> T | Problem:
        try:
            require_ticks(experiment)
            return compute(analysis.training.scatters)
        except ProblemError as error:
            return with_names(experiment, error.problem)

    return Statistics(
        attempt(statistics.feature_tests),
        attempt(statistics.box_m),
        attempt(statistics.canonical_functions),
        attempt(statistics.wilks_tests),
        attempt(partial(statistics.classification_functions, options=experiment.settings.options)),
    )
