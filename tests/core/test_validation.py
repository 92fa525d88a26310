import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from fisher_gui.core import validation
from fisher_gui.core.classifiers import METHODS, OPTIONS
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import Cancelled, watching
from fisher_gui.core.samples import Samples
from tests.support import random_samples, toy_samples

choices = st.fixed_dictionaries(
    {key: st.sampled_from(OPTIONS[key].choices) for key in ("threshold", "scheme", "covariance", "divisor")}
)


@pytest.mark.parametrize("key", [key for key, method in METHODS.items() if method.leave_one_out])
@given(st.integers(0, 10**6), st.integers(1, 4), st.integers(2, 3), choices)
def test_closed_form_leave_one_out_equals_refitting(key, seed, dimension, classes, choices):
    samples, method = random_samples(seed, 27, dimension, classes), METHODS[key]
    uneven = np.arange(1.0, classes + 1)
    priors = [None, (), tuple(uneven / uneven.sum())][seed % 3]
    options = Options(**choices, priors=priors, losses=tuple(uneven) if seed % 2 else ())
    refits = (method.train(samples.take(np.delete(np.arange(27), row)), options) for row in range(27))
    refitted = np.hstack([each.discriminants(samples.values[:, [row]]) for row, each in enumerate(refits)])
    closed = method.leave_one_out(samples, options)
    assert closed - closed[0] == pytest.approx(refitted - refitted[0], rel=1e-6, abs=1e-8)


@pytest.mark.parametrize("key", ["fisher", "bayes"])
def test_leave_one_out_refuses_what_it_cannot_refit(key):
    with pytest.raises(ProblemError, match="too_few_to_leave_out"):
        validation.leave_one_out(METHODS[key], toy_samples().take(np.arange(5)), Options())
    lone = Samples(np.array([[1.0, 1, 1, 2, 5, 5, 5, 5]]), np.arange(8) // 4)
    with pytest.raises(ProblemError, match="singular_without_one"):
        validation.leave_one_out(METHODS[key], lone, Options(covariance="pooled"))


def test_k_fold_is_stratified_seeded_and_agrees_with_scikit_learn():
    samples = random_samples(5, 103)
    folds = validation.stratified_folds(samples, 5, seed=7)
    for members in (samples.labels == 0, samples.labels == 1):
        assert np.ptp(np.bincount(folds[members])) <= 1
    assert (folds != validation.stratified_folds(samples, 5, seed=8)).any()
    oracle = LinearDiscriminantAnalysis(solver="lsqr")
    expected = cross_val_predict(
        oracle, samples.values.T, samples.labels == 0, cv=PredefinedSplit(folds), method="decision_function"
    )
    settings = Options(covariance="pooled", divisor="ml", priors=None)
    first, second = validation.k_fold(METHODS["bayes"], samples, settings, 5, 7)
    assert first - second == pytest.approx(expected)


def test_refitting_reports_progress_and_can_be_cancelled():
    seen = []

    def watch(fraction):
        seen.append(fraction)
        if fraction >= 0.5:
            raise Cancelled

    with watching(watch), pytest.raises(Cancelled):
        validation.leave_one_out(METHODS["kl"], random_samples(1, 10), Options())
    assert sorted(set(seen)) == pytest.approx([0, 0.1, 0.2, 0.3, 0.4, 0.5])
