"""Projects made from each class's points, among them those that are hard on a program."""

import io
from dataclasses import replace

import docx
import numpy as np

from fisher_gui.columns import Column
from fisher_gui.model import edits
from fisher_gui.model.experiment import TRIAL_KINDS, Experiment
from fisher_gui.model.project import Project
from fisher_gui.model.results.analysis import analyse
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.present.writers.report.document import write_report
from tests.support import new_rows


def rows_of(classes):
    columns = [Column(f"f{at}") for at in range(len(classes[0][0]))]
    labels = np.repeat(range(len(classes)), list(map(len, classes)))
    names = [f"c{label}" for label in range(len(classes))]
    return new_rows(SampleSet.typed(columns, np.vstack(classes).astype(float), labels), *names)


def experiment_of(classes, test_classes=(), **settings):
    """Return a project of each class's points (n, d)."""
    experiment = edits.set_training(Experiment(), rows_of(classes))
    if test_classes:
        experiment = edits.join_rows(experiment, None, rows_of(test_classes))
    return edits.change_settings(experiment, **settings)


def _means(kind, generator, count, dimension):
    if kind == "collinear":
        return np.outer(generator.permutation(count) - count // 2, generator.integers(1, 3, dimension)) * 2
    if kind == "equal eigenvalues":
        corners = np.vstack([np.eye(dimension), -np.eye(dimension)])
        return 4 * corners
    means = 2 * generator.integers(-3, 4, (count, dimension))
    if kind == "first in the middle":
        means[0] = 0
        means[-1] = -means[:-1].sum(axis=0)
    return means


KINDS = (
    "collinear",
    "equal eigenvalues",
    "first in the middle",
    "ties",
    "far",
    "unlike units",
    "random",
    "singular",
)


def singular_classes(generator, count):
    """Return each class's points (n, d): too few of them, or with constant and repeated columns."""
    dimension, is_scarce = int(generator.integers(3, 9)), generator.random() < 0.5
    sizes = generator.integers(2, 5, count) if is_scarce else generator.integers(12, 20, count)
    classes = [generator.normal(generator.normal(size=dimension), size=(size, dimension)) for size in sizes]
    extra = generator.integers(1, 4)
    return [
        np.column_stack(
            [points, *[np.full(len(points), 0.1)] * (extra & 1), *[points[:, :2] @ [2.54, -1]] * (extra >> 1)]
        )
        for points in classes
    ]


def _singular_experiment(generator, count):
    classes = singular_classes(generator, count)
    tests = [points + generator.normal(size=points.shape) for points in classes]
    return experiment_of(
        classes,
        tests,
        scheme=("projection", "pairs")[generator.integers(2)],
        threshold=("midpoint", "weighted", "prior")[generator.integers(3)],
        priors=None,
        covariance="pooled",
    )


def hard_experiment(kind, seed):
    """Return a project whose classes have one shape, with test points on and around the boundaries."""
    generator = np.random.default_rng(seed)
    dimension = int(generator.integers(1, 5))
    means = _means(kind, generator, int(generator.integers(2, 7)), dimension)
    shape = np.vstack([np.eye(dimension), -np.eye(dimension)])
    classes = [mean + shape for mean in means]
    halfway = (means + np.roll(means, 1, axis=0)) / 2
    tests = [np.vstack([point, generator.integers(-7, 8, (12, dimension))]) for point in halfway]
    if kind == "random":
        classes = [mean + generator.normal(size=(generator.integers(6, 30), dimension)) for mean in means]
    if kind == "singular":
        return _singular_experiment(generator, len(means))
    # A shear keeps the ties and the eigenvalues, and hides them from floating point.
    mixing = np.eye(dimension) + np.triu(generator.integers(-1, 2, (dimension, dimension)), 1)
    if kind == "unlike units":
        mixing = mixing * np.geomspace(1e-5, 1e5, dimension)
    offset = 1000 if kind == "far" else 0
    weights = generator.integers(1, 4, len(means))
    return experiment_of(
        [points @ mixing + offset for points in classes],
        [points @ mixing + offset for points in tests],
        scheme=("projection", "projection", "pairs")[generator.integers(3)],
        threshold=("midpoint", "weighted", "prior")[generator.integers(3)],
        priors=((), None, tuple((weights / weights.sum()).tolist()))[generator.integers(3)],
        covariance=("full", "pooled", "independent")[generator.integers(3)],
    )


def report_of(experiment, *parts):
    experiment = replace(experiment, reported_trials=tuple(part for part in parts if part in TRIAL_KINDS))
    project = Project((experiment,), report_parts=parts)
    return docx.Document(io.BytesIO(write_report(project, [analyse(experiment)], "data.txt")))
