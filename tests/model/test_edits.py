"""What an edit must leave as it was, and what must follow it."""

from dataclasses import replace

import numpy as np

from fisher_gui.columns import Column
from fisher_gui.model import edits
from fisher_gui.model.edits.renaming import Renamed, renamed_everywhere
from fisher_gui.model.results.analysis import analyse
from tests.support import random_experiment


def test_the_listed_sample_is_deleted_though_an_earlier_one_is_not_listed():
    experiment = random_experiment(1)
    recorded = (("f0", 1.0),), experiment.named_values([2, 2]), experiment.named_values([3, 3])
    experiment = replace(experiment, recorded=recorded)
    first, _second = analyse(experiment).unknown
    assert edits.delete_unknown(experiment, [first]).recorded == (recorded[0], recorded[2])


def test_every_corrected_cell_of_a_column_is_remembered():
    experiment = random_experiment(1)
    for row in (0, 3):
        experiment = edits.set_values(experiment, 0, np.array([row]), 1, 9.0)
    assert np.flatnonzero(experiment.training.corrected["f1"]).tolist() == [0, 3]


def test_a_new_name_reaches_the_axes_the_ticks_and_the_recorded_samples():
    experiment = random_experiment(1, dimension=3)
    experiment = replace(experiment, axes=("f2", "f0"), recorded=(experiment.named_values([1, 2, 3]),))
    renamed = renamed_everywhere(experiment, {"f2": Renamed(Column("P"))})
    assert renamed.axes == ("P", "f0") and renamed.settings.features == ("f0", "f1", "P")
    assert dict(renamed.recorded[0]) == {"f0": 1, "f1": 2, "P": 3}
