"""Changing the settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fisher_gui.core.classifiers import OPTIONS
from fisher_gui.core.classifiers.typed import RULE
from fisher_gui.core.options import Numbers
from fisher_gui.core.problems import ProblemError
from fisher_gui.model.experiment import Experiment, Exploration, Pinned, Question
from fisher_gui.model.results.selecting import select_features
from fisher_gui.model.selection import BEST, STEPWISE, Selection
from fisher_gui.model.settings import Settings

VECTOR = "a"  # among a working's steps, before a method's key: the answer for that linear rule
ANSWERED = "method"  # and, if the typed rule was made of that answer, the key of its method


def question_of(settings: Settings) -> Question:
    return settings.features, settings.classes


def change_settings(experiment: Experiment, **changes: Any) -> Experiment:
    """Return the experiment with these settings changed.

    Numbers that were typed for each class or each feature don't carry over to other ones.
    """
    old = experiment.settings
    new = old.changed(**changes)
    for key, option in OPTIONS.items():
        if not isinstance(option, Numbers) or not old.options[option] or key in changes:
            continue
        if new.classes != old.classes or (option.per_feature and new.features != old.features):
            new = new.changed(**{key: option.default})
    if question_of(new) != question_of(old) and RULE.key not in changes:
        return _with_last_answer(experiment, new)
    changed = use_settings(experiment, new)
    return changed if new.class_limit == old.class_limit else select_again(changed)


def focus_on(experiment: Experiment, method: str) -> Experiment:
    """Return the experiment with that classifier in focus. A turn away from another's rule is forgotten."""
    if _in_focus(experiment.focus, experiment.settings) == method:
        return experiment
    return replace(experiment, focus=method, exploration=Exploration())


def _in_focus(chosen: str, settings: Settings) -> str:
    return chosen if chosen in settings.classifiers else next(iter(settings.classifiers), "")


def restore_settings(experiment: Experiment, settings: Settings) -> Experiment:
    """Return the experiment under a comparison row's settings, unless the data that they name is gone."""
    keys = {known.key for known in experiment.classes}
    gone = [key for key in settings.classes if key not in keys]
    gone += [name for name in settings.features if name not in experiment.training.column_names]
    if gone:
        raise ProblemError("settings_of_other_data", columns=gone)
    return _with_last_answer(experiment, settings)


def _with_last_answer(experiment: Experiment, settings: Settings) -> Experiment:
    """Return the experiment under the settings, with the last answer for their features and classes."""
    answer = _answers(experiment).get(question_of(settings))
    return use_settings(experiment, settings.changed(rule=answer) if answer else settings)


def use_settings(experiment: Experiment, settings: Settings) -> Experiment:
    if settings == experiment.settings:
        return experiment
    if question_of(settings) == question_of(experiment.settings):
        old_focus = _in_focus(experiment.focus, experiment.settings)
        is_same_rule = _in_focus(experiment.focus, settings) == old_focus
        return replace(
            experiment,
            settings=settings,
            exploration=experiment.exploration if is_same_rule else Exploration(),
        )
    others = {
        key: rule for key, rule in _answers(experiment).items() if rule and key != question_of(settings)
    }
    return replace(experiment, settings=settings, other_answers=others, exploration=Exploration())


def _answers(experiment: Experiment) -> dict[Question, tuple[float, ...]]:
    return {**experiment.other_answers, question_of(experiment.settings): experiment.settings.options[RULE]}


def set_working(experiment: Experiment, texts: Mapping[str, str], rule: tuple[float, ...]) -> Experiment:
    """Return the experiment with a student's steps as typed, and the rule that those give, if any."""
    workings = {**experiment.workings, question_of(experiment.settings): texts}
    return change_settings(
        replace(experiment, workings={key: steps for key, steps in workings.items() if steps}), rule=rule
    )


def set_steps(experiment: Experiment, texts: Mapping[str, str], rule: tuple[float, ...]) -> Experiment:
    """Return the experiment with these steps of the working changed. An empty text removes its step."""
    steps = {**experiment.workings.get(question_of(experiment.settings), {}), **texts}
    return set_working(experiment, {symbol: text for symbol, text in steps.items() if text}, rule)


def tick_features(experiment: Experiment, count: int | None = None, best: bool = False) -> Experiment:
    """Return the experiment with all the features ticked, or the first `count`, or the best.

    Row numbers are never among them.
    """
    training = experiment.training
    names = [name for name in training.column_names if name not in training.identifier_names]
    if best:
        return _with_selection(
            experiment, select_features(experiment, BEST, tuple(names), count or len(names))
        )
    return change_settings(experiment, features=tuple(names[:count]))


def tick_stepwise(experiment: Experiment) -> Experiment:
    """Return the experiment with the stepwise choice among the ticked features, or the last candidates."""
    selection, candidates = experiment.selection, experiment.settings.features
    if selection and selection.kind == STEPWISE:
        candidates = tuple(name for name in selection.candidates if name in experiment.training.column_names)
    return _with_selection(experiment, select_features(experiment, STEPWISE, candidates))


def select_again(experiment: Experiment) -> Experiment:
    """Return the experiment with its features chosen anew, so that rows held out have no say in them."""
    if (selection := experiment.selection) is None:
        return experiment
    try:
        again = select_features(experiment, selection.kind, selection.candidates, len(selection.features))
    except ProblemError:
        return experiment
    return _with_selection(experiment, again)


def _with_selection(experiment: Experiment, selection: Selection) -> Experiment:
    changed = change_settings(experiment, features=selection.features)
    return changed if selection == changed.last_selection else replace(changed, last_selection=selection)


def pin(experiment: Experiment, settings: Sequence[Settings]) -> Experiment:
    known = {row.settings for row in experiment.pinned}
    added = [Pinned(candidate) for candidate in dict.fromkeys(settings) if candidate not in known]
    return replace(experiment, pinned=(*experiment.pinned, *added)) if added else experiment
