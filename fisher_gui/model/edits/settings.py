"""Changing the settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fisher_gui.core.classifiers import OPTIONS
from fisher_gui.core.classifiers.typed import RULE
from fisher_gui.core.options import Numbers
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.ranking import best_first
from fisher_gui.model.project import Exploration, Pinned, Project, Question
from fisher_gui.model.settings import Settings
from fisher_gui.model.usable import UsableRows


def question_of(settings: Settings) -> Question:
    return settings.features, settings.classes


def change_settings(project: Project, **changes: Any) -> Project:
    """Numbers that were typed for each class or each feature don't carry over to other ones."""
    old = project.settings
    new = old.changed(**changes)
    for key, option in OPTIONS.items():
        if not isinstance(option, Numbers) or not old.options[option] or key in changes:
            continue
        if new.classes != old.classes or (option.per_feature and new.features != old.features):
            new = new.changed(**{key: option.default})
    if question_of(new) != question_of(old) and RULE.key not in changes:
        return _with_last_answer(project, new)
    return use_settings(project, new)


def restore_settings(project: Project, settings: Settings) -> Project:
    """Return the project under a comparison row's settings, unless the data that they name is gone."""
    keys = {known.key for known in project.classes}
    gone = [key for key in settings.classes if key not in keys]
    gone += [name for name in settings.features if name not in project.training.column_names]
    if gone:
        raise ProblemError("settings_of_other_data", columns=gone)
    return _with_last_answer(project, settings)


def _with_last_answer(project: Project, settings: Settings) -> Project:
    """Return the project under the settings, with the answer last checked for their features and classes."""
    answer = _answers(project).get(question_of(settings))
    return use_settings(project, settings.changed(rule=answer) if answer else settings)


def use_settings(project: Project, settings: Settings) -> Project:
    if settings == project.settings:
        return project
    if question_of(settings) == question_of(project.settings):
        return replace(project, settings=settings)
    others = {key: rule for key, rule in _answers(project).items() if rule and key != question_of(settings)}
    return replace(project, settings=settings, other_answers=others, exploration=Exploration())


def _answers(project: Project) -> dict[Question, tuple[float, ...]]:
    return {**project.other_answers, question_of(project.settings): project.settings.options[RULE]}


def set_working(project: Project, texts: Mapping[str, str], rule: tuple[float, ...]) -> Project:
    """A student's own steps as they typed them, and the rule that those give, if any."""
    workings = {**project.workings, question_of(project.settings): texts}
    return change_settings(
        replace(project, workings={key: own for key, own in workings.items() if own}), rule=rule
    )


def tick_features(project: Project, count: int | None = None, best: bool = False) -> Project:
    """All, the first so many, or the best. Row numbers are never among them."""
    training = project.training
    names = [name for name in training.column_names if name not in training.identifier_names]
    if best:
        every = replace(project, settings=project.settings.changed(features=tuple(names)))
        samples = UsableRows.of(every, training).samples
        if not min(samples.counts, default=0):
            raise ProblemError("no_samples")
        names = [names[at] for at in sorted(best_first(samples)[:count].tolist())]
    return change_settings(project, features=tuple(names[:count]))


def pin(project: Project, settings: Sequence[Settings]) -> Project:
    known = {row.settings for row in project.pinned}
    added = [Pinned(each) for each in dict.fromkeys(settings) if each not in known]
    return replace(project, pinned=(*project.pinned, *added)) if added else project
