"""What one classifier made of one set, or of one sample."""

from functools import cached_property
from typing import NamedTuple

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.base import Classifier
from fisher_gui.core.metrics import Confusion, Roc, mcnemar, roc
from fisher_gui.core.samples import Samples

TRAINING, LEAVE_ONE_OUT, K_FOLD, TEST = "training", "leave-one-out", "k-fold", "test"
REST = "rest"  # the training set's rows beyond the number that each class trains on


class Outcome:
    def __init__(self, samples: Samples, classifier: Classifier, discriminants: Floats) -> None:
        self.decided = classifier.choose(discriminants)
        self.scores = classifier.margin(discriminants) if samples.class_count == 2 else None
        self.wrong = self.decided != samples.labels
        self.confusion = Confusion.of(samples, self.decided)
        self._labels = samples.labels

    @cached_property
    def roc(self) -> Roc | None:
        """Made on first use, since sorting costs more than all the rest."""
        return None if self.scores is None else roc(self._labels == 0, self.scores)


class Evaluation(NamedTuple):
    kind: str
    set_index: int
    outcomes: dict[str, Outcome]

    @property
    def p_value(self) -> float | None:
        """Fisher against Bayes, by McNemar's exact test."""
        if not {"fisher", "bayes"} <= self.outcomes.keys():
            return None
        return mcnemar(self.outcomes["fisher"].wrong, self.outcomes["bayes"].wrong)


class Verdict(NamedTuple):
    class_index: int
    discriminants: list[float]
    score: float | None  # of two classes
    posteriors: list[float] | None


def verdicts_on(classifier: Classifier, values: Floats) -> list[Verdict]:
    """Return one for each of the samples (d, n)."""
    discriminants, nothing = classifier.discriminants(values), [None] * values.shape[1]
    scores = classifier.margin(discriminants).tolist() if len(discriminants) == 2 else nothing
    posteriors = classifier.posteriors(discriminants)
    return list(
        map(
            Verdict,
            classifier.choose(discriminants).tolist(),
            discriminants.T.tolist(),
            scores,
            nothing if posteriors is None else posteriors.T.tolist(),
        )
    )
