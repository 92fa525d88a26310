"""Choosing features from the rows that an experiment trains on."""

import zlib
from dataclasses import replace

from fisher_gui.core.problems import ProblemError
from fisher_gui.core.ranking import best_first
from fisher_gui.core.samples import Samples
from fisher_gui.core.stepwise import stepwise
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.analysis import require_classes, with_names
from fisher_gui.model.selection import STEPWISE, Selection, SelectionStep
from fisher_gui.model.usable import UsableRows


def checksum_of(samples: Samples) -> int:
    return zlib.crc32(samples.labels.tobytes(), zlib.crc32(samples.values.tobytes()))


def _training_with(experiment: Experiment, features: tuple[str, ...]) -> Samples:
    settings = experiment.settings.changed(features=features)
    return UsableRows.of(
        replace(experiment, settings=settings), experiment.training, settings.class_limit
    ).samples


def select_features(
    experiment: Experiment, kind: str, candidates: tuple[str, ...], count: int = 0
) -> Selection:
    """Return the stepwise choice among the candidates, or the best `count` of them."""
    require_classes(experiment)
    if not candidates:
        raise ProblemError("no_features")
    samples, steps = _training_with(experiment, candidates), []
    try:
        if kind == STEPWISE:
            steps = [
                SelectionStep(candidates[step.feature], *step[1:]) for step in stepwise(samples.scatters)
            ]
            last_steps = {step.feature: step for step in steps}
            chosen = {name for name, step in last_steps.items() if step.entered}
        else:
            chosen = {candidates[feature] for feature in best_first(samples)[:count].tolist()}
    except ProblemError as error:
        problem = with_names(experiment, error.problem)
        raise ProblemError(problem.code, **problem.arguments) from None
    features = tuple(name for name in candidates if name in chosen)
    checksum = checksum_of(_training_with(experiment, features))
    return Selection(
        kind, candidates, features, tuple(steps), tuple(experiment.class_names), samples.counts, checksum
    )
