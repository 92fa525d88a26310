"""Seeded random use. Any exception fails the test, and the screen must end up showing the project."""

import os
import random
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

from fisher_gui.model.project import Project
from fisher_gui.storage.project_file import decode, encode
from tests.gui.random_user import RandomUser
from tests.gui.user import cells, choosing

SEEDS = range(int(os.environ.get("FISHER_GUI_TEST_SEEDS", "2")))
STEPS = 60


@pytest.mark.parametrize("seed", SEEDS)
def test_random_use(user, tmp_path, monkeypatch, seed):
    someone = RandomUser(user, tmp_path, monkeypatch, seed)
    for _step in range(STEPS):
        someone.take_any_step()
    someone.check_the_screen()


def test_every_command_runs(user, tmp_path, monkeypatch):
    """A new command that is disabled in this state fails the test, until the state provides for it."""
    someone = RandomUser(user, tmp_path, monkeypatch, seed=0, is_willing=True)
    user.drop([someone.folder / "people.csv", someone.folder / "test.txt"])
    user.controller.change_settings(methods=("fisher", "bayes", "perceptron"))
    user.click(user.panel("comparison").pin_button)
    user.classify("170", "60")
    user.type("\n")
    ready = Project(tuple(replace(user.experiment, name=name) for name in "abc"), open=1)
    for name in list(user.window.menus.commands):
        user.controller.start_over(ready)
        for seed in (1, 2):
            user.controller.change_settings(seed=seed)
        user.controller.undo()
        user.controller.show_set(1)
        user.settle()
        someone.take(someone.run_command, name)
    someone.check_the_screen()


@pytest.mark.parametrize("seed", SEEDS)
def test_only_the_intended_cell_ever_changes(user, write, seed):
    """Each person has a number, by which a plain dictionary keeps what their cells should hold."""
    chance = random.Random(seed)
    expected = {100 + at: [chance.randint(150, 190), chance.randint(45, 80)] for at in range(24)}
    lines = [f"{h},{w},{number},{'男女'[number % 2]}" for number, (h, w) in expected.items()]
    user.drop([write("a.csv", "\n".join(["身高,体重,号码,性别", *lines]))])
    user.command("empty test")
    user.controller.change_settings(methods=("fisher", "bayes", "parzen", "knn"))
    table = user.panel("samples")

    def people():
        rows = np.hstack([each.in_columns(user.experiment.training.columns) for each in user.experiment.sets])
        return {number: body for *body, number in rows.T.tolist()}

    def click_someone(column=0):
        line = chance.randrange(table.model.rowCount())
        user.click_cell(table.view, line, column)
        return int(cells(table.view)[line][2])

    def type_over():
        number = click_someone()
        # Some heights are impossible, and set the row aside before its weight is typed.
        expected[number] = [chance.choice([1700, chance.randint(150, 190)]), chance.randint(45, 80)]
        user.press("F2")
        user.type(str(expected[number][0]))
        user.press("Tab")
        if chance.random() < 0.5:
            user.controller.change_settings(leave_one_out=not user.experiment.settings.leave_one_out)
        user.type(f"{expected[number][1]}\n")

    def delete():
        del expected[click_someone()]
        user.press("Del")

    def move():
        click_someone()
        user.pick(table.menu, "移到：")

    def look_otherwise():
        user.click_cell(user.window.data.sets, chance.randrange(2))
        user.select(table.filter, table.filter.itemText(chance.choice([0, 0, 1, 2])))
        table.view.sortByColumn(
            chance.randrange(table.model.columnCount()), chance.choice(list(Qt.SortOrder))
        )

    def read_again():
        user.command("review", choosing(user, ("class 0", chance.choice("男女"))))

    for _step in range(40):
        steps = [type_over] * 5 + [delete, move, read_again, look_otherwise, look_otherwise]
        chance.choice(steps if table.model.rowCount() else [look_otherwise])()
        assert people() == expected
        saved = encode(user.project)
        assert encode(decode(saved)) == saved
