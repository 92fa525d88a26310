"""`analyse(experiment)`: the one set of results that the window, the CLI and every export show."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from fisher_gui.core import validation
from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.classifiers.base import Classifier
from fisher_gui.core.classifiers.fisher_two import THRESHOLD, Fisher
from fisher_gui.core.classifiers.linear import Linear, LinearRule
from fisher_gui.core.options import log_losses
from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.core.progress import part, steps
from fisher_gui.core.samples import MAX_CLASSES, Samples
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.outcomes import (
    K_FOLD,
    LEAVE_ONE_OUT,
    REST,
    TEST,
    TRAINING,
    Evaluation,
    Outcome,
    Verdict,
    verdicts_on,
)
from fisher_gui.model.results.set_checks import check_each_class_has_the_features, check_repeats, check_scale
from fisher_gui.model.results.thresholds import MIN_DIGITS, Threshold, digits_for
from fisher_gui.model.results.unknown import UnknownSamples
from fisher_gui.model.usable import UsableRows

# For the progress bar.
SLOW_METHOD_COST = 100  # where a quick method's is 1
EVALUATION_SHARE = 0.95


@dataclass(eq=False)
class Analysis:
    experiment: Experiment
    sets: list[UsableRows] = field(default_factory=list)
    classifiers: dict[str, Classifier] = field(default_factory=dict)
    evaluations: list[Evaluation] = field(default_factory=list)
    thresholds: dict[str, Threshold] = field(default_factory=dict)
    # With so many, each linear rule as shown decides every sample as it does here.
    digits: dict[str, int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    @property
    def training(self) -> Samples:
        return self.sets[0].samples

    @property
    def fisher(self) -> Fisher | None:
        """Fisher's one rule, where there are two classes."""
        classifier = self.classifiers.get("fisher")
        return classifier if isinstance(classifier, Fisher) else None

    @property
    def focus(self) -> str:
        """The key of the classifier that the figures and the verdict follow. Empty if none is trained."""
        chosen = self.experiment.focus
        return chosen if chosen in self.classifiers else next(iter(self.classifiers), "")

    @property
    def focus_first(self) -> list[str]:
        """The keys of the trained classifiers."""
        return sorted(self.classifiers, key=lambda key: key != self.focus)

    @cached_property
    def linear_rules(self) -> dict[str, LinearRule]:
        """Of the classifiers that divide two classes by one hyperplane. The one in focus is first."""
        if len(self.training.counts) != 2 or not min(self.training.counts):
            return {}
        rules = {}
        for key in self.focus_first:
            classifier = self.classifiers[key]
            if isinstance(classifier, Linear):
                rules[key] = classifier.pair_rules()[0, 1]
        return {key: rule for key, rule in rules.items() if rule.weights.any()}

    @property
    def projected_method(self) -> str:
        """The key of the rule whose w the samples are projected on. Empty if there is none."""
        return next(iter(self.linear_rules), "")

    def digits_of(self, classifier: Classifier) -> int:
        keys = (key for key, trained in self.classifiers.items() if trained is classifier)
        return self.digits.get(next(keys, ""), MIN_DIGITS)

    def samples_of(self, kind: str, set_index: int) -> Samples:
        """Return what an evaluation judges."""
        return self.sets[set_index].rest if kind == REST else self.sets[set_index].samples

    @property
    def outcomes_on_rest(self) -> dict[str, Outcome]:
        return next((evaluation.outcomes for evaluation in self.evaluations if evaluation.kind == REST), {})

    def is_of(self, experiment: Experiment) -> bool:
        """Return whether these are also that experiment's results."""
        analysed = self.experiment.sets, self.experiment.settings, self.experiment.classes
        return analysed == (experiment.sets, experiment.settings, experiment.classes)

    def outcomes_on(self, set_index: int) -> dict[str, Outcome]:
        plain = (evaluation for evaluation in self.evaluations if evaluation.kind in (TRAINING, TEST))
        return next((evaluation.outcomes for evaluation in plain if evaluation.set_index == set_index), {})

    def classify(self, sample: Sequence[float]) -> dict[str, Verdict]:
        values = np.array(sample, dtype=float)[:, None]
        return {key: verdicts_on(classifier, values)[0] for key, classifier in self.classifiers.items()}

    @cached_property
    def unknown(self) -> UnknownSamples:
        return UnknownSamples(self.experiment, self.sets)

    @contextmanager
    def collect_problems(self, **place: Any) -> Iterator[None]:
        """Record a problem, and carry on with the rest."""
        try:
            yield
        except ProblemError as error:
            self.problems.append(with_names(self.experiment, error.problem, **place))


def with_names(experiment: Experiment, problem: Problem, **place: Any) -> Problem:
    """Return the problem with its place, and with its classes and features named.

    The core knows classes and features only by their numbers.
    """
    arguments, names = {**place, **problem.arguments}, experiment.class_names
    if "class_index" in arguments:
        arguments["class_name"] = names[arguments.pop("class_index")]
    if "pair" in arguments:
        arguments["pair"] = [names[label] for label in arguments["pair"]]
    if "columns" in arguments:
        arguments["columns"] = [experiment.settings.features[at] for at in arguments["columns"]]
    return Problem(problem.code, arguments)


def require_ticks(experiment: Experiment) -> None:
    if not experiment.settings.features:
        raise ProblemError("no_features")
    if not experiment.settings.classifiers:
        raise ProblemError("no_methods")
    require_classes(experiment)


def require_classes(experiment: Experiment) -> None:
    if (count := len(experiment.settings.classes)) > MAX_CLASSES:
        raise ProblemError("too_many_classes", count=count, limit=MAX_CLASSES)
    if count < 2:
        raise ProblemError("too_few_classes" if len(experiment.classes) > 1 else "one_class")


def blank_analysis(experiment: Experiment) -> Analysis:
    """Return what can be shown before any work is done: the sets with no rows, and no results."""
    no_rows = np.empty(0, dtype=np.intp)
    return _with_usable_rows(
        replace(experiment, sets=tuple(sample_set.take(no_rows) for sample_set in experiment.sets))
    )


def evaluate(experiment: Experiment) -> Analysis:
    """Return the classifiers and their errors, without what only the full display needs."""
    analysis, settings = _with_usable_rows(experiment), experiment.settings
    methods = []
    with analysis.collect_problems():
        require_ticks(experiment)
        check_each_class_has_the_features(analysis.sets[0])
        methods = settings.classifiers
    plan = _evaluation_plan(analysis)
    costs = [_cost(analysis, kind, index) for kind, index in plan]
    # Training costs about as much as one pass through the training set.
    training_share = len(analysis.training) / max(len(analysis.training) + sum(costs), 1)
    with part(0, training_share):
        for key in steps(methods, _method_costs(methods)):
            with analysis.collect_problems(method=key):
                analysis.classifiers[key] = METHODS[key].train(analysis.training, settings.options)
    with part(training_share, 1):
        for kind, index in steps(plan, costs):
            if outcomes := _outcomes(analysis, kind, analysis.samples_of(kind, index)):
                analysis.evaluations.append(Evaluation(kind, index, outcomes))
    return analysis


def _evaluation_plan(analysis: Analysis) -> list[tuple[str, int]]:
    """Return each kind of evaluation that is wanted, with the index of its set."""
    settings, plan = analysis.experiment.settings, [(TRAINING, 0)]
    if settings.leave_one_out:
        plan.append((LEAVE_ONE_OUT, 0))
    if settings.folds:
        plan.append((K_FOLD, 0))
    plan += [(TEST, index) for index in range(1, len(analysis.sets))]
    plan.append((REST, 0))
    return [(kind, index) for kind, index in plan if len(analysis.samples_of(kind, index))]


def _cost(analysis: Analysis, kind: str, index: int) -> int:
    """Return roughly how many samples an evaluation goes through."""
    settings, count = analysis.experiment.settings, len(analysis.samples_of(kind, index))
    if kind == K_FOLD:
        return count * min(settings.folds, count)
    has_refits = any(METHODS[key].learns and not METHODS[key].leave_one_out for key in settings.classifiers)
    if kind == LEAVE_ONE_OUT and has_refits and count <= validation.MAX_REFITS:
        return count * count
    return count


def _method_costs(keys: Sequence[str]) -> list[int]:
    return [SLOW_METHOD_COST if METHODS[key].slow else 1 for key in keys]


def _outcomes(analysis: Analysis, kind: str, samples: Samples) -> dict[str, Outcome]:
    keys = [key for key in analysis.classifiers if METHODS[key].learns or kind not in (LEAVE_ONE_OUT, K_FOLD)]
    outcomes = {}
    for key in steps(keys, _method_costs(keys)):
        with analysis.collect_problems(method=key, setting="folds" if kind == K_FOLD else "leave_one_out"):
            discriminants = _discriminants(analysis, key, kind, samples)
            outcomes[key] = Outcome(samples, analysis.classifiers[key], discriminants)
    return outcomes


def analyse(experiment: Experiment) -> Analysis:
    with part(0, EVALUATION_SHARE):
        analysis = evaluate(experiment)
    with part(EVALUATION_SHARE, 1):
        _add_details(analysis)
    return analysis


def _add_details(analysis: Analysis) -> None:
    experiment, options = analysis.experiment, analysis.experiment.settings.options
    sets = [usable.samples for usable in analysis.sets]
    # Bayes stops at a bad prior, before it has looked at the losses.
    has_losses = experiment.settings.classes and experiment.settings.uses_losses
    if has_losses and not any(problem.code == "bad_loss" for problem in analysis.problems):
        with analysis.collect_problems():
            log_losses(options, len(experiment.settings.classes))
    if fisher := analysis.fisher:
        for rule in THRESHOLD.choices:
            with analysis.collect_problems():
                analysis.thresholds[rule] = Threshold.of(fisher, options.changed(THRESHOLD, rule), sets)
    if analysis.linear_rules:
        values = np.hstack([samples.values for samples in (*sets, analysis.sets[0].rest)])
        analysis.digits = {key: digits_for(rule, values) for key, rule in analysis.linear_rules.items()}
    for test, samples in zip(experiment.sets[1:], sets[1:], strict=True):
        with analysis.collect_problems(set_name=test.name):
            check_scale(analysis.training, samples)
        with analysis.collect_problems(set_name=test.name):
            check_repeats(experiment.training, test)


def _with_usable_rows(experiment: Experiment) -> Analysis:
    analysis = Analysis(experiment)
    analysis.sets = [_usable_rows(analysis, index) for index in range(len(experiment.sets))]
    return analysis


def _usable_rows(analysis: Analysis, index: int) -> UsableRows:
    experiment = analysis.experiment
    sample_set = experiment.sets[index]
    limit = experiment.settings.class_limit if index == 0 else 0
    with analysis.collect_problems(set_name=sample_set.name):
        present = set(sample_set.column_names)
        for name in experiment.settings.features:
            if name not in present and len(sample_set):
                raise ProblemError("feature_absent", column=name)
        return UsableRows.of(experiment, sample_set, limit)
    return UsableRows.of(experiment, replace(sample_set, columns=(), values=sample_set.values[:0]))


def _discriminants(analysis: Analysis, key: str, kind: str, samples: Samples) -> Floats:
    settings = analysis.experiment.settings
    if kind == LEAVE_ONE_OUT:
        return validation.leave_one_out(METHODS[key], samples, settings.options)
    if kind == K_FOLD:
        return validation.k_fold(METHODS[key], samples, settings.options, settings.folds, settings.seed)
    return analysis.classifiers[key].discriminants(samples.values)
