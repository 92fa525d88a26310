"""A classifier's rule, written out in the features' names."""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.densities import QuadraticRule
from fisher_gui.core.classifiers.linear import LinearRule
from fisher_gui.i18n import _
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.thresholds import digits_for
from fisher_gui.present.wording import names
from fisher_gui.present.wording.numbers import exact, product, signed_sum, significant

MAX_WRITTEN_FEATURES = 6  # past this, a rule is a table
MAX_QUADRATIC_FEATURES = 3


def written_rule(rule: LinearRule, factors: Sequence[str], show: Callable[[float], str]) -> str:
    if len(factors) > MAX_WRITTEN_FEATURES:
        return f"G(x) = {signed_sum([('wᵀx', ''), (show(-rule.threshold), '')])}"
    terms = zip(map(show, (*rule.weights, -rule.threshold)), (*factors, ""), strict=True)
    return f"G(x) = {signed_sum(terms)}"


def substituted(rule: LinearRule, sample: Sequence[float], digits: int) -> str:
    values = np.array(sample, dtype=float)[:, None]
    digits = max(digits, digits_for(rule, values))
    factors = [exact(value) if value >= 0 else f"({exact(value)})" for value in sample]
    score = float(rule.score(values)[0])
    formula = written_rule(rule, factors, lambda value: significant(value, digits))
    text = f"{formula} = {significant(score, 3)}"
    if not score:
        return text
    return f"{text} > 0" if score > 0 else f"{text} < 0"


def _in_a_sentence(experiment: Experiment) -> list[str]:
    return [names.spaced(name).rstrip() for name in names.class_names(experiment)]


def decision(experiment: Experiment, function: str) -> str:
    first, second = _in_a_sentence(experiment)
    return _("{function} > 0 判为{first}，否则判为{second}").format(
        function=function, first=first, second=second
    )


def linear_in_words(experiment: Experiment, rule: LinearRule) -> str:
    """Return the rule as a sentence. With one feature it is like 身高 > 168.4 cm 判为男."""
    if len(rule.weights) > 1 or not rule.weights[0]:
        return decision(experiment, "G(x)")
    return _ranges_in_words(experiment, [rule.threshold / rule.weights[0]], first_above=rule.weights[0] > 0)


def _ranges_in_words(experiment: Experiment, cuts: Sequence[float], first_above: bool) -> str:
    """Return a sentence that says which range of the one feature goes to which class.

    Class 1 lies above the last cut if `first_above`, and the classes take turns at each cut.
    """
    (feature,), (first, second) = experiment.features, _in_a_sentence(experiment)
    name = names.feature_name(feature.name)
    low, high = (f"{significant(cut, 4)} {feature.unit}".strip() for cut in (cuts[0], cuts[-1]))
    if len(cuts) == 1:
        condition = f"{name} {'>' if first_above else '<'} {low}"
    elif first_above:
        condition = _("{name} < {low} 或 {name} > {high}").format(name=name, low=low, high=high)
    else:
        condition = f"{low} < {name} < {high}"
    return _("{condition} 判为{first}，否则判为{second}").format(
        condition=condition, first=first, second=second
    )


def quadratic_terms(experiment: Experiment, rule: QuadraticRule) -> list[tuple[float, str]]:
    """Return two classes' g(x) multiplied out, if it is short: each coefficient, and what it multiplies."""
    factors = names.factor_names(experiment)
    if len(factors) > MAX_WRITTEN_FEATURES:
        return []
    square, linear, constant = rule.polynomial()
    if len(factors) > MAX_QUADRATIC_FEATURES and square.any():
        return []
    return polynomial_terms(factors, square, linear, constant)


def polynomial_terms(
    factors: Sequence[str], square: Floats, linear: Floats, constant: float
) -> list[tuple[float, str]]:
    """Return each coefficient of xᵀAx + bᵀx + c, and what it multiplies. Squares that are 0 are left out."""
    terms = []
    for row, column in combinations_with_replacement(range(len(factors)), 2):
        if square[row, column] and row == column:
            terms.append((square[row, row], f"{factors[row]}²"))
        elif square[row, column]:
            terms.append((2 * square[row, column], product(factors[row], factors[column])))
    return [*terms, *zip(linear, factors, strict=True), (constant, "")]


def quadratic_in_words(experiment: Experiment, rule: QuadraticRule) -> str:
    if len(experiment.features) == 1:
        square, linear, constant = rule.polynomial()
        coefficients = np.trim_zeros(np.array([square[0, 0], linear[0], constant]), "f")
        cuts = np.roots(coefficients)
        if len(cuts) and np.isreal(cuts).all():
            return _ranges_in_words(
                experiment, sorted(np.real(cuts).tolist()), first_above=coefficients[0] > 0
            )
    return decision(experiment, "g(x)")
