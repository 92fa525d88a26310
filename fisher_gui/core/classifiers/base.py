"""What every classifier offers, and how a method is declared."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fisher_gui.core.arrays import Floats, Integers, by_block
from fisher_gui.core.options import Option, Options
from fisher_gui.core.progress import steps
from fisher_gui.core.samples import Samples


class Classifier(ABC):
    rounding = 0.0  # discriminants that are this close are tied
    block_size = 0  # samples at a time; 0 for as many as fit the cache with all their features

    @abstractmethod
    def discriminants_of_block(self, values: Floats) -> Floats:
        """Return gᵢ(x), (K, n), for few enough samples (d, n) to stay in the processor's cache."""

    def discriminants(self, values: Floats) -> Floats:
        """Return the textbook's gᵢ(x): (d, n) to (K, n)."""
        return by_block(self.discriminants_of_block, values, self.block_size)

    def decide(self, values: Floats) -> Integers:
        """Return each sample's class: (d, n) to (n,)."""
        return by_block(
            lambda block: self.choose(self.discriminants_of_block(block)), values, self.block_size
        )

    def choose(self, discriminants: Floats) -> Integers:
        return choose(discriminants, self.rounding)

    def score(self, values: Floats) -> Floats:
        return self.margin(self.discriminants(values))

    def margin(self, discriminants: Floats) -> Floats:
        """Return g₁ − g₂, the score of two classes. It is exactly 0 where they are tied."""
        scores: Floats = discriminants[0] - discriminants[1]
        scores[np.abs(scores) <= self.rounding] = 0.0
        return scores

    def posteriors(self, discriminants: Floats) -> Floats | None:
        """Return P(class | x), (K, n), or None if the method has no posteriors."""
        return None


def choose(discriminants: Floats, rounding: float) -> Integers:
    """Return each sample's class: the greatest gᵢ wins, and a tie goes to the later class.

    This is the only place that decides.
    """
    best = discriminants[0]
    decided: Integers = (best - discriminants[1] <= rounding).view(np.int8)
    for label in range(2, len(discriminants)):
        best = np.maximum(best, discriminants[label - 1])
        # Multiplying takes a tenth of the time of a masked assignment.
        wins = best - discriminants[label] <= rounding
        np.maximum(decided, wins * np.int8(label), out=decided)
    return decided


class RiskRule(Classifier):
    """gᵢ = ln(λᵢ P(i | x)) but for a constant, so the greatest is the decision of least risk."""

    rounding = 1e-12
    log_losses: Floats  # (K, 1)

    def posteriors(self, discriminants: Floats) -> Floats:
        logs = discriminants - self.log_losses
        odds = np.exp(logs - logs.max(axis=0))
        shares: Floats = odds / odds.sum(axis=0)
        return shares


# From samples (d, n) to their discriminants (K, d, n) under the first 1, 2, … d features.
Nested = Callable[[Floats], Floats]
NESTED_ROUNDING = 1e-11


# From the samples and the rows of some parts of them to each part's classifier.
TrainEach = Callable[[Samples, Options, Sequence[Integers]], Iterator[Classifier]]


def train_one_by_one(
    train: Callable[[Samples, Options], Classifier],
    samples: Samples,
    options: Options,
    parts: Sequence[Integers],
) -> Iterator[Classifier]:
    for rows in steps(parts):
        yield train(samples.take(rows), options)


def always(_options: Options) -> bool:
    return True


@dataclass(frozen=True)
class Method:
    key: str
    train: Callable[[Samples, Options], Classifier]
    options: tuple[Option[Any], ...] = ()  # its own; the priors and losses are shared
    # Closed forms. Without them, the method is trained again for each sample, or each number of features.
    leave_one_out: Callable[[Samples, Options], Floats] | None = None
    by_feature_count: Callable[[Samples, Options], Nested] | None = None
    train_in_step: TrainEach | None = None  # on several parts of the samples, quicker than one by one
    borrowed_options: tuple[Option[Any], ...] = ()  # another method's, which it follows too
    uses_priors: Callable[[Options], bool] = lambda _options: False
    uses_losses: bool = False
    slow: bool = False  # kept off the window's thread at any size
    learns: bool = True  # cross-validation means nothing otherwise

    def train_each(
        self, samples: Samples, options: Options, parts: Sequence[Integers]
    ) -> Iterator[Classifier]:
        """Yield a classifier for each part, whose rows are in the samples' order."""
        if self.train_in_step:
            return self.train_in_step(samples, options, parts)
        return train_one_by_one(self.train, samples, options, parts)

    @property
    def followed_options(self) -> tuple[Option[Any], ...]:
        return self.options + self.borrowed_options
