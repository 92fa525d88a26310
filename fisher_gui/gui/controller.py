"""The one route for an edit: a pure function, the history, a new analysis, then every panel."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Literal

import numpy as np
from PySide6.QtCore import QObject, Signal

from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.gui.jobs import Job
from fisher_gui.model import edits
from fisher_gui.model.experiment import REPEATS, Experiment, Viewpoint
from fisher_gui.model.history import History
from fisher_gui.model.project import Project
from fisher_gui.model.results.analysis import Analysis, analyse, blank_analysis
from fisher_gui.model.results.plane import Box
from fisher_gui.model.sample_set import SampleSet

# Up to this many numbers an analysis takes a few milliseconds.
SMALL = 40_000
FEW_FEATURES = 64
NO_ROWS = np.empty(0, dtype=np.intp)

# Where the sample table opens: the rows set aside, the picked point, the last row, or the place to type.
SamplesPurpose = Literal["aside", "picked", "end", "entry"]


def _what_is_drawn(experiment: Experiment, shown: SampleSet) -> object:
    """Return what sets a figure's axes. With more than two features, they follow the rule in focus."""
    focus = experiment.focus if len(experiment.features) > 2 else ""
    return experiment.features, experiment.settings.classes, experiment.axes, focus, shown.name, shown.sources


def trials_key(experiment: Experiment) -> object:
    """Return what tells one experiment's trials from another's, and outlasts a change of its name."""
    return experiment.training, experiment.settings.classes


class Controller(QObject):
    changed = Signal()  # the experiment, its analysis or the shown set
    edited = Signal()  # the project
    started_over = Signal()  # with another experiment, of this project or a new one
    left_lab = Signal()  # the project's only experiment has been replaced by one of other data
    marked = Signal()  # the typed sample or the selected rows
    samples_wanted = Signal(str)  # something asks for the sample table, with a SamplesPurpose
    unknown_wanted = Signal()  # the list of samples to classify
    refused = Signal(object)  # a Problem
    said = Signal(str)
    exported = Signal(object)  # a Path

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.history = History(project)
        self.analysis = analyse(project.experiment)
        self._put_by: list[Analysis] = []  # of other experiments, so that going back to one takes no time
        self.is_blank = False  # the analysis only stands in for an experiment's first one
        self.job = Job(self)
        self.shown_set = 0
        # What is in the fields and not yet in the experiment. It is here so that it outlasts the widgets.
        self.drafts: defaultdict[object, dict[str, str]] = defaultdict(dict)
        self.typed: list[float] = []  # the sample in the form
        self.selected: Integers = NO_ROWS
        self.zoom: Box | None = None
        self.shows_statistics = False  # the tests and tables are unfolded
        self.trial_kind = REPEATS  # the kind that is shown
        self.seen_trials: set[tuple[object, str]] = set()  # since the last report; each with `trials_key`
        self.update: Floats | None = None  # a, at the step that is looked at

    @property
    def project(self) -> Project:
        return self.history.project

    @property
    def experiment(self) -> Experiment:
        return self.project.experiment

    @property
    def is_current(self) -> bool:
        return self.analysis.experiment is self.experiment

    @property
    def analysed_set(self) -> int:
        """The shown set in an analysis that may lag behind the experiment."""
        return min(self.shown_set, len(self.analysis.sets) - 1)

    def edit(self, function: Callable[..., Experiment], *arguments: Any, **named: Any) -> bool:
        """Return whether `function(experiment, ...)` was accepted.

        If so, it is one step that can be undone.
        """
        try:
            experiment = function(self.experiment, *arguments, **named)
        except ProblemError as error:
            self.refused.emit(error.problem)
            return False
        self.adopt(experiment)
        return True

    def adopt(self, experiment: Experiment) -> None:
        """Go on to an experiment that is already worked out, as one step."""
        self.adopt_project(self.project.with_experiment(experiment))

    def adopt_project(self, project: Project) -> None:
        before = self.project
        if not project.has_same_work(before):
            self.history.push(project)
            self._follow_project(before)

    def open_experiment(self, index: int) -> None:
        before = self.project
        if index != before.open:
            self.history.open_experiment(index)
            self._follow_project(before)

    def focus_on(self, method: str) -> None:
        """Looking at another method is saved, but is no step to undo, and leaves redo as it is."""
        before = self.experiment
        if (experiment := edits.focus_on(before, method)) is not before:
            self.history.amend(self.project.with_experiment(experiment))
            self._follow(before)

    def look_from(self, viewpoint: Viewpoint) -> None:
        """Turning the figure is saved, but is no step to undo either."""
        before = self.experiment
        if viewpoint != before.viewpoint:
            self.history.amend(self.project.with_experiment(replace(before, viewpoint=viewpoint)))
            self._follow(before)

    def change_settings(self, **changes: Any) -> None:
        self.edit(edits.change_settings, **changes)

    def change(self, **fields: Any) -> None:
        if any(getattr(self.experiment, name) != value for name, value in fields.items()):
            self.edit(replace, **fields)

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def _travel(self, step: Callable[[], None]) -> None:
        before = self.project
        step()
        self.selected = NO_ROWS
        self._follow_project(before)

    def start_over(self, project: Project) -> None:
        self.history = History(project)
        self.drafts, self._put_by, self.seen_trials = defaultdict(dict), [], set()
        self.shows_statistics = False
        self._show_another()

    def _follow_project(self, before: Project) -> None:
        project = self.project
        is_in_place = (project.open, len(project.experiments)) == (before.open, len(before.experiments))
        if is_in_place or project.experiment is before.experiment:
            self._follow(before.experiment)
            return
        analyses = {analysis.experiment: analysis for analysis in (*self._put_by, self.analysis)}
        self._put_by = [analyses[experiment] for experiment in project.experiments if experiment in analyses]
        self._show_another()

    def _show_another(self) -> None:
        """Nothing of the experiment that was shown stays on the screen."""
        known = next((analysis for analysis in self._put_by if analysis.is_of(self.experiment)), None)
        self.shown_set, self.zoom, self.selected, self.typed, self.update = 0, None, NO_ROWS, [], None
        self.analysis, self.is_blank = known or blank_analysis(self.experiment), known is None
        self.started_over.emit()
        self._follow(self.experiment)

    def stop_slow_work(self) -> None:
        settings = self.experiment.settings
        if settings.slow:
            self.edit(edits.use_settings, settings.without_slow_work())

    @property
    def is_small(self) -> bool:
        """Whether an analysis is over before a thread could have started."""
        experiment = self.experiment
        pairs = max(len(experiment.settings.classes) // 4, 1)
        return (
            experiment.size * pairs <= SMALL
            and len(experiment.features) <= FEW_FEATURES
            and not experiment.settings.slow
        )

    def show_set(self, index: int) -> None:
        if index != self.shown_set:
            self.shown_set, self.zoom, self.selected = index, None, NO_ROWS
            self.changed.emit()

    def set_typed(self, values: list[float]) -> None:
        if values != self.typed:
            self.typed = values
            self.marked.emit()

    def select(self, rows: Integers) -> None:
        self.selected = rows
        self.marked.emit()

    def show_update(self, vector: Floats | None) -> None:
        self.update = vector
        self.marked.emit()

    def _follow(self, before: Experiment) -> None:
        experiment = self.experiment
        was_shown = before.sets[min(self.shown_set, len(before.sets) - 1)]
        if len(experiment.sets) > len(before.sets) and experiment.sets[1:-1] == before.sets[1:]:
            self.shown_set = len(experiment.sets) - 1
        self.shown_set = min(self.shown_set, len(experiment.sets) - 1)
        shown = experiment.sets[self.shown_set]
        if len(shown) != len(was_shown) or shown.name != was_shown.name:
            self.selected = NO_ROWS
        if _what_is_drawn(experiment, shown) != _what_is_drawn(before, was_shown):
            self.zoom = None
        if experiment.features != before.features:
            self.typed = []
        self.edited.emit()
        if self.analysis.is_of(experiment):
            self.job.cancel()
            self._show(replace(self.analysis, experiment=experiment))
            return
        at_once = self.is_small
        self.job.start(partial(analyse, experiment), self._show, at_once)
        if not at_once:
            self.changed.emit()

    def _show(self, analysis: Analysis) -> None:
        if analysis.classifiers is not self.analysis.classifiers or analysis.focus != self.analysis.focus:
            self.update = None
        self.analysis, self.is_blank = analysis, False
        self.changed.emit()
