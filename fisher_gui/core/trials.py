"""Accuracy over many splits: as it is, against the number of features, and against the training size."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from fisher_gui.core import validation
from fisher_gui.core.arrays import BLOCK_VALUES, Floats, Integers
from fisher_gui.core.classifiers.base import NESTED_ROUNDING, Method, Nested, choose
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import blocks, part, steps
from fisher_gui.core.ranking import best_first
from fisher_gui.core.samples import Samples

MAX_REPEATS = 10_000
SIZE_POINTS = 12


class Plan(NamedTuple):
    share: float = 0.3  # of each class, for testing
    repeats: int = 100
    leave_one_out: bool = False  # judges the curves, in place of the splits
    best_first: bool = False  # or else the features come in their given order


ChooseRows = Callable[[validation.Split], Integers]


class Trials:
    """Each result has a row for each split, and NaN where the method can't be trained."""

    def __init__(self, samples: Samples, options: Options, plan: Plan, seed: int, limit: int = 0) -> None:
        self.samples, self.options, self.plan = samples, options, plan
        self.seed, self.limit = seed, limit

    def _splits(self) -> Iterator[validation.Split]:
        return validation.splits(self.samples, self.plan.share, self.seed, self.plan.repeats)

    def _parts(self) -> Iterator[tuple[Samples, Samples]]:
        for split in self._splits():
            yield self.samples.take(split.training_rows(self.limit)), self.samples.take(split.test)

    def repeated(self, method: Method) -> Floats:
        """Return each split's accuracy, as one column.

        Raises if any split can't be trained on, since the others alone would be a biased choice.
        """
        return self._accuracies(method, self.samples, [self._training_rows])

    def _training_rows(self, split: validation.Split) -> Integers:
        return split.training_rows(self.limit)

    def _accuracies(self, method: Method, samples: Samples, choices: Sequence[ChooseRows]) -> Floats:
        """Return a row for each split, and a column for each choice of the rows to train on."""
        accuracies, seeds = [], range(self.seed, self.seed + self.plan.repeats)
        for block in blocks(len(seeds), max(validation.parts_at_once(samples) // len(choices), 1)):
            with part(0, 0):
                splits = list(validation.splits(samples, self.plan.share, seeds[block][0], len(seeds[block])))
            parts = [choose_rows(split) for split in splits for choose_rows in choices]
            for index, classifier in enumerate(method.train_each(samples, self.options, parts)):
                test = splits[index // len(choices)].test
                is_right = classifier.decide(samples.values.take(test, axis=1)) == samples.labels[test]
                accuracies.append(np.count_nonzero(is_right) / len(test))
        return np.reshape(accuracies, (-1, len(choices)))

    def _curve(self, method: Method, groups: Sequence[tuple[Samples, Sequence[ChooseRows]]]) -> Floats:
        """Return the groups' `_accuracies` side by side. A group is NaN if any of it can't be trained on."""
        validation.held_out_sizes(self.samples, self.plan.share)
        columns = []
        for samples, choices in steps(groups):
            try:
                columns.append(self._accuracies(method, samples, choices))
            except ProblemError:
                columns.append(np.full((self.plan.repeats, len(choices)), np.nan))
        return np.hstack(columns)

    def _right(self, method: Method, training: Samples, test: Samples) -> int:
        return int(np.count_nonzero(method.train(training, self.options).decide(test.values) == test.labels))

    def _right_without_each(self, method: Method, samples: Samples) -> int:
        discriminants = validation.leave_one_out(method, samples, self.options)
        return int(
            np.count_nonzero(method.train(samples, self.options).choose(discriminants) == samples.labels)
        )

    def by_features(self, method: Method) -> Floats:
        """Return the accuracies, with a column for the first 1, 2, … d features."""
        if method.train_in_step and not (self.plan.leave_one_out or self.plan.best_first):
            fewer = [self.samples.with_features(slice(last + 1)) for last in range(self.samples.dimension)]
            return self._curve(method, [(samples, [self._training_rows]) for samples in fewer])
        if not self.plan.leave_one_out:
            return np.array([self._by_count(method, *parts) / len(parts[1]) for parts in self._parts()])
        classes = list(map(self.samples.members, range(self.samples.class_count)))
        samples = self.samples.take(validation.Split(classes).training_rows(self.limit))
        right = np.full(samples.dimension, np.nan)
        if not self.plan.best_first:
            for count in steps(range(1, samples.dimension + 1)):
                with suppress(ProblemError):
                    right[count - 1] = self._right_without_each(method, samples.with_features(slice(count)))
            return np.atleast_2d(right / len(samples))
        # The ranking must not see the sample that is left out, so there is no closed form.
        samples.scatters.require_per_class(2, "too_few_to_leave_out")
        if len(samples) > validation.MAX_REFITS:
            raise ProblemError("too_many_refits", limit=validation.MAX_REFITS)
        rows, right = np.arange(len(samples)), np.zeros(samples.dimension)
        for row in steps(range(len(samples))):
            right += self._by_count(method, samples.take(np.delete(rows, row)), samples.take(rows[[row]]))
        return np.atleast_2d(right / len(samples))

    def _by_count(self, method: Method, training: Samples, test: Samples) -> Floats:
        """Return how many of `test` are right, with each number of features."""
        if self.plan.best_first:
            order = best_first(training)
            training, test = training.with_features(order), test.with_features(order)
        right = np.full(training.dimension, np.nan)
        nested, done = self._nested(method, training)
        if nested:
            right[:done] = 0
            for block in blocks(len(test), max(4 * BLOCK_VALUES // done // test.class_count, 1)):
                decided = choose(nested(test.values[:done, block]), NESTED_ROUNDING)
                right[:done] += (decided == test.labels[block]).sum(axis=1)
        for count in steps(range(done + 1, training.dimension + 1)):
            with suppress(ProblemError):
                first = slice(count)
                right[count - 1] = self._right(
                    method, training.with_features(first), test.with_features(first)
                )
        return right

    def _nested(self, method: Method, training: Samples) -> tuple[Nested | None, int]:
        """Return the method's closed form, or None, and for how many of the features it holds."""
        count = training.dimension
        while method.by_feature_count and count:
            with suppress(ProblemError):
                return method.by_feature_count(training.with_features(slice(count)), self.options), count
            count = count * 3 // 4
        return None, 0

    def sizes(self) -> dict[int, int]:
        """Return the number of training samples for each limit on the samples of a class."""
        counts = self.samples.counts
        if not self.plan.leave_one_out:
            counts = tuple(count - round(self.plan.share * count) for count in counts)
        most = min(max(counts), self.limit or max(counts))
        limits = np.geomspace(min(2, most) or 1, most or 1, SIZE_POINTS).round().astype(int).tolist()
        return {limit: sum(min(count, limit) for count in counts) for limit in limits}

    def by_size(self, method: Method) -> Floats:
        """Return the accuracies, with a column for each of the `sizes`."""
        limits = list(self.sizes())
        if not self.plan.leave_one_out:
            choices = [partial(_first_drawn, limit=limit) for limit in limits]
            groups = [choices] if method.train_in_step else [[choice] for choice in choices]
            return self._curve(method, [(self.samples, group) for group in groups])
        (classes,) = validation.shuffled_classes(self.samples, range(self.seed, self.seed + 1))
        return np.array([[self._unseen_accuracy(method, classes, limit) for limit in steps(limits)]])

    def _unseen_accuracy(self, method: Method, classes: list[Integers], limit: int) -> float:
        """Return the share of all samples that a classifier of that size gets right, unseen."""
        training = self.samples.take(_first_drawn(validation.Split(classes), limit))
        rest = self.samples.take(np.concatenate([members[limit:] for members in classes]))
        try:
            right = self._right_without_each(method, training)
            return (right + (self._right(method, training, rest) if len(rest) else 0)) / len(self.samples)
        except ProblemError:
            return np.nan


def _first_drawn(split: validation.Split, limit: int) -> Integers:
    """Return a random `limit` of each class's training rows, in the set's order."""
    return np.sort(np.concatenate([members[:limit] for members in split.training]))
