"""The perceptron, minimum squared error and Ho-Kashyap, against plain loops and other libraries."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from fisher_gui.core.classifiers.perceptron import MAX_KEPT_UPDATES, train_in_step
from fisher_gui.core.options import Options
from fisher_gui.core.samples import Samples
from tests.core.test_classifiers import train
from tests.support import random_samples

seeds = st.integers(0, 10**6)
XOR = Samples(np.array([[0.0, 1, 0, 1], [0, 1, 1, 0]]), np.array([0, 0, 1, 1]))


def signed_rows(samples):
    return np.array([[*x, 1] for x in samples.values.T]) * np.where(samples.labels == 0, 1, -1)[:, None]


def pulled_apart(seed, count, gap):
    samples = random_samples(seed, count)
    return Samples(np.round(4 * (samples.values - gap * samples.labels)), samples.labels)


@settings(max_examples=20)
@given(seeds, st.sampled_from(["single", "batch"]), st.sampled_from([0, 6]))
def test_the_perceptron_is_the_textbooks_loop(seed, mode, gap):
    samples = pulled_apart(seed, 90 if gap else 12, gap)
    rows, a, history, ends = signed_rows(samples), np.array([1.0, -1, 2]), [], []
    while len(ends) < 1000 and (rows @ a <= 0).any():
        for y in rows if mode == "single" else [rows[rows @ a <= 0].sum(axis=0)]:
            if mode == "batch" or a @ y <= 0:
                history.append(a := a + 0.5 * y)
        ends.append(a)
    found = train(
        "perceptron", samples, perceptron_mode=mode, perceptron_start=(1, -1, 2), perceptron_step=0.5
    )
    assert found.vector == pytest.approx(min(ends or [a], key=lambda end: (rows @ end <= 0).sum()))
    assert (found.update_count, found.converged) == (len(history), (rows @ a > 0).all())
    assert np.array_equal([each.vector for each in found.updates], history[:MAX_KEPT_UPDATES])


@settings(max_examples=20)
@given(seeds, st.integers(2, 4), st.sampled_from([1, 4]))
def test_the_perceptron_for_many_classes_is_the_textbooks_loop(seed, classes, gap):
    samples = random_samples(seed, 14 if gap == 1 else 90, 2, classes)
    samples = Samples(
        np.round(samples.values + 3 * gap * samples.labels * [[1], [-1]]), samples.labels, classes
    )
    rows, a, history, ends = np.array([[*x, 1] for x in samples.values.T]), np.zeros((classes, 3)), [], []

    def rivals(a, y, label):
        return [other for other in range(classes) if other != label and a[other] @ y >= a[label] @ y]

    while len(ends) < 1000 and (not ends or ends[-1][0]):
        for y, label in zip(rows, samples.labels, strict=True):
            if losers := rivals(a, y, label):
                a = a.copy()
                a[losers] -= 2 * y
                a[label] += 2 * y
                history.append(a)
        ends.append((sum(bool(rivals(a, *sample)) for sample in zip(rows, samples.labels, strict=True)), a))
    found = train("perceptron", samples, perceptron_mode="machine", perceptron_step=2)
    assert np.array_equal(found.vectors, min(ends, key=lambda end: end[0])[1])
    assert (found.update_count, found.converged) == (len(history), not ends[-1][0])
    assert np.array_equal([each.vector for each in found.updates], history[:MAX_KEPT_UPDATES])
    assert np.array_equal(found.discriminants(samples.values), found.vectors @ rows.T)


@settings(max_examples=12)
@given(seeds, st.sampled_from(["single", "batch"]), st.integers(2, 3), st.sampled_from([0, 1]))
def test_parts_trained_in_step_get_what_each_gets_alone(seed, mode, classes, decimals):
    samples = random_samples(seed, 70, 3, classes)
    samples = Samples((samples.values + samples.labels * (seed % 3)).round(decimals), samples.labels, classes)
    parts = [np.delete(np.arange(70), slice(first, None, 6)) for first in range(5)]
    options = {"perceptron_mode": mode, "perceptron_step": 0.1, "perceptron_start": (1, 0, 0, -0.5)}
    for rows, found in zip(parts, train_in_step(samples, Options(**options), parts), strict=True):
        alone = train("perceptron", samples.take(rows), **options)
        for rule, expected in zip(found.pair_rules().values(), alone.pair_rules().values(), strict=True):
            assert rule.vector == pytest.approx(expected.vector, abs=1e-7)


@settings(max_examples=15)
@given(seeds)
def test_decimals_tie_as_they_do_by_hand(seed):
    """The loop is in tenths, where every sum is exact."""
    samples = pulled_apart(seed, 14, 0)
    rows, a, history = signed_rows(samples) * [1, 1, 10], np.zeros(3), []
    for y in np.tile(rows, (40, 1)):
        if a @ y <= 0:
            history.append(a := a + y)
    found = train("perceptron", Samples(samples.values / 10, samples.labels))
    assert np.array([each.vector for each in found.updates[: len(history)]]) * 10 == pytest.approx(
        np.array(history)
    )


def test_a_standardised_perceptron_gives_its_a_in_the_features_own_units():
    samples = pulled_apart(1, 40, 6)
    far = Samples(samples.values * [[100], [0.1]] + 5000, samples.labels)
    found = train("perceptron", far, standardise=True)
    assert found.converged and (signed_rows(far) @ found.vector > 0).all()
    assert found.updates[-1].vector == pytest.approx(found.vector)
    assert train("perceptron", far, standardise=True, perceptron_start=tuple(found.vector)).update_count == 0


@given(seeds, st.integers(1, 8), st.sampled_from([5, 40]))
def test_minimum_squared_error_is_the_pseudo_inverse(seed, dimension, count):
    samples = random_samples(seed, count, dimension)
    expected = np.linalg.pinv(signed_rows(samples)).sum(axis=1)
    assert train("mse", samples).pair_rules()[0, 1].vector == pytest.approx(expected, rel=1e-5, abs=1e-8)


@given(seeds, st.sampled_from([0, 1.5, 3]))
def test_ho_kashyaps_verdict_agrees_with_linear_programming(seed, gap):
    samples = pulled_apart(seed, 20, gap)
    is_feasible = linprog([0, 0, 0], -signed_rows(samples), -np.ones(20), bounds=(None, None)).success
    found = train("ho-kashyap", samples)
    assert found.separable in (is_feasible, None)
    assert not found.separable or np.array_equal(found.decide(samples.values), samples.labels)


def test_xor_is_not_separable():
    assert train("ho-kashyap", XOR).separable is False and not train("perceptron", XOR).converged
