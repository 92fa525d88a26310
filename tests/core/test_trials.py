from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.pipeline import make_pipeline

from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.options import Options
from fisher_gui.core.samples import Samples
from fisher_gui.core.trials import Plan, Trials
from fisher_gui.core.validation import splits
from tests.core.test_validation import choices
from tests.support import random_samples


@pytest.mark.parametrize("key", [key for key, method in METHODS.items() if method.by_feature_count])
@given(st.integers(0, 10**6), st.integers(2, 3), choices, st.booleans())
def test_the_closed_form_of_the_curve_equals_refitting(key, seed, classes, choices, best_first):
    """Also with too few samples for the last features, whole numbers that tie, and a repeated feature."""
    samples = random_samples(seed, 36, 9, classes)
    values = samples.values.round(seed % 3)
    values[6] = values[6 if seed % 4 else 2]
    options = Options(**choices, priors=None if seed % 2 else (), losses=tuple(range(1, classes + 1)))
    trials = Trials(Samples(values, samples.labels, classes), options, Plan(0.4, 2, False, best_first), seed)
    refitted = trials.by_features(replace(METHODS[key], by_feature_count=None))
    assert np.array_equal(trials.by_features(METHODS[key]), refitted, equal_nan=True)


@pytest.mark.parametrize("leave_one_out", [False, True])
def test_features_are_ranked_inside_each_training_split(leave_one_out):
    samples = random_samples(3, 40, 6)
    folds = (
        LeaveOneOut()
        if leave_one_out
        else [(each.training_rows(), each.test) for each in splits(samples, 0.3, 5, 6)]
    )
    oracles = (
        make_pipeline(SelectKBest(k=k), LinearDiscriminantAnalysis(priors=[0.5, 0.5])) for k in range(1, 7)
    )
    expected = [cross_val_score(each, samples.values.T, samples.labels, cv=folds).mean() for each in oracles]
    trials = Trials(samples, Options(), Plan(0.3, 6, leave_one_out, True), 5)
    assert trials.by_features(METHODS["fisher"]).mean(axis=0) == pytest.approx(expected)


def test_the_curve_against_size_ends_at_plain_leave_one_out():
    samples = random_samples(3, 60, 3)
    trials = Trials(samples, Options(), Plan(leave_one_out=True), 0)
    oracle = LinearDiscriminantAnalysis(priors=[0.5, 0.5])
    expected = cross_val_score(oracle, samples.values.T, samples.labels, cv=LeaveOneOut()).mean()
    (curve,) = trials.by_size(METHODS["fisher"])
    assert curve[0] < curve[-1] == pytest.approx(expected) and max(trials.sizes().values()) == 60
