"""Data as a textbook has it: points x₁ … x_d in the classes ω1, ω2, …, blank or simulated."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fisher_gui.columns import MAX_COLUMNS, MAX_ROWS, Column, coordinate_name
from fisher_gui.core.arrays import Floats
from fisher_gui.core.gaussians import GaussianClass, draw_samples
from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.core.samples import MAX_CLASSES
from fisher_gui.core.validation import MAX_SEED
from fisher_gui.model.classes import SampleClass
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.sample_set import NewRows, SampleSet
from fisher_gui.model.settings import Settings
from fisher_gui.model.source import Source

MAX_SIMULATED_NUMBERS = 20_000_000


def _columns(dimension: int) -> tuple[Column, ...]:
    return tuple(Column(coordinate_name(index)) for index in range(dimension))


def _classes(count: int) -> tuple[SampleClass, ...]:
    return tuple(SampleClass.named(f"ω{number}") for number in range(1, count + 1))


def blank_points(dimension: int, class_count: int) -> Experiment:
    rows, classes = SampleSet.typed(_columns(dimension)), _classes(class_count)
    return Experiment(
        (rows,), classes, Settings(tuple(rows.column_names), tuple(known.key for known in classes))
    )


def _written(matrix: Floats) -> str:
    return f"[{'; '.join(' '.join(f'{value:.15g}' for value in row) for row in np.atleast_2d(matrix))}]"


def simulated_rows(
    gaussians: Sequence[GaussianClass], seed: int, name: str, like: Experiment | None = None
) -> NewRows:
    """Return rows drawn from the normal distributions, with the recipe in their source's notes.

    A test set has the features and classes of the experiment that it is `like`.
    """
    count, dimension = sum(gaussian.size for gaussian in gaussians), len(gaussians[0].mean)
    if len(gaussians) > MAX_CLASSES:
        raise ProblemError("too_many_classes", count=len(gaussians), limit=MAX_CLASSES)
    if dimension > MAX_COLUMNS:
        raise ProblemError("too_many_columns", limit=MAX_COLUMNS)
    if count > (limit := min(MAX_ROWS, MAX_SIMULATED_NUMBERS // dimension)):
        raise ProblemError("too_many_rows", limit=limit)
    if like:
        columns, classes = like.features, like.ticked_classes
    else:
        columns, classes = _columns(dimension), _classes(len(gaussians))
    if (len(columns), len(classes)) != (dimension, len(gaussians)):
        raise ProblemError("gaussian_unlike_training", count=len(columns), total=len(classes))
    samples = draw_samples(gaussians, seed)
    notes = [Problem("note_simulated", {"seed": seed})]
    for sample_class, gaussian in zip(classes, gaussians, strict=True):
        recipe = {
            "mean": _written(gaussian.mean),
            "covariance": _written(gaussian.covariance),
            "count": gaussian.size,
        }
        notes.append(Problem("note_gaussian", {"class_name": sample_class.name, **recipe}))
    rows = replace(
        SampleSet.typed(columns, samples.values.T, samples.labels),
        origins=np.zeros(count, np.int32),
        file_rows=np.arange(1, count + 1, dtype=np.int32),
        sources=(Source(name, checksum=zlib.crc32(samples.values.tobytes()), notes=tuple(notes)),),
    )
    return NewRows(rows, classes)


def recipe_of(experiment: Experiment) -> tuple[list[tuple[str, str, str]], int]:
    """Return the training set's recipe as texts, if it was simulated, and a seed that no set has used."""
    notes = [
        note
        for source in experiment.training.sources
        for note in source.notes
        if note.code == "note_gaussian"
    ]
    recipe = [
        (note.arguments["mean"], note.arguments["covariance"], str(note.arguments["count"])) for note in notes
    ]
    sources = [
        source for sample_set in experiment.sets for source in sample_set.sources if source.is_simulated
    ]
    return recipe, 1 + max((source.notes[0].arguments["seed"] for source in sources), default=0) % MAX_SEED
