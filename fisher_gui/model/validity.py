"""The one set of rules for what a valid project is.

Each value is checked as it is made, so no edit can break a rule, and opening a file asks nothing more.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from fisher_gui.columns import MAX_COLUMNS, MAX_ROWS
from fisher_gui.core.classifiers import OPTIONS, TICKABLE_METHODS
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.trials import MAX_REPEATS
from fisher_gui.core.validation import MAX_SEED
from fisher_gui.model.classes import MAX_KNOWN_CLASSES
from fisher_gui.model.selection import BEST, STEPWISE

if TYPE_CHECKING:
    from fisher_gui.model.experiment import Experiment
    from fisher_gui.model.project import Project
    from fisher_gui.model.sample_set import SampleSet
    from fisher_gui.model.settings import Settings

EXAMPLES = ("simulated", "nhanes", "iris")
# Both are far from overflowing, even when they are multiplied together and squared.
MAX_SAMPLE_VALUE = 1e30
MAX_SETTING_VALUE = 1e100
MAX_EXPERIMENTS = 200
MAX_PROGRAMS = 20


def is_savable(value: Any, limit: float = MAX_SETTING_VALUE) -> bool:
    """Return whether a number, or every number in a sequence, is finite and within the limit."""
    if isinstance(value, tuple | list):
        return all(number is not None and is_savable(number, limit) for number in value)
    return not isinstance(value, int | float) or abs(value) <= limit


def _require(condition: object) -> None:
    if not condition:
        raise ProblemError("inconsistent")


def _require_savable(values: Iterable[Any], limit: float = MAX_SETTING_VALUE) -> None:
    if not all(is_savable(value, limit) for value in values):
        raise ProblemError("number_too_large")


def _are_distinct(names: Sequence[str]) -> bool:
    return len(set(names)) == len(names)


def check_settings(settings: "Settings") -> None:
    """An option may be outside its own range. It then gets its sentence when the experiment is analysed."""
    _require(_are_distinct(settings.features) and _are_distinct(settings.classes))
    _require(set(settings.methods) <= set(TICKABLE_METHODS))
    _require(0 <= settings.folds <= MAX_ROWS and 0 <= settings.class_limit <= MAX_ROWS)
    _require(0 <= settings.seed <= MAX_SEED)
    for key, value in settings.options.values.items():
        _require(key in OPTIONS and OPTIONS[key].is_of_its_kind(value))
    _require_savable(settings.options.values.values())


def check_set(sample_set: "SampleSet") -> None:
    # The empty name is the label's.
    names, count = ["", *sample_set.column_names], len(sample_set)
    if not _are_distinct(names):
        raise ProblemError("name_taken", name=max(names, key=names.count))
    if count > MAX_ROWS:
        raise ProblemError("too_many_rows", limit=MAX_ROWS)
    if len(sample_set.columns) > MAX_COLUMNS:
        raise ProblemError("too_many_columns", limit=MAX_COLUMNS)
    _require(all(array.shape[-1] == count for array in sample_set.arrays))
    _require(len(sample_set.values) == len(sample_set.columns))
    _require(sample_set.example in ("", *EXAMPLES))
    _require(sample_set.has_known_marks)
    _require(sample_set.labels.min(initial=0) >= -1 and sample_set.file_rows.min(initial=0) >= 0)
    _require(sample_set.origins.min(initial=0) >= -1)
    _require(sample_set.origins.max(initial=-1) < len(sample_set.sources))
    for source in sample_set.sources:
        _require(set(source.reading.unticked) <= source.reading.names.keys())
    if sample_set.split:
        share, seed = sample_set.split
        _require(0 < share < 1 and 0 <= seed <= MAX_SEED)
    # These two pass over NaN, which stands for a missing value.
    extremes = [extreme.reduce(sample_set.values, axis=None, initial=0) for extreme in (np.fmin, np.fmax)]
    _require_savable(extremes, MAX_SAMPLE_VALUE)


def check_experiment(experiment: "Experiment") -> None:
    """A row of the comparison may name classes that are gone. The settings in use may not."""
    keys = [known.key for known in experiment.classes]
    names = [known.name for known in experiment.classes]
    if not (_are_distinct(keys) and _are_distinct(names) and all(names)):
        raise ProblemError("bad_class_names")
    if len(keys) > MAX_KNOWN_CLASSES:
        raise ProblemError("too_many_known_classes", limit=MAX_KNOWN_CLASSES)
    _require(experiment.sets)
    _require(all(sample_set.labels.max(initial=-1) < len(keys) for sample_set in experiment.sets))
    _require(set(experiment.settings.classes) <= set(keys))
    _require(0 < experiment.plan.share < 1 and 1 <= experiment.plan.repeats <= MAX_REPEATS)
    if selection := experiment.last_selection:
        _require(selection.kind in (STEPWISE, BEST) and len(selection.class_names) == len(selection.counts))
        _require(_are_distinct(selection.candidates))
    _require_savable([experiment.exploration, experiment.viewpoint, *experiment.other_answers.values()])
    _require_savable((value for sample in experiment.recorded for _name, value in sample), MAX_SAMPLE_VALUE)


def check_project(project: "Project") -> None:
    _require(0 <= project.open < len(project.experiments))
    if len(project.experiments) > MAX_EXPERIMENTS:
        raise ProblemError("too_many_experiments", limit=MAX_EXPERIMENTS)
    if len(project.programs) > MAX_PROGRAMS:
        raise ProblemError("too_many_programs", limit=MAX_PROGRAMS)
    names = [experiment.name for experiment in project.experiments]
    if not _are_distinct(names):
        raise ProblemError("name_taken", name=max(names, key=names.count))
