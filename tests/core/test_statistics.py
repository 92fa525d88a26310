"""The tests and tables, against SciPy and plain determinants."""

import numpy as np
import pytest
import scipy.linalg
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from fisher_gui.core import statistics
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples
from fisher_gui.core.stepwise import stepwise
from fisher_gui.core.tails import chi_square_tail, f_tail
from tests.support import random_samples

seeds = st.integers(0, 10**6)


def parts_of(samples):
    return [samples.values_of(label).T for label in range(samples.class_count)]


def scatter(points):
    return np.atleast_2d(np.cov(points.T)) * (len(points) - 1)


def wilks(samples, features):
    if not features:
        return 1.0
    within = sum(scatter(part[:, features]) for part in parts_of(samples))
    return np.linalg.det(within) / np.linalg.det(scatter(samples.values[features].T))


@settings(max_examples=100)
@given(seeds, st.integers(1, 6), st.integers(2, 5), st.integers(70, 200))
def test_every_table_agrees_with_scipy(seed, d, k, n):
    samples = random_samples(seed, n, d, k)
    scatters, parts, x = samples.scatters, parts_of(samples), samples.values.T
    anova = stats.f_oneway(*parts)
    expected = [[wilks(samples, [at]), anova.statistic[at], anova.pvalue[at]] for at in range(d)]
    assert np.array(statistics.feature_tests(scatters)) == pytest.approx(np.array(expected), rel=1e-7, abs=0)

    pooled, sizes = sum(map(scatter, parts)) / (n - k), np.array(samples.counts) - 1
    m = (n - k) * np.log(np.linalg.det(pooled)) - sizes @ [
        np.log(np.linalg.det(scatter(part) / (len(part) - 1))) for part in parts
    ]
    chi = m * (1 - ((1 / sizes).sum() - 1 / (n - k)) * (2 * d * d + 3 * d - 1) / (6 * (d + 1) * (k - 1)))
    degrees = d * (d + 1) * (k - 1) / 2
    assert statistics.box_m(scatters) == pytest.approx(
        (m, chi, degrees, stats.chi2.sf(chi, degrees)), rel=1e-6
    )
    # With one feature, M is the numerator of Bartlett's statistic.
    assert d > 1 or m / (2 - chi / m) == pytest.approx(stats.bartlett(*parts).statistic[0])

    values, vectors = scipy.linalg.eigh(scatter(x) / (n - k) - pooled, pooled)
    values, vectors = values[::-1][: min(d, k - 1)], vectors[:, ::-1][:, : min(d, k - 1)]
    vectors = vectors * np.sign((parts[0].mean(axis=0) - x.mean(axis=0)) @ vectors)
    found, scores = statistics.canonical_functions(scatters), (x - x.mean(axis=0)) @ vectors
    assert x @ found.coefficients.T + found.constants == pytest.approx(scores, abs=1e-6)
    centroids = np.array([scores[samples.labels == label].mean(axis=0) for label in range(k)])
    assert pytest.approx(centroids, abs=1e-6) == found.centroids.T
    assert found.correlations == pytest.approx(
        np.corrcoef(scores.T, centroids[samples.labels].T).diagonal(len(values))
    )
    assert found.standardised == pytest.approx(vectors.T * np.sqrt(np.diag(pooled)), abs=1e-6)
    residuals = x - scatters.means[samples.labels]
    assert found.structure == pytest.approx(
        np.corrcoef((residuals @ vectors).T, residuals.T)[: len(values), len(values) :], abs=1e-6
    )

    tests = statistics.wilks_tests(scatters)
    assert tests[0].value == pytest.approx(wilks(samples, list(range(d))))
    for j, test in enumerate(tests, 1):
        value, degrees = np.prod(1 / (1 + values[j - 1 :])), (d - j + 1) * (k - j)
        chi = -(n - 1 - (d + k) / 2) * np.log(value)
        assert test == pytest.approx((value, chi, degrees, stats.chi2.sf(chi, degrees)), rel=1e-5)

    functions = statistics.classification_functions(scatters, Options(priors=None))
    logs = np.array(
        [
            stats.multivariate_normal(part.mean(axis=0), pooled).logpdf(x) + np.log(len(part) / n)
            for part in parts
        ]
    )
    shared = stats.multivariate_normal(np.zeros(d), pooled).logpdf(x)
    assert functions[:, :-1] @ x.T + functions[:, -1:] == pytest.approx(logs - shared, abs=1e-6)


@pytest.mark.parametrize("within", [1, 30, 2000, 10**6])
@pytest.mark.parametrize("between", [1, 2, 19])
def test_tails_agree_with_scipy_far_out(between, within):
    for f in (0, 1e-9, 0.5, 1, 5, 20, 60, 75, 300, 1400, 1e7, 1e40):
        assert f_tail(f, between, within) == pytest.approx(
            stats.f.sf(f, between, within), rel=1e-6, abs=1e-290
        )
        assert chi_square_tail(f * within, within) == pytest.approx(
            stats.chi2.sf(f * within, within), rel=1e-6, abs=1e-290
        )


def test_a_repeated_or_constant_column_changes_no_test():
    samples = random_samples(1, 90, 3, 3)
    values = np.vstack([samples.values, samples.values[:2].sum(axis=0), np.full(90, 0.1)])
    scatters = Samples(values, samples.labels, 3).scatters
    assert np.array(statistics.wilks_tests(scatters)) == pytest.approx(
        np.array(statistics.wilks_tests(samples.scatters))
    )
    assert np.isnan(statistics.feature_tests(scatters)[4]).all()
    assert np.isnan(statistics.canonical_functions(scatters).structure[:, 4]).all()
    with pytest.raises(ProblemError, match="wilks_is_zero"):
        statistics.wilks_tests(random_samples(1, 9, 12).scatters)


@settings(max_examples=100)
@given(seeds, st.integers(2, 9), st.integers(2, 4))
def test_stepwise_is_the_loop_over_determinants(seed, d, k):
    samples = random_samples(seed, 60, d, k)
    # A noisy sum enters early, and leaves once its parts are in.
    noise = np.random.default_rng(seed).normal(size=60)
    values = np.vstack([samples.values, samples.values[0] + samples.values[1] + 0.3 * noise])
    samples, chosen, expected = Samples(values, samples.labels, k), [], []

    def partial_f(feature):
        others = [other for other in chosen if other != feature]
        return (
            (wilks(samples, others) / wilks(samples, [*others, feature]) - 1)
            * (60 - k - len(others))
            / (k - 1)
        )

    while True:
        worst = min(chosen, key=partial_f, default=None)
        best = max(set(range(d + 1)) - set(chosen), key=partial_f, default=None)
        if worst is not None and partial_f(worst) < 2.71:
            chosen.remove(worst)
            expected.append((worst, False, partial_f(worst), wilks(samples, chosen)))
        elif best is not None and partial_f(best) >= 3.84:
            chosen.append(best)
            expected.append((best, True, partial_f(best), wilks(samples, chosen)))
        else:
            break
    if expected:
        assert np.array(stepwise(samples.scatters)) == pytest.approx(np.array(expected))
    else:
        with pytest.raises(ProblemError, match="nothing_entered"):
            stepwise(samples.scatters)
