"""What the closed forms of leave-one-out share."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from fisher_gui.core.arrays import Floats, by_block
from fisher_gui.core.classifiers.base import Classifier
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import steps
from fisher_gui.core.samples import Samples

# Below this, a rank-one update loses too many digits.
LEAST_SHARE = 1e-6


def remaining_share(leverage: Floats) -> Floats:
    """Return det(S′) / det(S) when each sample in turn is left out of S. It is NaN where S loses rank."""
    share = 1 - leverage
    share[share < LEAST_SHARE] = np.nan
    return share


def refit_gaps(discriminants: Floats, samples: Samples, train: Callable[[Samples], Classifier]) -> Floats:
    """Return the discriminants (K, n), with those that are NaN worked out by training without the sample.

    Leverages sum to the rank, so there are at most about d such samples in a class.
    """
    for row in steps(np.flatnonzero(np.isnan(discriminants).any(axis=0)).tolist()):
        try:
            classifier = train(samples.take(np.delete(np.arange(len(samples)), row)))
        except ProblemError:
            raise ProblemError("singular_without_one") from None
        found = classifier.discriminants(samples.values[:, [row]])[:, 0]
        # A tie is made exact, since the rounding that it is judged by is another classifier's.
        discriminants[:, row] = np.where(found.max() - found <= classifier.rounding, 0, found - found.max())
    return discriminants


def distances_without_each(samples: Samples) -> Floats:
    """Return (x − Mᵢ)ᵀSw⁻¹(x − Mᵢ), (K, n), with Mᵢ and Sw estimated without x: a rank-one update."""
    scatters = samples.scatters
    scatters.require_per_class(2, "too_few_to_leave_out")
    whitener = scatters.within_inverse.whitener

    def distances_of(label: int, values: Floats) -> Floats:
        scatter = scatters[label]
        # In whitened coordinates Sw is the identity, and leaving u out makes it I − k·uuᵀ.
        offsets = whitener @ (values - scatter.mean[:, None])
        inflation = scatter.size / (scatter.size - 1)
        lengths = (offsets * offsets).sum(axis=0)
        # x lies u + gap from another class's mean, and k·u from its own class's new one.
        gaps = (scatter.mean - scatters.means) @ whitener.T
        along = gaps @ offsets
        distances: Floats = lengths + 2 * along + (gaps * gaps).sum(axis=1, keepdims=True)
        distances += inflation * (lengths + along) ** 2 / remaining_share(inflation * lengths)
        distances[label] *= inflation**2
        return distances

    distances = np.empty((samples.class_count, len(samples)))
    for label in range(samples.class_count):
        distances[:, samples.members(label)] = by_block(
            partial(distances_of, label), samples.values_of(label)
        )
    return distances


def priors_without_each(samples: Samples, log_priors: Callable[[Sequence[int]], list[float]]) -> Floats:
    """Return ln Pᵢ, (K, n). The sample's own priors change with the class of the one that is left out."""
    fewer = np.array(samples.scatters.counts) - np.eye(samples.class_count, dtype=int)
    return np.array([log_priors(counts) for counts in fewer.tolist()]).T.take(samples.labels, axis=1)
