"""The table of classifiers. Settings, results, figures, the CLI and the tests all iterate over it."""

from collections.abc import Callable
from typing import NamedTuple

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers import bayes, fisher, karhunen_loeve, nearest, parzen, typed
from fisher_gui.core.classifiers.base import Classifier
from fisher_gui.core.options import Options
from fisher_gui.core.samples import Samples


class Method(NamedTuple):
    train: Callable[[Samples, Options], Classifier]
    leave_one_out: Callable[[Samples, Options], Floats] | None = None  # a closed form; else it is refitted
    optional: bool = False  # ticked by the user
    slow: bool = False  # kept off the window's thread at any size
    learns: bool = True  # cross-validation means nothing otherwise


METHODS = {
    "fisher": Method(fisher.Fisher, fisher.leave_one_out),
    "bayes": Method(bayes.Bayes, bayes.leave_one_out),
    "parzen": Method(parzen.Parzen, optional=True, slow=True),
    "knn": Method(nearest.NearestNeighbours, optional=True, slow=True),
    "kl": Method(karhunen_loeve.KarhunenLoeve, optional=True),
    "typed": Method(typed.TypedRule, learns=False),
}
OPTIONAL_METHODS = tuple(key for key, method in METHODS.items() if method.optional)
