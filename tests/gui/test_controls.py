"""Every control changes the results, and those that a change alone doesn't prove give the right ones."""

import re
from dataclasses import asdict, replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSlider, QSpinBox
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import f_classif

from fisher_gui.core.classifiers import METHODS, OPTIONS, TICKABLE_METHODS
from fisher_gui.core.trials import Plan
from fisher_gui.model import edits
from fisher_gui.model.experiment import FEATURES, REPEATS, Exploration
from fisher_gui.model.project import Project
from fisher_gui.model.settings import Settings
from tests.gui.controls import choose_item, controls_in, is_usable, name_of, type_over
from tests.gui.pace import shorten_training
from tests.gui.user import cells, picking, pressing
from tests.support import random_experiment, toy_text

# A field gets the first of these that is a new and good value for it.
TEXTS = ["3", "0.2", "9", "-9 5 1", "9 1 1 1 1 1", "0.5 0.1 0.1 0.1 0.1 0.1"]


def two_classes():
    """Nothing is equal or zero here, since a symmetry would hide a control's effect."""
    experiment = random_experiment(1, 120)
    methods = TICKABLE_METHODS
    experiment = edits.change_settings(
        experiment, methods=methods, folds=4, priors=(0.7, 0.3), perceptron_start=(1.0, -2.0, 3.0)
    )
    return replace(experiment, plan=Plan(repeats=3), exploration=Exploration(turn=20.0))


def many_classes():
    experiment = random_experiment(2, 400, dimension=12, classes=6)
    features = experiment.settings.features[1:4]
    experiment = edits.change_settings(experiment, features=features)
    return replace(experiment, plan=Plan(repeats=3), axes=features[:2])


def one_class_unticked():
    experiment = many_classes()
    return edits.change_settings(experiment, classes=experiment.settings.classes[1:])


def one_class_lacking_a_feature():
    experiment = random_experiment(1, dimension=3)
    return edits.set_values(experiment, 0, np.flatnonzero(experiment.training.labels == 0), 2, np.nan)


def numbers_shown(user, page):
    """Return only what is computed, since a heading may repeat a setting that has no effect."""
    panel = user.panel(page)
    if page == "decision" and not panel.canvas.isVisible():
        drawn = [np.array(line.get_data_3d()).tobytes() for line in panel.space.plot.space.lines]
    else:
        plot = panel.canvas.plot
        drawn = [artist.get_path().vertices.tobytes() for artist in plot.data + plot.overlay]
    table = panel.view if page == "trials" else user.panel("results").view
    return drawn, [text for row in cells(table) for text in row if re.fullmatch(r"[-+\d.%/ ]+", text)]


def ways_to_use(user, control):
    """Return each different thing that can be done to a control, by name."""

    def type_a_good_value():
        before = user.experiment
        for text in TEXTS:
            user.fill(control, f"{text}\n")
            if user.experiment is not before:
                if not user.controller.analysis.problems:
                    return
                user.command("undo")

    def type_another_number():
        type_over(control, str(control.value() // 2 + 4))
        QTest.keyClick(control, Qt.Key.Key_Return)

    if isinstance(control, QComboBox):
        others = [at for at in range(control.count()) if control.itemText(at) != control.currentText()]
        return {control.itemText(at): lambda at=at: choose_item(control, at) for at in others}
    if isinstance(control, QAbstractButton):
        return {"click": lambda: user.click(control)}
    if isinstance(control, QLineEdit):
        return {"type": type_a_good_value}
    if isinstance(control, QSpinBox):
        return {"type": type_another_number}
    assert isinstance(control, QSlider)
    return {"slide": lambda: QTest.keyClick(control, Qt.Key.Key_PageUp)}


def choices_in(experiment):
    settings = experiment.settings
    return {
        **asdict(settings),
        **{key: settings.options[option] for key, option in OPTIONS.items()},
        **{f"method {key}": key in settings.classifiers for key in METHODS},
        **{f"plan {name}": value for name, value in experiment.plan._asdict().items()},
    }


class Walk:
    """It uses each control of a panel from the same starting point, and notes which had an effect."""

    def __init__(self, user, panel, page, left_out=()):
        self.user, self.panel, self.page, self.left_out = user, panel, page, left_out
        self.has_effect = {}  # by control and way of using it
        self.changed = set()  # of `choices_in`

    def through(self, experiment, trial_kind=REPEATS, only=()):
        self._start_from(experiment, trial_kind)
        before = numbers_shown(self.user, self.page)
        for control in only or self._controls():
            for way, use in ways_to_use(self.user, control).items() if is_usable(control) else ():
                if self.has_effect.get((control, way)):
                    continue
                use()
                self.user.settle()
                self.has_effect[control, way] = numbers_shown(self.user, self.page) != before
                now = choices_in(self.user.experiment)
                self.changed |= {key for key, value in choices_in(experiment).items() if now[key] != value}
                self._start_from(experiment, trial_kind)

    def _start_from(self, experiment, trial_kind):
        self.user.controller.trial_kind = trial_kind
        self.user.controller.start_over(Project.of(experiment))
        self.user.settle()

    def _controls(self):
        return [control for control in controls_in(self.panel) if control not in self.left_out]

    def idle_controls(self):
        """Return the names of those that changed nothing, or that were never there to be used."""
        used = {control for control, _way in self.has_effect}
        unused = [name_of(each) for each in self._controls() if each not in used and not is_gone(each)]
        return unused + [f"{name_of(each)}: {way}" for (each, way), did in self.has_effect.items() if not did]


def is_gone(control):
    """A tick-box of an earlier project is out of its layout, and waits to be deleted."""
    return control.isHidden() and control.isCheckable() and control.parent().layout().indexOf(control) < 0


def test_every_setting_changes_the_results(user, monkeypatch):
    shorten_training(monkeypatch)
    settings = user.window.settings
    user.click(settings.more)
    walk = Walk(user, settings, "decision", left_out=[settings.more])
    walk.through(two_classes())
    walk.through(edits.change_settings(two_classes(), threshold="prior"))
    walk.through(many_classes())
    assert walk.idle_controls() == []
    fields = set(asdict(Settings())) - {"features", "classes"}
    methods = {f"method {key}" for key in TICKABLE_METHODS}
    # The rule is typed in 核对答案.
    assert walk.changed == fields | methods | (OPTIONS.keys() - {"rule"})


def test_every_control_of_the_features_changes_the_results(user):
    features = user.window.features
    walk = Walk(user, features, "decision", left_out=[features.count])
    # Nothing can be trained there, so the other controls have no results to change.
    walk.through(one_class_lacking_a_feature(), only=[features.untick_button])
    walk.through(many_classes())
    walk.through(random_experiment(1, dimension=6), only=[features.stepwise_button])
    four = edits.tick_features(many_classes(), 4)
    walk.through(replace(four, axes=four.settings.features[:3]))
    assert walk.idle_controls() == []
    for button, count in (("first", 4), ("best", 5)):
        user.fill(features.count, str(count))
        user.click(features.buttons[button])
        assert len(user.experiment.features) == count


def test_every_control_of_the_classes_changes_the_results(user):
    walk = Walk(user, user.window.classes, "decision")
    walk.through(one_class_unticked())
    assert walk.idle_controls() == []


def test_every_control_of_the_trials_changes_them(user):
    panel = user.panel("trials")
    no_choices = [panel.again_button, panel.table_button, panel.busy.cancel_button, panel.problems.button]
    walk = Walk(user, panel, "trials", left_out=no_choices)
    walk.through(many_classes(), FEATURES)
    assert walk.idle_controls() == []
    assert walk.changed == {f"plan {name}" for name in Plan._fields}


def test_every_control_of_the_projection_changes_it(user):
    walk = Walk(user, user.panel("projection"), "projection")
    walk.through(edits.change_settings(two_classes(), methods=("fisher", "bayes")))
    walk.through(edits.change_settings(random_experiment(1, classes=3)))
    assert walk.idle_controls() == []


@pytest.mark.parametrize("seed", [7, 8])
def test_simulated_samples_are_those_of_the_seed(user, seed):
    def answer(dialog):
        type_over(dialog.seed, str(seed))
        pressing("确定")(dialog)

    user.command("generate", answer)
    expected = np.random.RandomState(seed).standard_normal((200, 2)) + np.repeat([[0, 0], [3, 2]], 100, 0)
    drawn = user.drawn()
    assert np.vstack([drawn["class0"], drawn["class1"]]) == pytest.approx(expected, abs=1e-4)


def test_best_first_ranks_the_features_as_scikit_learn_does(user, write):
    labels = np.arange(40) % 2
    x = (np.random.default_rng(3).normal(size=(40, 3)) + np.outer(labels, [0.1, 0.9, 2.5])).round(3)
    lines = [f"{p},{q},{r},{'AB'[label]}" for (p, q, r), label in zip(x, labels, strict=True)]
    user.drop([write("a.csv", "\n".join(["p,q,r,class", *lines]))])

    def accuracies(order_of):
        right = np.zeros(3)
        for row in range(40):
            rest, rest_labels = np.delete(x, row, 0), np.delete(labels, row)
            for count in (1, 2, 3):
                columns = order_of(rest, rest_labels)[:count]
                model = LinearDiscriminantAnalysis(priors=[0.5, 0.5]).fit(rest[:, columns], rest_labels)
                right[count - 1] += model.predict(x[[row]][:, columns])[0] == labels[row]
        return 100 * right / 40

    as_given = accuracies(lambda _x, _labels: [0, 1, 2])
    ranked = accuracies(lambda *training: np.argsort(-f_classif(*training)[0]))
    assert ranked[0] > as_given[0] + 20
    panel = user.panel("trials")
    choose_item(panel.kind, 1)
    user.click(panel.leave_one_out)
    assert user.drawn("trials")["fisher"][:, 1] == pytest.approx(as_given)
    user.click(panel.best_first)
    assert user.drawn("trials")["fisher"][:, 1] == pytest.approx(ranked)


def test_a_teachers_whole_folder_is_not_trained_on_its_test_files(user, write):
    tests = [write(f"test{number}.csv", toy_text() + "171,63,男\n" * number) for number in (1, 2)]
    user.click(user.window.data.training_button, picking(tests[0], write("train.csv", toy_text()), tests[1]))
    assert cells(user.window.data.sets) == [["训练集", "4", "4"], ["test1", "5", "4"], ["test2", "6", "4"]]
