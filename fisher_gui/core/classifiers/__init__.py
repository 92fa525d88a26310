"""The table of classifiers. Settings, results, figures, the CLI and the tests all iterate over it."""

from typing import Any

from fisher_gui.core.classifiers import (
    bayes,
    fisher,
    karhunen_loeve,
    least_squares,
    mahalanobis,
    nearest_mean,
    nearest_neighbours,
    parzen,
    perceptron,
    typed,
)
from fisher_gui.core.options import LOSSES, PRIORS, Option

_IN_ORDER = (
    fisher.METHOD,
    bayes.METHOD,
    parzen.METHOD,
    nearest_neighbours.METHOD,
    karhunen_loeve.METHOD,
    nearest_mean.METHOD,
    mahalanobis.METHOD,
    perceptron.METHOD,
    least_squares.MSE,
    least_squares.HO_KASHYAP,
    typed.METHOD,
)
METHODS = {method.key: method for method in _IN_ORDER}
TICKABLE_METHODS = tuple(method.key for method in _IN_ORDER if method.learns)
USUAL_METHODS = (fisher.METHOD.key, bayes.METHOD.key)
OPTIONS: dict[str, Option[Any]] = {
    PRIORS.key: PRIORS,
    LOSSES.key: LOSSES,
    **{option.key: option for method in _IN_ORDER for option in method.options},
}
