"""The tests and coefficients of discriminant analysis, as multivariate statistics teaches it."""

import math
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.densities import estimate_densities
from fisher_gui.core.classifiers.fisher import directions
from fisher_gui.core.options import Options, prior_shares
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.scatter import ClassScatters, constant_columns
from fisher_gui.core.tails import chi_square_tail, f_tail


class FeatureTest(NamedTuple):
    """One-way analysis of variance. All are NaN for a feature that is constant within the classes."""

    wilks: float
    f: float
    p: float


class ChiSquareTest(NamedTuple):
    value: float  # Box's M, or Wilks's Λ
    chi_square: float
    degrees: int
    p: float

    @classmethod
    def of(cls, value: float, chi_square: float, degrees: int) -> "ChiSquareTest":
        return cls(value, chi_square, degrees, chi_square_tail(chi_square, degrees))


class Canonical(NamedTuple):
    """The canonical discriminant functions vᵀx + constant. Each array has a row for each function."""

    eigenvalues: Floats
    coefficients: Floats  # (functions, d)
    constants: Floats
    standardised: Floats  # (functions, d)
    structure: Floats  # (functions, d); NaN for a constant feature
    centroids: Floats  # (functions, K)

    @property
    def correlations(self) -> Floats:
        return np.sqrt(self.eigenvalues / (1 + self.eigenvalues))


def degrees_of_freedom(scatters: ClassScatters) -> tuple[int, int]:
    """Return those between the classes and within them."""
    return len(scatters) - 1, scatters.within.size - len(scatters)


def feature_tests(scatters: ClassScatters) -> list[FeatureTest]:
    between_degrees, within_degrees = degrees_of_freedom(scatters)
    between = (scatters.counts @ (scatters.means - scatters.total.mean) ** 2).tolist()
    within, constant = scatters.within.matrix.diagonal().tolist(), constant_columns(scatters.within)
    tests = []
    for feature in range(scatters.dimension):
        if feature in constant:
            tests.append(FeatureTest(math.nan, math.nan, math.nan))
        else:
            ratio = between[feature] / within[feature]
            f = ratio * within_degrees / between_degrees
            tests.append(FeatureTest(1 / (1 + ratio), f, f_tail(f, between_degrees, within_degrees)))
    return tests


def box_m(scatters: ClassScatters) -> ChiSquareTest:
    """Return the test that all classes have one covariance. Raises if some class's is singular."""
    separate = [density.log_determinant for density in estimate_densities(scatters, Options())]
    pooled = estimate_densities(scatters, Options(covariance="pooled"))[0].log_determinant
    degrees, count = np.array(scatters.counts) - 1, scatters.dimension
    # M = (N − K) ln|S| − Σ (Nᵢ − 1) ln|Σᵢ|
    m = max(float(degrees @ np.subtract(pooled, separate)), 0.0)
    shape = (2 * count**2 + 3 * count - 1) / (6 * (count + 1) * (len(scatters) - 1))
    correction = shape * float((1 / degrees).sum() - 1 / degrees.sum())
    return ChiSquareTest.of(m, m * (1 - correction), (len(scatters) - 1) * count * (count + 1) // 2)


def canonical_functions(scatters: ClassScatters) -> Canonical:
    found = directions(scatters)
    if not found.eigenvalues.any():
        raise ProblemError("equal_means")
    vectors, mean = found.vectors, scatters.total.mean
    covariance = scatters.within.matrix / degrees_of_freedom(scatters)[1]
    deviations = np.sqrt(covariance.diagonal())
    standardised = vectors * deviations
    deviations[constant_columns(scatters.within)] = np.nan
    # A function's own variance within the classes is 1.
    structure = vectors @ covariance / deviations
    centroids = vectors @ (scatters.means - mean).T
    return Canonical(found.eigenvalues, vectors, -vectors @ mean, standardised, structure, centroids)


def wilks_tests(scatters: ClassScatters) -> list[ChiSquareTest]:
    """Return the test of the functions from the first on, from the second on, and so forth."""
    eigenvalues = canonical_functions(scatters).eigenvalues
    if scatters.differ_where_none_varies:
        raise ProblemError("wilks_is_zero")
    # A feature that repeats others adds no degree of freedom.
    rank, classes = scatters.within_inverse.rank, len(scatters)
    factor, tests = scatters.within.size - 1 - (rank + classes) / 2, []
    for first in range(len(eigenvalues)):
        logarithm = float(np.log1p(eigenvalues[first:]).sum())
        degrees = (rank - first) * (classes - 1 - first)
        tests.append(ChiSquareTest.of(math.exp(-logarithm), factor * logarithm, degrees))
    return tests


def classification_functions(scatters: ClassScatters, options: Options) -> Floats:
    """Return each class's S⁻¹Mᵢ, and then −½MᵢᵀS⁻¹Mᵢ + ln Pᵢ: (K, d + 1)."""
    whitener = scatters.within_inverse.whitener * math.sqrt(degrees_of_freedom(scatters)[1])
    whitened = scatters.means @ whitener.T
    constants = np.log(prior_shares(options, scatters.counts)) - np.vecdot(whitened, whitened) / 2
    return np.column_stack([whitened @ whitener, constants])
