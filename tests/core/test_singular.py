"""A singular Sw, against numpy's pinv and scikit-learn."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.datasets import load_digits

from fisher_gui.core import validation
from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples
from fisher_gui.core.trials import Plan, Trials
from tests.present.problems import singular_classes
from tests.support import random_samples

FISHER = METHODS["fisher"]
seeds = st.integers(0, 10**6)


def samples_of(classes):
    labels = np.repeat(np.arange(len(classes), dtype=np.int8), list(map(len, classes)))
    return Samples(np.vstack(classes).T.astype(float).copy(), labels, len(classes))


def digits(*chosen):
    x, labels = load_digits(return_X_y=True)
    return samples_of([x[labels == label] for label in chosen])


@given(seeds)
def test_w_is_that_of_pinv(seed):
    classes = singular_classes(np.random.default_rng(seed), 2)
    within = sum(np.cov(points.T) * (len(points) - 1) for points in classes)
    expected = np.linalg.pinv(within, 1e-12) @ (classes[0].mean(axis=0) - classes[1].mean(axis=0))
    fisher = FISHER.train(samples_of(classes), Options())
    assert fisher.weights == pytest.approx(expected, abs=1e-7 * np.abs(expected).max())
    assert fisher.scatters.within_inverse.rank == np.linalg.matrix_rank(within, 1e-10)


@given(seeds, st.integers(-6, 6))
def test_a_repeated_column_changes_no_score_in_any_unit(seed, power):
    samples = random_samples(seed, dimension=3)
    values = np.vstack([samples.values * [[1], [1], [10.0**-power]], samples.values[0] * 10.0**power])
    expected = FISHER.train(samples, Options()).score(samples.values)
    assert FISHER.train(Samples(values, samples.labels), Options()).score(values) == pytest.approx(
        expected, abs=1e-7
    )


@pytest.mark.parametrize(
    ("key", "options"),
    [
        ("fisher", {"threshold": "prior"}),
        ("fisher", {"scheme": "pairs"}),
        ("bayes", {"covariance": "pooled"}),
        ("mse", {}),
    ],
)
@given(seeds, st.integers(2, 4))
def test_leave_one_out_is_what_refitting_gives(key, options, seed, count):
    samples = samples_of(singular_classes(np.random.default_rng(seed), count))
    assume(samples.counts[0] > 2)
    # One sample alone gives this column its spread.
    samples.values = np.vstack([samples.values, np.arange(len(samples)) == 1])
    method, options, rows = METHODS[key], Options(priors=None, **options), np.arange(len(samples))
    found = validation.leave_one_out(method, samples, options)
    refitted = (method.train(samples.take(np.delete(rows, row)), options) for row in rows)
    expected = np.hstack([each.discriminants(samples.values[:, [row]]) for row, each in enumerate(refitted)])
    assert found - found[0] == pytest.approx(expected - expected[0], rel=1e-5, abs=1e-7)


@pytest.mark.parametrize(("chosen", "errors"), [(range(10), [64, 81]), ((3, 8), [0, 4]), ((0, 1), [0, 0])])
def test_digits(chosen, errors):
    samples = digits(*chosen)
    fisher = FISHER.train(samples, Options())
    decided = (
        fisher.decide(samples.values),
        fisher.choose(validation.leave_one_out(FISHER, samples, Options())),
    )
    assert [np.count_nonzero(each != samples.labels) for each in decided] == errors
    folds = fisher.choose(validation.k_fold(FISHER, samples, Options(), 5, 1))
    assert np.mean(folds == samples.labels) > 0.94


@pytest.mark.parametrize("key", ["fisher", "bayes"])
def test_a_curve_passes_over_constant_columns(key):
    samples, options = digits(3, 5, 8).with_features(slice(1, 20)), Options(covariance="pooled")
    curve = Trials(samples, options, Plan(repeats=1), 0).by_features(METHODS[key])[0]
    each = [
        Trials(samples.with_features(slice(count)), options, Plan(repeats=1), 0) for count in range(1, 20)
    ]
    assert curve.tolist() == [trials.repeated(METHODS[key])[0, 0] for trials in each]


@pytest.mark.parametrize("key", ["fisher", "bayes"])
@pytest.mark.parametrize(
    ("classes", "code", "columns"),
    [
        ([[(0, 1), (2, 1), (5, 1)], [(1, 3), (4, 3), (9, 3)]], "separates_alone", [1]),
        ([[(0, 1), (1, 2), (2, 3)], [(1, 0), (2, 1), (3, 2)]], "zero_direction", [0, 1]),
        ([[(1, 1), (1, 1)], [(1, 1), (1, 1)]], "constant", [0, 1]),
    ],
)
def test_what_the_pseudo_inverse_would_throw_away_is_refused(key, classes, code, columns):
    with pytest.raises(ProblemError) as raised:
        METHODS[key].train(samples_of(classes), Options(covariance="pooled"))
    assert (raised.value.problem.code, raised.value.problem.arguments["columns"]) == (code, columns)
