"""Ranking features by how well each separates the classes on its own."""

import numpy as np

from fisher_gui.core.arrays import Integers
from fisher_gui.core.samples import Samples


def best_first(samples: Samples) -> Integers:
    """Return the features in falling order of Fisher's criterion for one feature, Sb's diagonal over Sw's."""
    scatters = samples.scatters
    between = scatters.counts @ (scatters.means - scatters.total.mean) ** 2
    within = scatters.within.matrix.diagonal()
    # A feature that is constant within every class can't be trained on, so it comes last.
    ratios = np.divide(between, within, out=np.full(len(within), -1.0), where=within > 1e-24 * between)
    return np.argsort(-ratios, kind="stable")
