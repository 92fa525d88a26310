"""Fisher's discriminant for any number of classes: by projection on its directions, or by pairs."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers import fisher_two
from fisher_gui.core.classifiers.base import NESTED_ROUNDING, Classifier, Method, Nested, always, choose
from fisher_gui.core.classifiers.fisher_two import THRESHOLD, Fisher
from fisher_gui.core.classifiers.leaving_out import distances_without_each, priors_without_each, refit_gaps
from fisher_gui.core.classifiers.linear import LinearMachine, Pair, PairVote, add_votes, in_pair
from fisher_gui.core.options import PRIORS, Choice, Options, log_priors
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import steps
from fisher_gui.core.samples import Samples
from fisher_gui.core.scatter import ClassScatters

SCHEME = Choice("scheme", "projection", ("projection", "pairs"))
AT_THE_MEAN = 1e-8  # of the farthest class's distance


class Directions(NamedTuple):
    between_scatter: Floats  # Sb (d, d)
    vectors: Floats  # LD1, LD2, … (min(K − 1, Sw's rank), d)
    eigenvalues: Floats

    @property
    def shares(self) -> Floats:
        return self.eigenvalues / float(self.eigenvalues.sum())


def directions(scatters: ClassScatters) -> Directions:
    """Return the leading eigenvectors of Sw⁻¹Sb, with their eigenvalues and Sb."""
    whitener, total = scatters.within_inverse.whitener, scatters.total
    gaps = scatters.means - total.mean
    # Sb = Σ Nᵢ (Mᵢ − M)(Mᵢ − M)ᵀ
    between = (gaps.T * scatters.counts) @ gaps
    # With v = Wᵀu, Sb v = γ Sw v becomes the symmetric problem W Sb Wᵀ u = γu.
    eigenvalues, eigenvectors = np.linalg.eigh(whitener @ between @ whitener.T)
    count = min(len(scatters) - 1, len(whitener))
    # Scaled so that vᵀSw v = N − K.
    vectors = eigenvectors.T[::-1][:count] @ whitener * np.sqrt(total.size - len(scatters))
    for vector in vectors:
        # Class 1 projects above M. If it lies at M, the next class that doesn't sets the sign.
        places = gaps @ vector
        if places[np.argmax(np.abs(places) >= AT_THE_MEAN * np.abs(places).max())] < 0:
            vector *= -1
    return Directions(between, vectors, eigenvalues[::-1][:count].clip(0))


def projection_priors(options: Options, counts: Sequence[int]) -> list[float]:
    return log_priors(options, counts) if options[THRESHOLD] == "prior" else [0.0] * len(counts)


def _by_projection(scatters: ClassScatters, options: Options) -> LinearMachine:
    """Return the classifier that picks the nearest class mean in Fisher's directions.

    They span all the means, so Sw⁻¹ measures the same.
    """
    whitener, within = scatters.within_inverse.whitener, scatters.within
    whitened_means = (scatters.means - within.mean) @ whitener.T
    if not whitened_means.any():
        raise ProblemError("equal_means")
    scaled_means = whitened_means * (within.size - len(scatters))
    at_centre = projection_priors(options, scatters.counts) - np.vecdot(scaled_means, whitened_means) / 2
    machine = LinearMachine(scaled_means @ whitener, at_centre, within.mean)
    # Inverting Sw rounds too, and a tie must outlast that.
    machine.rounding += NESTED_ROUNDING
    return machine


def _pair_options(scatters: ClassScatters, options: Options, pair: Pair) -> Options:
    priors = options[PRIORS]
    if not priors or options[THRESHOLD] != "prior":
        return options
    log_priors(options, scatters.counts)
    return options.changed(
        PRIORS, tuple(priors[label] / (priors[pair[0]] + priors[pair[1]]) for label in pair)
    )


def _train_pair(scatters: ClassScatters, options: Options, first: int, second: int) -> Fisher:
    both = ClassScatters((scatters[first], scatters[second]))
    return Fisher(both, _pair_options(scatters, options, (first, second)))


def by_pairs(scatters: ClassScatters, options: Options) -> PairVote:
    return PairVote(len(scatters), partial(_train_pair, scatters, options))


def count_singular_pairs(vote: PairVote) -> int:
    return sum(isinstance(rule, Fisher) and rule.scatters.is_singular for rule in vote.rules.values())


def train(samples: Samples, options: Options) -> Classifier:
    scatters = samples.scatters
    if len(scatters) == 2:
        return Fisher(scatters, options)
    if options[SCHEME] == "pairs":
        return by_pairs(scatters, options)
    return _by_projection(scatters, options)


def leave_one_out(samples: Samples, options: Options) -> Floats:
    if samples.class_count == 2:
        return fisher_two.leave_one_out(samples, options)
    if options[SCHEME] == "pairs":
        return _votes_without_each(samples, options)
    distances = distances_without_each(samples) * (len(samples) - 1 - samples.class_count)
    discriminants = priors_without_each(samples, partial(projection_priors, options)) - distances / 2
    return refit_gaps(discriminants, samples, lambda fewer: train(fewer, options))


def _votes_without_each(samples: Samples, options: Options) -> Floats:
    """Return each sample's votes (K, n) from the rules trained without it.

    Leaving a sample out changes only the pairs that its class is in.
    """
    scatters = samples.scatters
    vote = by_pairs(scatters, options)
    votes = np.zeros((len(scatters), len(samples)))
    for pair, rule in steps(list(vote.rules.items())):
        both, rows = samples.pair(*pair)
        decided = rule.decide(samples.values)
        try:
            decided[rows] = rule.choose(
                fisher_two.leave_one_out(both, _pair_options(scatters, options, pair))
            )
        except ProblemError as error:
            raise in_pair(error, pair) from None
        add_votes(votes, pair, decided)
    return votes


def by_feature_count(samples: Samples, options: Options) -> Nested:
    scatters = samples.scatters
    if len(scatters) == 2 or options[SCHEME] == "projection":
        return _nested_machine(scatters, options)
    machines = {
        pair: _nested_machine(
            ClassScatters(scatters[label] for label in pair), _pair_options(scatters, options, pair)
        )
        for pair in combinations(range(len(scatters)), 2)
    }

    def votes_for(values: Floats) -> Floats:
        votes = np.zeros((len(scatters), *values.shape))
        for pair, machine in machines.items():
            add_votes(votes, pair, choose(machine(values), NESTED_ROUNDING))
        return votes

    return votes_for


def _nested_machine(scatters: ClassScatters, options: Options) -> Nested:
    """Return a function that gives the discriminants under the first 1, 2, … d features.

    In Cholesky's coordinates each further feature adds one term to every discriminant.
    """
    within = scatters.within
    whitener = scatters.nested_within_whitener()
    means = (scatters.means - within.mean) @ whitener.T
    if not means[:, 0].any():
        raise ProblemError("equal_means")
    slopes = means * (within.size - len(scatters))
    priors = np.array(projection_priors(options, scatters.counts))[:, None, None]
    # gᵢ is measured from halfway to Mᵢ. Two classes' weighted threshold is measured from M.
    origins = means / 2
    if len(scatters) == 2 and options[THRESHOLD] == "weighted":
        origins = (whitener @ (scatters.total.mean - within.mean))[None]

    def discriminants(values: Floats) -> Floats:
        offsets = whitener @ (values - within.mean[:, None]) - origins[:, :, None]
        summed: Floats = np.cumsum(slopes[:, :, None] * offsets, axis=1) + priors
        return summed

    return discriminants


METHOD = Method("fisher", train, (THRESHOLD, SCHEME), leave_one_out, by_feature_count, uses_priors=always)
