"""The experiment that a command's options describe."""

import argparse
from collections.abc import Sequence
from dataclasses import replace

from fisher_gui.cli.arguments import refuse_value, require_count
from fisher_gui.cli.reading import FileReader, column_index, no_such_column
from fisher_gui.core.classifiers import METHODS, OPTIONS
from fisher_gui.core.options import Numbers, two_priors
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.trials import Plan
from fisher_gui.i18n import _
from fisher_gui.importing.about_people.measures import standard_name
from fisher_gui.importing.proposing.proposal import Proposal
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.importing.sets import combine
from fisher_gui.importing.typed import typed_value
from fisher_gui.model import edits
from fisher_gui.model.classes import NO_CLASS, class_finder
from fisher_gui.model.experiment import FEATURES, REPEATS, SIZE, Experiment, Viewpoint
from fisher_gui.model.results.comparison import usual_sweep
from fisher_gui.people.measures import doubt_about
from fisher_gui.storage.project_file import open_example

_PLAIN_SETTINGS = (*OPTIONS, "leave_one_out", "folds", "seed", "class_limit")


def build_experiment(arguments: argparse.Namespace, reader: FileReader, experiment: Experiment) -> Experiment:
    """Return what the options make of a project's open `experiment`, or of their own data."""
    first = None
    if arguments.train:
        proposals = reader.read_set([word for words in arguments.train for word in words], TrainingSchema())
        experiment, first = edits.set_training(Experiment(), combine(proposals)), proposals[0]
    elif arguments.example:
        experiment = open_example(arguments.example)
    if arguments.features:
        experiment = edits.change_settings(
            experiment, features=_feature_names(experiment, arguments.features, first)
        )
    if arguments.classes:
        experiment = edits.change_settings(experiment, classes=_class_keys(experiment, arguments.classes))
    experiment = _with_settings(experiment, arguments)
    if arguments.command == "evaluate":
        return _with_evaluation(experiment, arguments, reader, first)
    if arguments.stepwise:
        experiment = edits.tick_stepwise(experiment)
    return _with_tests(experiment, arguments, reader) if arguments.command == "check" else experiment


def _with_tests(experiment: Experiment, arguments: argparse.Namespace, reader: FileReader) -> Experiment:
    for words in arguments.test:
        proposals = reader.read_set(words, TrainingSchema.of(experiment))
        for proposal in proposals:
            proposal.require_expected_features()
        experiment = edits.join_rows(experiment, None, combine(proposals))
    return experiment


def _class_keys(experiment: Experiment, words: Sequence[str]) -> tuple[str, ...]:
    labels = list(map(class_finder(experiment.classes), words))
    if NO_CLASS in labels:
        known = [sample_class.name for sample_class in experiment.classes]
        raise ProblemError("no_such_class", name=words[labels.index(NO_CLASS)], values=known)
    return tuple(experiment.classes[label].key for label in dict.fromkeys(labels))


def _feature_names(experiment: Experiment, words: Sequence[str], first: Proposal | None) -> tuple[str, ...]:
    """Return the names of the features that the words stand for.

    Numbers count the first training file's columns, or else the experiment's.
    """
    known, found = experiment.training.column_names, []
    for word in words:
        if word in known or standard_name(word) in known:
            found.append(word if word in known else standard_name(word))
        elif first:
            index = column_index(first.table, word, first.reading.names)
            if index is None or not first.reading.names[index]:
                raise no_such_column(first, word)
            found.append(first.reading.names[index])
        elif word.isdecimal() and 1 <= int(word) <= len(known):
            found.append(known[int(word) - 1])
        else:
            raise ProblemError("no_such_column", name=word, values=known)
    return tuple(dict.fromkeys(found))


def _with_settings(experiment: Experiment, arguments: argparse.Namespace) -> Experiment:
    given = {name: getattr(arguments, name, None) for name in _PLAIN_SETTINGS}
    changes = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in given.items()
        if value is not None
    }
    class_count = len(experiment.settings.classes)
    for key, flag in (("priors", "--priors"), ("losses", "--loss")):
        if key in changes:
            require_count(arguments, flag, changes[key], class_count)
    for key, option in OPTIONS.items():
        if key in changes and isinstance(option, Numbers) and option.per_feature:
            require_count(arguments, f"--{key.replace('_', '-')}", changes[key], len(experiment.features) + 1)
    if arguments.prior == "sample":
        changes["priors"] = None
    elif arguments.prior:
        require_count(arguments, "--priors", (arguments.prior, 1 - arguments.prior), class_count)
        changes["priors"] = two_priors(arguments.prior)
    flags = {key: value for key in METHODS if (value := getattr(arguments, key, None)) is not None}
    for key, value in flags.items():
        if not isinstance(value, bool):
            changes[METHODS[key].options[0].key] = value
        if arguments.methods and key not in arguments.methods:
            arguments.wrong_call(_("--{method} 不在 --methods 之中").format(method=key))
    ticked = arguments.methods or [*experiment.settings.methods, *flags]
    changes["methods"] = tuple(key for key in METHODS if key in ticked)
    if "rule" in changes:
        experiment = edits.set_working(experiment, {}, ())
    experiment = edits.change_settings(experiment, **changes)
    return edits.focus_on(experiment, arguments.methods[0]) if arguments.methods else experiment


def asked_trials(arguments: argparse.Namespace) -> list[str]:
    """Return the kinds of trials to run: the repeats, and then at most one curve."""
    if arguments.command != "evaluate":
        return []
    curve = arguments.curve or (arguments.view if arguments.view in (FEATURES, SIZE) else None)
    has_repeats = arguments.repeat or arguments.view == REPEATS or (arguments.experiment and not curve)
    return [kind for kind in (REPEATS if has_repeats else None, curve) if kind]


def _with_evaluation(
    experiment: Experiment, arguments: argparse.Namespace, reader: FileReader, first: Proposal | None
) -> Experiment:
    asked = asked_trials(arguments)
    # Each repeat splits the whole training set for itself.
    is_repeated = bool(arguments.repeat) or REPEATS in asked
    by_leave_one_out = not is_repeated
    # A saved project's curve is drawn as the window drew it.
    if arguments.project and not (is_repeated or arguments.curve):
        by_leave_one_out = experiment.plan.leave_one_out
    if asked:
        plan = Plan(
            share=arguments.split or experiment.plan.share,
            repeats=arguments.repeat or experiment.plan.repeats,
            leave_one_out=by_leave_one_out,
            best_first=arguments.best_first or experiment.plan.best_first,
        )
        experiment = replace(experiment, plan=plan)
    if arguments.split and not is_repeated:
        experiment = edits.split_training(experiment, arguments.split, experiment.settings.seed)
    if arguments.stepwise:
        experiment = edits.tick_stepwise(experiment)
    experiment = _with_tests(experiment, arguments, reader)
    if arguments.pin:
        experiment = edits.pin(experiment, [experiment.settings])
    if arguments.sweep:
        experiment = edits.pin(experiment, usual_sweep(experiment.settings))
    moves = {
        name: getattr(arguments, name) for name in ("turn", "shift") if getattr(arguments, name) is not None
    }
    typed = (typed_sample(experiment, words, arguments, "--person") for words in arguments.person)
    axes = _feature_names(experiment, arguments.axes, first) if arguments.axes else experiment.axes
    if arguments.axes and not (
        len(arguments.axes) in (2, 3) and set(axes) <= set(experiment.settings.features)
    ):
        refuse_value(arguments, "--axes")
    return replace(
        experiment,
        exploration=experiment.exploration._replace(**moves),
        recorded=(*experiment.recorded, *map(experiment.named_values, typed)),
        axes=axes,
        viewpoint=Viewpoint(0, 0).turned(*arguments.viewpoint)
        if arguments.viewpoint
        else experiment.viewpoint,
        reported_trials=tuple(dict.fromkeys([*experiment.reported_trials, *asked])),
    )


def typed_sample(
    experiment: Experiment, words: Sequence[str], arguments: argparse.Namespace, option: str
) -> list[float]:
    require_count(arguments, option, words, len(experiment.features))
    try:
        values = [typed_value(word, column) for word, column in zip(words, experiment.features, strict=True)]
    except ProblemError:
        refuse_value(arguments, option)
    if experiment.is_about_people and (doubt := doubt_about(experiment.features, values)):
        raise ProblemError(doubt.code, **doubt.arguments)
    return values
