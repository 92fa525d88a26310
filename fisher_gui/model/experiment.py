"""One part of a lab sheet: its data, its settings and the student's working, as one immutable value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fisher_gui.columns import Column
from fisher_gui.core.trials import Plan
from fisher_gui.model.classes import NO_CLASS, SEX_CLASSES, SampleClass
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.model.selection import Selection
from fisher_gui.model.settings import Settings
from fisher_gui.model.validity import check_experiment
from fisher_gui.people.measures import BODY_COLUMNS
from fisher_gui.text import unused_name

REPEATS, FEATURES, SIZE = TRIAL_KINDS = "repeats", "features", "size"
FIGURES = ("decision", "projection", "roc", *TRIAL_KINDS)


class Exploration(NamedTuple):
    """The projection view's departure from the rule."""

    turn: float = 0.0  # degrees
    shift: float = 0.0  # of the threshold, in units of the rule's m̃₁ − m̃₂


class Viewpoint(NamedTuple):
    """Where three dimensions are seen from, in degrees."""

    elevation: float = 20.0
    azimuth: float = -60.0

    def turned(self, up: float, around: float) -> "Viewpoint":
        return Viewpoint(
            min(max(self.elevation + up, -90.0), 90.0), (self.azimuth + around + 180) % 360 - 180
        )


class Pinned(NamedTuple):
    """A row of the comparison."""

    settings: Settings
    name: str = ""


Recorded = tuple[tuple[str, float], ...]  # each feature's name and value
Question = tuple[tuple[str, ...], tuple[str, ...]]  # the features and classes that a typed rule is for


@dataclass(frozen=True, eq=False)
class Experiment:
    sets: tuple[SampleSet, ...] = field(default_factory=lambda: (SampleSet.typed(BODY_COLUMNS),))
    classes: tuple[SampleClass, ...] = SEX_CLASSES  # all that any set has; the settings tick some
    settings: Settings = field(default_factory=Settings)
    pinned: tuple[Pinned, ...] = ()
    recorded: tuple[Recorded, ...] = ()  # classified in the form, and kept for the report
    other_answers: Mapping[Question, tuple[float, ...]] = field(default_factory=dict)  # for other ticks
    axes: tuple[str, ...] = ()  # the two or three features to draw, if the user has chosen them
    exploration: Exploration = field(default_factory=Exploration)
    plan: Plan = field(default_factory=Plan)  # of the trials
    workings: Mapping[Question, Mapping[str, str]] = field(default_factory=dict)  # each step, as typed
    focus: str = ""  # the classifier that the figures and the verdict follow; the first if it is empty
    reported_trials: tuple[str, ...] = ()  # the kinds that go into the report
    name: str = ""
    viewpoint: Viewpoint = field(default_factory=Viewpoint)
    last_selection: Selection | None = None

    def __post_init__(self) -> None:
        check_experiment(self)

    def under(self, settings: Settings) -> "Experiment":
        """Return the same data under a comparison row's settings. A class that is gone has no samples."""
        classes = list(self.classes)
        for key in settings.classes:
            if all(known.key != key for known in classes):
                classes.append(SampleClass(key, unused_name(key, [known.name for known in classes])))
        return replace(self, classes=tuple(classes), settings=settings)

    @property
    def training(self) -> SampleSet:
        return self.sets[0]

    @property
    def has_own_training(self) -> bool:
        return bool(len(self.training)) and not self.training.example

    @property
    def has_own_samples(self) -> bool:
        return any(len(sample_set) and not sample_set.example for sample_set in self.sets)

    @property
    def features(self) -> tuple[Column, ...]:
        units = dict(self.training.columns)
        return tuple(Column(name, units.get(name, "")) for name in self.settings.features)

    @property
    def selection(self) -> Selection | None:
        """How the ticked features were chosen, unless they were ticked by hand."""
        last = self.last_selection
        return last if last and last.features == self.settings.features else None

    @property
    def drawn_features(self) -> tuple[int, ...]:
        """The places, among the ticked features, of those that the user has put on the axes."""
        ticked = self.settings.features
        return tuple(dict.fromkeys(ticked.index(name) for name in self.axes if name in ticked))

    @property
    def is_drawn_in_space(self) -> bool:
        return len(self.drawn_features) == 3

    @property
    def ticked_classes(self) -> tuple[SampleClass, ...]:
        """In order. Results number the classes by their places here."""
        known = {known_class.key: known_class for known_class in self.classes}
        return tuple(known[key] for key in self.settings.classes)

    @property
    def class_names(self) -> list[str]:
        return [ticked.name for ticked in self.ticked_classes]

    @property
    def is_about_people(self) -> bool:
        """As the training file's reading has it. Typed rows are judged by their classes and columns."""
        for source in self.training.sources:
            if source.reading.people is not None:
                return source.reading.people
        has_sexes = {known.sex for known in self.classes} >= {known.sex for known in SEX_CLASSES}
        return has_sexes or any(column in BODY_COLUMNS for column in self.training.columns)

    def named_values(self, values: Sequence[float]) -> Recorded:
        return tuple(zip(self.settings.features, values, strict=True))

    @property
    def may_have_unknown(self) -> bool:
        """Whether anything is recorded, or some row has no class."""
        return bool(self.recorded) or any(
            sample_set.labels.min(initial=0) == NO_CLASS for sample_set in self.sets
        )

    @property
    def size(self) -> int:
        """How many numbers an analysis goes through."""
        return sum(map(len, self.sets)) * len(self.settings.features)
