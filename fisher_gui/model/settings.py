"""Everything that decides the results, other than the data."""

from dataclasses import dataclass, field, replace
from typing import Any

from fisher_gui.core.classifiers import METHODS, OPTIONS, USUAL_METHODS
from fisher_gui.core.classifiers.densities import COVARIANCE
from fisher_gui.core.classifiers.typed import RULE
from fisher_gui.core.options import LOSSES, Options
from fisher_gui.model.validity import check_settings
from fisher_gui.people.measures import HEIGHT, WEIGHT
from fisher_gui.people.sexes import SEXES

MAX_QUICK_FOLDS = 10


@dataclass(frozen=True)
class Settings:
    features: tuple[str, ...] = (HEIGHT, WEIGHT)
    classes: tuple[str, ...] = SEXES  # the keys of the ticked classes, in order
    options: Options = field(default_factory=Options)
    methods: tuple[str, ...] = USUAL_METHODS  # the ticked ones
    leave_one_out: bool = False
    folds: int = 0  # 0 for no k-fold validation
    seed: int = 0
    class_limit: int = 0  # train on the first so many of each class; 0 for all

    def __post_init__(self) -> None:
        check_settings(self)

    def changed(self, **changes: Any) -> "Settings":
        """Return the settings with these changes, each given by a field's name or an option's key."""
        options = self.options
        for key in changes.keys() & OPTIONS.keys():
            options = options.changed(OPTIONS[key], changes.pop(key))
        if set(options[LOSSES]) == {1}:
            options = options.changed(LOSSES, ())
        return replace(self, options=options, **changes)

    @property
    def classifiers(self) -> list[str]:
        """The keys of all that is trained, in the order of the results."""
        chosen = set(self.methods)
        if self.options[RULE]:
            chosen.add("typed")
        return [key for key in METHODS if key in chosen]

    @property
    def uses_priors(self) -> bool:
        return any(METHODS[key].uses_priors(self.options) for key in self.methods)

    @property
    def uses_covariance(self) -> bool:
        return any(COVARIANCE in METHODS[key].followed_options for key in self.methods)

    @property
    def uses_losses(self) -> bool:
        return any(METHODS[key].uses_losses for key in self.methods)

    def without_slow_work(self) -> "Settings":
        quick = tuple(key for key in self.methods if not METHODS[key].slow)
        if self.methods and not quick:
            quick = ("fisher",)
        refits = any(not METHODS[key].leave_one_out for key in self.methods)
        folds = self.folds if self.folds <= MAX_QUICK_FOLDS else 0
        return replace(self, methods=quick, folds=folds, leave_one_out=self.leave_one_out and not refits)

    @property
    def slow(self) -> bool:
        return self != self.without_slow_work()
