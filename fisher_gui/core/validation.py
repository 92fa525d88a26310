"""Discriminants for samples that the classifier has not seen, and the seeded splits that give them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.classifiers.base import Method
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import blocks, steps
from fisher_gui.core.samples import Samples

MAX_REFITS = 5000
MAX_ROWS_IN_PARTS = 1_000_000
MAX_SEED = 2**31 - 1


class Split(NamedTuple):
    """Indexes of samples. Each class's training samples are in their shuffled order."""

    training: list[Integers]
    test: Integers = np.empty(0, np.intp)

    def training_rows(self, limit: int = 0) -> Integers:
        """Return the training rows in the set's order, and at most the first `limit` of each class."""
        classes = [np.sort(members)[:limit] for members in self.training] if limit else self.training
        return np.sort(np.concatenate(classes))


def leave_one_out(method: Method, samples: Samples, options: Options) -> Floats:
    if method.leave_one_out:
        return method.leave_one_out(samples, options)
    samples.scatters.require_per_class(2, "too_few_to_leave_out")
    if len(samples) > MAX_REFITS:
        raise ProblemError("too_many_refits", limit=MAX_REFITS)
    return _refitted(method, samples, options, np.arange(len(samples)))


def k_fold(method: Method, samples: Samples, options: Options, folds: int, seed: int) -> Floats:
    most = min(*samples.counts, MAX_REFITS)
    if not 2 <= folds <= most:
        raise ProblemError("bad_folds", count=most)
    return _refitted(method, samples, options, stratified_folds(samples, folds, seed))


def _refitted(method: Method, samples: Samples, options: Options, fold_of: Integers) -> Floats:
    discriminants = np.empty((samples.class_count, len(samples)))
    folds = range(int(fold_of.max()) + 1)
    for block in blocks(len(folds), parts_at_once(samples)):
        parts = [np.flatnonzero(fold_of != fold) for fold in folds[block]]
        for fold, classifier in zip(folds[block], method.train_each(samples, options, parts), strict=True):
            held_out = fold_of == fold
            discriminants[:, held_out] = classifier.discriminants(samples.values[:, held_out])
    return discriminants


def parts_at_once(samples: Samples) -> int:
    """Return how many parts of the samples may be held together."""
    return max(MAX_ROWS_IN_PARTS // len(samples), 1)


def shuffled_classes(samples: Samples, seeds: range) -> Iterator[list[Integers]]:
    classes = [samples.members(label) for label in range(samples.class_count)]
    # RandomState's stream is frozen, so a saved seed gives the same folds under any later numpy.
    generator = np.random.RandomState()
    for seed in steps(seeds):
        generator.seed(seed)
        yield [generator.permutation(members) for members in classes]


def stratified_folds(samples: Samples, folds: int, seed: int) -> Integers:
    """Return each sample's fold: the classes are shuffled, then dealt out in turn."""
    (classes,) = shuffled_classes(samples, range(seed, seed + 1))
    fold_of = np.empty(len(samples), dtype=np.intp)
    fold_of[np.concatenate(classes)] = np.arange(len(samples)) % folds
    return fold_of


def held_out_sizes(samples: Samples, share: float) -> list[int]:
    """Return how many of each class a split tests on. Raises if either side would be empty."""
    sizes = [round(share * count) for count in samples.counts]
    if not 0 < sum(sizes) < len(samples):
        raise ProblemError("split_empty")
    return sizes


def splits(samples: Samples, share: float, seed: int, repeats: int = 1) -> Iterator[Split]:
    """Yield splits that test on a random `share` of each class. Repeat r is the split that seed + r gives."""
    sizes = held_out_sizes(samples, share)
    for classes in shuffled_classes(samples, range(seed, seed + repeats)):
        parts = list(zip(classes, sizes, strict=True))
        test = np.concatenate([members[:size] for members, size in parts])
        yield Split([members[size:] for members, size in parts], test)
