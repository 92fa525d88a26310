"""Projects made from each class's points, among them those that are hard on a program."""

import numpy as np

from fisher_gui.columns import Column
from fisher_gui.model import edits
from fisher_gui.model.project import Project
from fisher_gui.model.sample_set import SampleSet
from tests.support import new_rows


def rows_of(classes):
    columns = [Column(f"f{at}") for at in range(len(classes[0][0]))]
    labels = np.repeat(range(len(classes)), list(map(len, classes)))
    names = [f"c{label}" for label in range(len(classes))]
    return new_rows(SampleSet.typed(columns, np.vstack(classes).astype(float), labels), *names)


def project_of(classes, test_classes=(), **settings):
    """Return a project of each class's points (n, d)."""
    project = edits.set_training(Project(), rows_of(classes))
    if test_classes:
        project = edits.join_rows(project, None, rows_of(test_classes))
    return edits.change_settings(project, **settings)
