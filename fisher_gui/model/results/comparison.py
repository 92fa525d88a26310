"""The comparison table: the same data under several settings."""

from itertools import product
from typing import NamedTuple
from weakref import WeakKeyDictionary

from fisher_gui.core.classifiers.densities import COVARIANCE
from fisher_gui.core.metrics import Confusion
from fisher_gui.core.options import PRIORS, two_priors
from fisher_gui.core.problems import Problem
from fisher_gui.core.progress import steps
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.analysis import evaluate
from fisher_gui.model.settings import Settings

SWEPT_PRIORS = (0.5, 0.75, 0.9)
MAX_SWEPT_ALONE = 10


class ComparisonRow(NamedTuple):
    name: str
    settings: Settings
    confusions: dict[tuple[int, str, str], Confusion]  # by set index, kind of evaluation and method
    problems: list[Problem]


def usual_sweep(settings: Settings) -> list[Settings]:
    """Return the settings that a lab usually compares, for the ticked classifiers.

    They are the features together and each alone × the usual priors × the covariances.
    """
    alone = [(name,) for name in settings.features[:MAX_SWEPT_ALONE]]
    priors = list(map(two_priors, SWEPT_PRIORS)) if len(settings.classes) == 2 else [(), None]
    if not settings.uses_priors:
        priors = [settings.options[PRIORS]]
    covariances = COVARIANCE.choices if settings.uses_covariance else [settings.options[COVARIANCE]]
    return [
        settings.changed(features=features, priors=prior, covariance=covariance, rule=())
        for features, prior, covariance in product(
            dict.fromkeys([settings.features, *alone]), priors, covariances
        )
        # With one feature, `independent` is `full`.
        if len(features) > 1 or covariance != "independent" or not settings.uses_covariance
    ]


# The table, its export and the report may all ask about one experiment.
_compared: WeakKeyDictionary[Experiment, list[ComparisonRow]] = WeakKeyDictionary()


def compare(experiment: Experiment) -> list[ComparisonRow]:
    if experiment in _compared:
        return _compared[experiment]
    rows = []
    for settings, name in steps(experiment.pinned):
        analysis = evaluate(experiment.under(settings))
        confusions = {
            (evaluation.set_index, evaluation.kind, method): outcome.confusion
            for evaluation in analysis.evaluations
            for method, outcome in evaluation.outcomes.items()
        }
        rows.append(ComparisonRow(name, settings, confusions, analysis.problems))
    _compared[experiment] = rows
    return rows
