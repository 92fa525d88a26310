import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from fisher_gui.core import validation
from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.options import COVARIANCES, DIVISORS, THRESHOLD_RULES, Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import Cancelled, watching
from fisher_gui.core.samples import Samples
from tests.support import random_samples, toy_samples

options = st.builds(
    Options,
    threshold=st.sampled_from(THRESHOLD_RULES),
    prior=st.sampled_from([None, 0.5, 0.8]),
    covariance=st.sampled_from(COVARIANCES),
    divisor=st.sampled_from(DIVISORS),
    losses=st.sampled_from([(1, 1), (1, 3)]),
)


@pytest.mark.parametrize("key", [key for key, method in METHODS.items() if method.leave_one_out])
@given(st.integers(0, 10**6), st.integers(1, 4), options)
def test_closed_form_leave_one_out_equals_refitting(key, seed, dimension, options):
    samples, method = random_samples(seed, 24, dimension), METHODS[key]
    refitted = [
        method.train(samples.take(np.delete(np.arange(24), row)), options).score(samples.values[:, [row]])[0]
        for row in range(24)
    ]
    assert method.leave_one_out(samples, options) == pytest.approx(refitted, rel=1e-6, abs=1e-9)


@pytest.mark.parametrize("key", ["fisher", "bayes"])
def test_leave_one_out_refuses_what_it_cannot_refit(key):
    with pytest.raises(ProblemError, match="too_few_to_leave_out"):
        validation.leave_one_out(METHODS[key], toy_samples().take(np.arange(5)), Options())
    lone = Samples(np.array([[1.0, 1, 1, 2, 5, 5, 5, 5]]), np.arange(8) < 4)
    with pytest.raises(ProblemError, match="singular_without_one"):
        validation.leave_one_out(METHODS[key], lone, Options(covariance="pooled"))


def test_k_fold_is_stratified_seeded_and_agrees_with_scikit_learn():
    samples = random_samples(5, 103)
    folds = validation.stratified_folds(samples.is_first, 5, seed=7)
    for members in (samples.is_first, ~samples.is_first):
        assert np.ptp(np.bincount(folds[members])) <= 1
    assert (folds != validation.stratified_folds(samples.is_first, 5, seed=8)).any()
    oracle = LinearDiscriminantAnalysis(solver="lsqr")
    expected = cross_val_predict(
        oracle, samples.values.T, samples.is_first, cv=PredefinedSplit(folds), method="decision_function"
    )
    settings = Options(covariance="pooled", divisor="ml", prior=None)
    assert validation.k_fold(METHODS["bayes"], samples, settings, 5, 7) == pytest.approx(expected)


def test_refitting_reports_progress_and_can_be_cancelled():
    seen = []

    def watch(fraction):
        seen.append(fraction)
        if fraction >= 0.5:
            raise Cancelled

    with watching(watch), pytest.raises(Cancelled):
        validation.leave_one_out(METHODS["kl"], random_samples(1, 10), Options())
    assert seen == pytest.approx([0, 0.1, 0.2, 0.3, 0.4, 0.5])
