"""Minimum squared error, and Ho-Kashyap's procedure, which moves its targets until the classes separate."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.base import Method
from fisher_gui.core.classifiers.leaving_out import refit_gaps, remaining_share
from fisher_gui.core.classifiers.linear import LinearMachine, LinearRule, augmented, by_votes, signs_of
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import steps
from fisher_gui.core.samples import Samples
from fisher_gui.core.scatter import whitener

MAX_STEPS = 1000
SMALLEST_ERROR = 1e-6
SMALLEST_OUTPUT = 1e-9  # Ya > 0 by more than rounding: for XOR, a is 0 but for that


def _pseudo_inverse(samples: Samples) -> Floats:
    """Return X⁺ (d + 1, n), for X with the rows (x, 1)."""
    total = samples.scatters.total
    try:
        whitening = whitener(total)
    except ProblemError:
        return np.linalg.pinv(np.vstack([samples.values, np.ones(len(samples))]).T)
    # Centred and whitened, so that neither the units nor a large offset cost any digits.
    weights = whitening.T @ (whitening @ (samples.values - total.mean[:, None]))
    return np.vstack([weights, 1 / len(samples) - total.mean @ weights])


def _one_hot(samples: Samples) -> Floats:
    return np.equal.outer(range(samples.class_count), samples.labels).astype(float)


def minimum_squared_error(samples: Samples, options: Options) -> LinearMachine:
    """Return the least-squares fit to one-hot targets. Two classes' g₁ − g₂ has the textbook's a = Y⁺1."""
    vectors, centre = _one_hot(samples) @ _pseudo_inverse(samples).T, samples.scatters.total.mean
    return LinearMachine(vectors[:, :-1], vectors[:, :-1] @ centre + vectors[:, -1], centre)


def _leave_one_out(samples: Samples, options: Options) -> Floats:
    """Return each sample's discriminants under the fit without it.

    Without a sample, its residual is 1 / (1 − leverage) times as large.
    """
    samples.scatters.require_per_class(2, "too_few_to_leave_out")
    inverse, targets = _pseudo_inverse(samples), _one_hot(samples)
    leverage = np.vecdot(inverse[:-1].T, samples.values.T) + inverse[-1]
    residuals = targets - minimum_squared_error(samples, options).discriminants(samples.values)
    discriminants = targets - residuals / remaining_share(leverage)
    return refit_gaps(discriminants, samples, lambda fewer: minimum_squared_error(fewer, options))


class Step(NamedTuple):
    vector: Floats  # a
    margins: Floats  # b (n,)
    errors: Floats  # e (n,)

    @property
    def outputs(self) -> Floats:
        """Ya."""
        return self.margins + self.errors


def ho_kashyap_steps(samples: Samples) -> Iterator[Step]:
    """Yield a = Y⁺b and e = Ya − b, from b = 1 and without end."""
    inverse = _pseudo_inverse(samples) * signs_of(samples.labels)
    rows, margins = augmented(samples.values, samples.labels), np.ones(len(samples))
    while True:
        vector = inverse @ margins
        errors = rows @ vector - margins
        yield Step(vector, margins, errors)
        # b += ½(e + |e|)
        margins = margins + np.maximum(errors, 0)


class HoKashyap(LinearRule):
    def __init__(self, samples: Samples, options: Options) -> None:
        self.separable: bool | None = None  # None if the steps ran out
        for number, step in zip(steps(range(MAX_STEPS + 1)), ho_kashyap_steps(samples), strict=False):
            self.steps, self.last = number, step
            is_separated = bool(step.outputs.min() > SMALLEST_OUTPUT)
            if is_separated or step.errors.max() <= SMALLEST_ERROR:
                self.separable = is_separated
                break
        vector = self.last.vector
        super().__init__(vector[:-1], -float(vector[-1]), samples.scatters.within.mean)


MSE = Method("mse", minimum_squared_error, leave_one_out=_leave_one_out)
HO_KASHYAP = Method("ho-kashyap", by_votes(HoKashyap), slow=True)
