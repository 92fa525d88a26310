"""The Bayes classifier with Parzen-window densities: a Gaussian window on standardised features."""

from functools import partial

import numpy as np

from fisher_gui.core.arrays import BLOCK_VALUES, Floats, by_block
from fisher_gui.core.classifiers.base import Method, RiskRule, always
from fisher_gui.core.classifiers.distances import Standardiser, distinct
from fisher_gui.core.options import Number, Options, log_losses, log_priors
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import steps
from fisher_gui.core.samples import Samples

# Every sample meets every window, so the work grows with the square of this.
MAX_WINDOWS = 50_000
# h, in standard deviations.
WINDOW: Number[float | None] = Number("window", None, 0.001, 1000)


class Parzen(RiskRule):
    rounding = 1e-10

    def __init__(self, samples: Samples, options: Options) -> None:
        self.standardise = Standardiser(samples)
        self._log_priors = np.array(log_priors(options, samples.counts))[:, None]
        self.log_losses = np.array(log_losses(options, samples.class_count))[:, None]
        # Scott's rule, unless a width is given.
        self.window: float = options.checked(WINDOW) or len(samples) ** (-1 / (samples.dimension + 4))
        self._classes = [self._windows(samples.values_of(label)) for label in range(samples.class_count)]
        self._window_count = sum(centres.shape[1] for centres, _ in self._classes)
        if self._window_count > MAX_WINDOWS:
            raise ProblemError("too_many_windows", limit=MAX_WINDOWS, setting=WINDOW.key)

    def _windows(self, values: Floats) -> tuple[Floats, Floats]:
        """Return the centres c (d, m), and ln(share of the class) − |c|²/2 for each (m,)."""
        points, which = distinct(values)
        centres = self.standardise(points) / self.window
        return centres, np.log(np.bincount(which) / len(which)) - (centres**2).sum(axis=0) / 2

    def _log_density(self, windows: tuple[Floats, Floats], values: Floats) -> Floats:
        """Return ln p(x | class) in the features' own units, shape (n,)."""
        centres, constants = windows
        scaled = self.standardise(values) / self.window
        # −|x − c|²/2 = xᵀc − |c|²/2 − |x|²/2, which makes the pairs one matrix product.
        exponents = scaled.T @ centres
        exponents += constants
        largest = exponents.max(axis=1)
        exponents -= largest[:, None]
        total = np.exp(exponents, out=exponents).sum(axis=1)
        volume = np.log(self.standardise.deviation * self.window * np.sqrt(2 * np.pi)).sum()
        density: Floats = np.log(total) + largest - (scaled**2).sum(axis=0) / 2 - volume
        return density

    def log_densities(self, values: Floats) -> Floats:
        """Return ln p(x | class) for each class: (d, n) to (K, n)."""
        points, which = distinct(values)
        size = max(4 * BLOCK_VALUES // self._window_count, 8)
        densities = [
            by_block(partial(self._log_density, windows), points, size) for windows in steps(self._classes)
        ]
        return np.array(densities).take(which, axis=1)

    def discriminants_of_block(self, values: Floats) -> Floats:
        discriminants: Floats = self.log_densities(values) + self._log_priors + self.log_losses
        return discriminants


METHOD = Method("parzen", Parzen, (WINDOW,), uses_priors=always, uses_losses=True, slow=True)
