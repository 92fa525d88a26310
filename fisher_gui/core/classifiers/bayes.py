"""The Bayes classifier with Gaussian class densities."""

import math
from dataclasses import replace

import numpy as np

from fisher_gui.core.arrays import Floats, by_block, settle_ties
from fisher_gui.core.classifiers import fisher
from fisher_gui.core.classifiers.base import RiskRule
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples
from fisher_gui.core.scatter import Scatter, remaining_share, whitener


class Gaussian:
    """One class's density: the mean (d,) and covariance (d, d) = scatter / divisor."""

    def __init__(self, mean: Floats, scatter: Floats, whitening: Floats, divisor: int) -> None:
        self.mean = mean
        self.covariance = scatter / divisor
        self.divisor = divisor
        self.whitener = whitening * math.sqrt(divisor)
        self.log_determinant = -2 * float(np.linalg.slogdet(self.whitener)[1])

    def squared_offsets(self, values: Floats) -> Floats:
        """(d, n): each column sums to a sample's squared Mahalanobis distance."""
        whitened = self.whitener @ (values - self.mean[:, None])
        return np.square(whitened, out=whitened)

    def log_density(self, values: Floats) -> Floats:
        """ln p(x), less the constant d/2·ln 2π."""
        density: Floats = np.add.reduce(self.squared_offsets(values), axis=0)
        density += self.log_determinant
        density *= -0.5
        return density


class Bayes(RiskRule):
    def __init__(self, samples: Samples, options: Options) -> None:
        first, second = samples.scatters
        self.log_prior_odds = options.log_prior_odds(first.size, second.size)
        self.log_loss_ratio = options.log_loss_ratio()
        self.densities = _estimate_densities(samples, options)

    def score(self, values: Floats) -> Floats:
        return by_block(self._score_block, values)

    def _score_block(self, values: Floats) -> Floats:
        scores = self.densities[0].log_density(values)
        scores -= self.densities[1].log_density(values)
        scores += self.log_prior_odds + self.log_loss_ratio
        return settle_ties(scores, self.ROUNDING)

    def polynomial(self) -> tuple[Floats, Floats, float]:
        """A (d, d), b (d,) and c of the score written as xᵀAx + bᵀx + c."""
        first, second = self.densities
        first_inverse, second_inverse = (each.whitener.T @ each.whitener for each in self.densities)
        linear = first_inverse @ first.mean - second_inverse @ second.mean
        at_origin = float(self.score(np.zeros((len(linear), 1)))[0])
        return (second_inverse - first_inverse) / 2, linear, at_origin


def _estimate_densities(samples: Samples, options: Options) -> list[Gaussian]:
    lost = options.divisor == "unbiased"
    if options.covariance == "pooled":
        whitening = fisher.within_whitener(samples)
        within = samples.within_scatter.matrix
        return [Gaussian(own.mean, within, whitening, len(samples) - 2 * lost) for own in samples.scatters]
    independent = options.covariance == "independent"
    samples.require_per_class(2 if independent else samples.dimension + 1, "class_too_small")
    densities = []
    for class_index, own in enumerate(samples.scatters):
        matrix = np.diag(own.matrix.diagonal()) if independent else own.matrix
        try:
            whitening = whitener(Scatter(own.size, own.mean, matrix))
        except ProblemError as error:
            raise error.at(class_index=class_index) from None
        densities.append(Gaussian(own.mean, matrix, whitening, own.size - lost))
    return densities


def leave_one_out(samples: Samples, options: Options) -> Floats:
    """Each sample's score under the densities estimated without it, by a rank-one update."""
    needed = {"pooled": 2, "independent": 3, "full": samples.dimension + 2}[options.covariance]
    samples.require_per_class(needed, "too_few_to_leave_out")
    bayes = Bayes(samples, options)
    if options.covariance == "pooled":
        midpoint_scores = fisher.leave_one_out(samples, replace(options, threshold="midpoint"))
        scores = midpoint_scores * (bayes.densities[0].divisor - 1)
    else:
        scores = _likelihood_ratios_without_each(samples, bayes, options.covariance == "independent")
    first, second = samples.counts
    scores += bayes.log_loss_ratio + np.where(
        samples.is_first, options.log_prior_odds(first - 1, second), options.log_prior_odds(first, second - 1)
    )
    return settle_ties(scores, bayes.ROUNDING)


def _likelihood_ratios_without_each(samples: Samples, bayes: Bayes, independent: bool) -> Floats:
    ratios = np.empty(len(samples))
    for index, members in enumerate((samples.is_first, ~samples.is_first)):
        own, other = bayes.densities[index], bayes.densities[1 - index]
        values = samples.values.compress(members, axis=1)
        inflation = values.shape[1] / (values.shape[1] - 1)
        # uᵀS⁻¹u: once for the whole matrix, or once for each independent feature.
        distance = own.squared_offsets(values) / own.divisor
        if not independent:
            distance = distance.sum(axis=0, keepdims=True)
        remaining = remaining_share(inflation * distance)
        changed = (own.divisor - 1) * inflation**2 * distance / remaining + np.log(remaining)
        rescaled = own.log_determinant + samples.dimension * math.log(own.divisor / (own.divisor - 1))
        own_density = -0.5 * (changed.sum(axis=0) + rescaled)
        ratios[members] = (own_density - other.log_density(values)) * (-1 if index else 1)
    return ratios
