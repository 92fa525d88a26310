"""Signs that a set is not fit to train or to test on."""

import numpy as np

from fisher_gui.core.overlap import repeated_rows
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.model.usable import UsableRows


def check_each_class_has_the_features(training: UsableRows) -> None:
    """A class that has lost all its rows to one feature is not to blame for having none."""
    for label, count in enumerate(training.samples.counts):
        if count:
            continue
        members = (training.labels == label).nonzero()[0]
        if len(members):
            lacking = np.flatnonzero(np.isnan(training.values[:, members]).all(axis=1)).tolist()
            if 0 < len(lacking) < len(training.features):
                raise ProblemError("class_lacks_feature", class_index=label, columns=lacking)


def check_scale(training: Samples, test: Samples) -> None:
    """A unit that no header states shows as a test set that lies wholly outside the training data."""
    if len(training) >= 10 and len(test) >= 5:
        low, high = training.values.min(axis=1), training.values.max(axis=1)
        apart = (test.values.max(axis=1) < low) | (test.values.min(axis=1) > high)
        if apart.any():
            raise ProblemError("scale_differs", columns=apart.nonzero()[0].tolist())


def check_repeats(training: SampleSet, test: SampleSet) -> None:
    """Judged on every column that both have, chosen or not, since more columns match less by chance."""
    # A repeated sample has another row number in each file.
    numbering = training.identifier_names
    shared = [
        column for column in training.columns if column in test.columns and column.name not in numbering
    ]
    if not shared:
        return
    both = (sample_set.in_columns(shared) for sample_set in (training, test))
    if count := repeated_rows(*(values.compress(~np.isnan(values).all(axis=0), axis=1) for values in both)):
        raise ProblemError("repeats_training", count=count, total=len(test))
