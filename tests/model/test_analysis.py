from dataclasses import replace

import numpy as np
import pytest

from fisher_gui.columns import Column
from fisher_gui.model import edits, history
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.project import Project
from fisher_gui.model.results.analysis import analyse
from fisher_gui.model.results.comparison import compare, usual_sweep
from fisher_gui.model.results.projection import Projection
from fisher_gui.model.sample_set import Mark, SampleSet
from fisher_gui.people.measures import BODY_COLUMNS
from fisher_gui.present.wording.numbers import significant
from fisher_gui.storage.project_file import open_example
from tests.support import FIRST_ROW, codes, new_rows, random_experiment, toy_experiment


def test_the_simulated_example_shows_the_familiar_numbers():
    analysis = analyse(open_example("simulated"))
    assert [each.samples.counts for each in analysis.sets] == [(250, 78), (84, 40), (250, 50)]
    assert analysis.fisher.weights.round(4).tolist() == [0.0012, 0.0003]
    assert round(analysis.thresholds["weighted"].value, 4) == 0.2318
    assert not analysis.problems


def test_the_displayed_rule_decides_every_sample_alike():
    experiment = random_experiment(4, 400)
    shifted = tuple(replace(each, values=each.values + 1e8) for each in experiment.sets)
    analysis = analyse(replace(experiment, sets=shifted))
    assert analysis.digits["fisher"] > 6
    *weights, threshold = (
        float(significant(each, analysis.digits["fisher"]))
        for each in (*analysis.fisher.weights, analysis.fisher.threshold)
    )
    for index, each in enumerate(shifted):
        assert np.array_equal(
            weights @ each.values > threshold, analysis.outcomes_on(index)["fisher"].scores > 0
        )


def test_one_failing_classifier_leaves_the_others():
    analysis = analyse(
        edits.change_settings(
            toy_experiment(), priors=(0.0, 1.0), methods=("fisher", "bayes", "knn", "kl"), neighbours=99
        )
    )
    assert list(analysis.classifiers) == ["fisher", "kl"]
    assert set(codes(analysis.problems)) == {"bad_prior", "bad_neighbours"}
    assert list(analysis.thresholds) == ["midpoint", "weighted"]


def test_impossible_people_are_set_aside_and_unusual_ones_stay():
    people = [(57, 166), (140, 125), (1.75, 60), (175, np.nan), (200, 200), (170, 60)]
    experiment = edits.add_rows(
        toy_experiment(), 0, SampleSet.typed(BODY_COLUMNS, people, [0, 1, 0, 0, 0, -1])
    )
    usable = analyse(experiment).sets[0]
    found = {row: usable.problem(row).code for row in usable.set_aside.tolist()}
    assert found == {8: "row_impossible", 10: "row_impossible", 11: "row_missing"}
    assert usable.to_classify.tolist() == [13]
    assert 11 in analyse(edits.change_settings(experiment, features=("身高",))).sets[0].rows
    assert 8 in analyse(edits.mark_rows(experiment, 0, np.array([8]), Mark.KEPT)).sets[0].rows


def test_own_training_data_removes_the_example_but_not_own_test_sets():
    own = toy_experiment().training
    experiment = edits.add_test_set(open_example("simulated"), replace(own, name="mine"))
    for changed in (edits.set_training(experiment, new_rows(own)), edits.add_rows(experiment, 0, own)):
        assert [(each.name, len(each), each.example) for each in changed.sets] == [
            ("", 8, ""),
            ("mine", 8, ""),
        ]


def test_a_test_set_is_matched_by_feature_and_unit():
    training = SampleSet.typed(
        [Column("脚长", "mm"), Column("a")], [(250, 1), (260, 3), (230, 2), (235, 1)], [0, 0, 1, 1]
    )
    experiment = edits.set_training(Experiment(), new_rows(training))
    experiment = edits.add_test_set(
        experiment, SampleSet.typed([Column("a"), Column("脚长", "cm")], [(2, 25.5)], [1])
    )
    experiment = edits.add_test_set(experiment, SampleSet.typed([Column("a")], [(2,)], [1]))
    analysis = analyse(experiment)
    assert analysis.sets[1].samples.values.tolist() == [[255], [2]]
    assert analysis.problems[0].arguments == {"set_name": "test2", "column": "脚长"}


def test_the_split_is_stratified_and_repeatable():
    experiment = replace(open_example("simulated"), sets=open_example("simulated").sets[:1])
    first, again, other = (edits.split_training(experiment, 0.2, seed).sets[1] for seed in (1, 1, 2))
    assert np.bincount(first.labels).tolist() == [50, 16]
    assert np.array_equal(first.values, again.values) and not np.array_equal(first.values, other.values)


def test_each_row_of_the_sweep_equals_its_own_analysis():
    experiment = open_example("simulated")
    experiment = edits.pin(experiment, usual_sweep(experiment.settings))
    rows = compare(experiment)
    assert len(rows) == 21
    for row in rows[::5]:
        outcome = analyse(edits.use_settings(experiment, row.settings)).outcomes_on(1)["bayes"]
        assert row.confusions[1, "test", "bayes"] == outcome.confusion


@pytest.mark.parametrize("turn", [-90, -20, 5, 60])
def test_turning_lowers_the_criterion(turn):
    analysis = analyse(open_example("simulated"))
    assert Projection(analysis, 1, 0).confusion(0) == analysis.outcomes_on(1)["fisher"].confusion
    turned = Projection(analysis, 0, turn)
    men, women = turned.classes
    by_definition = (men.mean() - women.mean()) ** 2 / (men.var() * len(men) + women.var() * len(women))
    assert turned.criterion == pytest.approx(by_definition)
    assert turned.criterion < turned.best_criterion


def test_history_forgets_its_oldest_steps_only_past_its_budget(monkeypatch):
    monkeypatch.setattr(history, "MAX_BYTES", 3 * (toy_experiment().training.values.nbytes + 8))
    past = history.History(Project.of(toy_experiment()))
    for height in range(171, 177):
        past.push(Project.of(edits.set_values(past.project.experiment, 0, FIRST_ROW, 0, height)))
    while past.can_undo:
        past.undo()
    assert past.project.experiment.training.values[0, 0] == 173


def test_new_training_classes_leave_the_test_sets_their_labels():
    own = toy_experiment().training
    experiment = edits.add_test_set(edits.set_training(Experiment(), new_rows(own, "A", "B")), own)
    changed = edits.set_training(experiment, new_rows(own, "B", "C"))
    assert [changed.classes[label].name for label in changed.sets[1].labels] == list("AAAABBBB")
    assert changed.class_names == ["B", "C"] and analyse(changed).sets[1].samples.counts == (4, 0)


def test_a_typed_rule_is_for_its_own_features_and_comes_back_with_them():
    experiment = edits.change_settings(random_experiment(1, dimension=3), features=("f0", "f1"))
    experiment = edits.change_settings(experiment, rule=(1, 2, 3))
    other = edits.change_settings(experiment, features=("f1", "f2"))
    assert "typed" not in analyse(other).classifiers
    assert analyse(edits.change_settings(other, features=("f0", "f1"))).classifiers["typed"].threshold == 3


def test_a_test_set_in_another_unit_is_pointed_out():
    experiment = random_experiment(1)
    far = replace(experiment.sets[1], values=experiment.sets[1].values + np.array([[0], [1000]]))
    (problem,) = analyse(replace(experiment, sets=(experiment.training, far))).problems
    assert (problem.code, problem.arguments["columns"]) == ("scale_differs", ["f1"])
