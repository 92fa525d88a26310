"""What the distance-based classifiers share: standardised features, and repeated samples counted once."""

import numpy as np

from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.samples import Samples
from fisher_gui.core.scatter import root_diagonal


class Standardiser:
    """Centres each feature and divides it by its standard deviation over the whole training set."""

    def __init__(self, samples: Samples) -> None:
        total = samples.scatters.total
        self.centre = total.mean[:, None]
        self.deviation = root_diagonal(total)[:, None] / np.sqrt(total.size - 1)

    def __call__(self, values: Floats) -> Floats:
        scaled: Floats = (values - self.centre) / self.deviation
        return scaled


def distinct(values: Floats) -> tuple[Floats, Integers]:
    """Return the different samples (d, m) among `values` (d, n), and which of them each sample is (n,).

    Measurements are often whole numbers, and then m stays in the thousands however large n grows.
    """
    order = np.argsort(values[0])
    leading = values[0, order]
    if (leading[1:] == leading[:-1]).any():
        order = np.lexsort(values[::-1])
    ordered = values.take(order, axis=1)
    is_new = np.ones(len(order), dtype=bool)
    is_new[1:] = (ordered[:, 1:] != ordered[:, :-1]).any(axis=0)
    which = np.empty(len(order), dtype=np.intp)
    which[order] = np.cumsum(is_new) - 1
    return ordered.compress(is_new, axis=1), which
