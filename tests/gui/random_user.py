"""Someone who does anything that the window offers. Each step is printed, for when one fails."""

import random
import re

import shiboken6
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QTableView,
    QTreeView,
)

from fisher_gui.core.problems import Problem
from fisher_gui.core.trials import Plan
from fisher_gui.gui.widgets.open_button import OpenButton
from fisher_gui.model.project import Project
from fisher_gui.model.results.analysis import analyse
from fisher_gui.present.tables.result_tables import results_table
from fisher_gui.present.wording.messages import sentence
from fisher_gui.storage.project_file import SUFFIX, decode, encode, open_project, save_project
from tests.gui.controls import choose_item, controls_in, is_usable, name_of, type_over
from tests.gui.pace import gate_for_jobs, shorten_training
from tests.gui.user import LEFT, cells, picking
from tests.support import random_experiment, toy_text

DATA = {
    "people.csv": toy_text("{h},{w},4{n},{s}", "身高,体重,鞋码,性别") + "57,166,,男\n",
    "test.txt": toy_text("{m} {j} {s}", "", ("M", "F")),
    "kinds.txt": "p q r kind\n"
    + "".join(f"{at % 7} {at * at % 11} {at % 5}.5 {'xyz'[at % 3]}\n" for at in range(24)),
    "mines.data": "".join(f"0.{at % 7},0.{at * at % 11},{'MR'[at % 2]}\n" for at in range(14)),
    "points.txt": "ω1 = {(0,0), (2,0), (2,2), (0,2)}\nω2 = {(4,4), (6,4), (6,6), (4,7)}\n",
    "unclear.txt": "".join(f"{at % 2} {at * at % 13} {at % 3} {at % 5}\n" for at in range(15)),
}
EXTREMES = ["1.5e35", "1/1e-40", "-999e99", "1e-99", "1e15", "1e-300", "0.3/0", "nan", "inf"]
WORDS = ["0", "1", "2", "3", "-1", "0.3", "56", "165", "1 2", "1 2 3", "", "x", "男", "ω1", "<b>&"]
RAW_CODE = re.compile(r"(?:^|：|: )(?:bad|no|not|too)(?:_[a-z]+)+$", re.MULTILINE)


class RandomUser:
    """One who `is_willing` takes every dialog as it comes, and never cancels."""

    def __init__(self, user, folder, monkeypatch, seed, is_willing=False):
        self.user, self.window, self.folder = user, user.window, folder
        self.chance, self.is_willing = random.Random(seed), is_willing
        self.gate = gate_for_jobs(user, monkeypatch)
        shorten_training(monkeypatch)
        for name, text in DATA.items():
            (folder / name).write_text(text, encoding="utf-8")
        save_project(Project.of(random_experiment(seed, 30, 3, classes=3)), folder / f"three{SUFFIX}")
        user.otherwise = self.answer
        user.click(self.window.settings.more)

    def pick(self, items):
        return self.chance.choice(list(items))

    def happens(self, probability):
        return not self.is_willing and self.chance.random() < probability

    def any_text(self):
        return self.pick(EXTREMES if self.happens(0.3) else WORDS)

    def take_any_step(self):
        weights = {
            self.run_any_command: 10,
            self.use_any_control: 6,
            self.change_a_setting: 4,
            self.bring_data: 3,
            self.edit_rows: 3,
            self.type_an_answer: 2,
            self.use_the_comparison: 2,
            self.click_any_row: 2,
            self.undo_or_redo: 2,
            self.hold_or_release_jobs: 1,
        }
        self.take(*self.chance.choices(list(weights), list(weights.values())))

    def take(self, step, *arguments):
        print(step.__name__)
        step(*arguments)
        self.tidy_up()
        saved = encode(self.user.project)
        assert encode(decode(saved)) == saved
        for label in self.window.findChildren(QLabel):
            assert not RAW_CODE.search(label.text())

    def tidy_up(self):
        controller = self.user.controller
        if menu := QApplication.activePopupWidget():
            self.use_menu(menu)
        for dialog in self.window.findChildren(QDialog):
            dialog.close()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.window.show()
        # A new project's hundred repeats would take most of the test's time.
        if controller.experiment.plan.repeats == Plan().repeats and not controller.history.can_redo:
            controller.change(plan=controller.experiment.plan._replace(repeats=2))
        self.user.settle()

    def check_the_screen(self):
        self.gate.set()
        self.leave_the_lecture()
        results, experiment = self.user.panel("results"), self.user.experiment
        assert results.view.table.rows == results_table(analyse(experiment), with_auc=False).rows
        assert results.veil.isHidden() and len(cells(self.window.data.sets)) == len(experiment.sets)
        for path in self.folder.glob(f"*{SUFFIX}"):
            open_project(path)

    def leave_the_lecture(self):
        if self.window.workspace.is_lecture:
            self.user.command("lecture")

    # Steps

    def run_any_command(self):
        commands = self.window.menus.commands
        self.run_command(self.pick(name for name in commands if commands[name].isEnabled()))

    def run_command(self, name):
        print(" ", name)
        if name == "quit":
            # The window is shown again afterwards, and must have lost neither its work nor its size.
            self.leave_the_lecture()
            self.gate.set()
            self.window.tools.finish_typing()
            self.user.settle()
        if name == "paste":
            QApplication.clipboard().setText(self.pick([*DATA.values(), "w = 1 1.5e35\ny0 = 3", "170"]))
        self.user.command(name)

    def undo_or_redo(self):
        self.user.press(self.pick(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y"]))

    def hold_or_release_jobs(self):
        if self.gate.is_set():
            self.gate.clear()
        else:
            self.gate.set()

    def use_any_control(self):
        self.use_one_of(controls_in(self.window))

    def change_a_setting(self):
        if not self.window.settings.more.isChecked():
            self.operate(self.window.settings.more)
        self.use_one_of(controls_in(self.window.settings))

    def bring_data(self):
        self.user.click_cell(self.window.data.sets, self.pick([0, len(self.user.experiment.sets) - 1]))
        way = self.pick(["training", "training", "append", "append", "test", "paste", "generate", "drop"])
        if way == "drop":
            self.user.drop(self.any_data_files())
        else:
            self.run_command(way)

    def type_an_answer(self):
        fields, count = self.user.panel("answer").steps.fields, len(self.user.experiment.features)
        texts = {
            "w": " ".join(self.pick(["1", "-2", "0.5", self.any_text()]) for _feature in range(count)),
            "threshold": self.pick(["200", "1.5e35", self.any_text()]),
        }
        if "w" not in fields:
            texts = dict(zip(("directions", "eigenvalues"), texts.values(), strict=True))
        print(" ", texts)
        for symbol, text in texts.items():
            if symbol in fields and is_usable(fields[symbol]):
                type_over(fields[symbol], text)
        if self.happens(0.7) and symbol in fields:
            QTest.keyClick(fields[symbol], Qt.Key.Key_Return)

    def use_the_comparison(self):
        panel = self.user.panel("comparison")
        if self.user.experiment.pinned and self.happens(0.7):
            self.click_in(panel.view)
        else:
            self.user.click(panel.pin_button)

    def click_any_row(self):
        views = self.window.findChildren(QTableView) + self.window.findChildren(QTreeView)
        if views := list(filter(is_usable, views)):
            self.click_in(self.pick(views))

    def edit_rows(self):
        table = self.user.panel("samples")
        table.view.sortByColumn(
            self.chance.randint(-1, table.model.columnCount() - 1), self.pick(Qt.SortOrder)
        )
        if not self.click_in(table.view):
            return
        if self.happens(0.5):
            table.menu.popup(QPoint())
            return
        self.user.press("F2")
        if isinstance(editor := QApplication.focusWidget(), QLineEdit):
            self.operate(editor)

    # Widgets of any kind

    def use_one_of(self, controls):
        # That one would start another program.
        if usable := [each for each in controls if is_usable(each) and not isinstance(each, OpenButton)]:
            self.operate(self.pick(usable))

    def operate(self, control):
        print(" ", name_of(control))
        if isinstance(control, QPushButton) and control.menu():
            control.menu().popup(QPoint())
        elif isinstance(control, QAbstractButton):
            control.setFocus()
            QTest.keyClick(control, Qt.Key.Key_Space)
        elif isinstance(control, QComboBox):
            if control.count():
                index = self.chance.randrange(control.count())
                print("   ", control.itemText(index))
                choose_item(control, index)
        elif isinstance(control, QLineEdit):
            text = self.any_text()
            print("   ", repr(text))
            type_over(control, text)
            if control.window() is self.window and self.happens(0.8):
                QTest.keyClick(control, Qt.Key.Key_Return)
        else:
            QTest.keyClick(control, self.pick([Qt.Key.Key_Up, Qt.Key.Key_Down]))

    def click_in(self, view):
        """Return whether there was a cell to click."""
        model = view.model()
        if not (is_usable(view) and model.rowCount() and model.columnCount()):
            return False
        index = model.index(
            self.chance.randrange(model.rowCount()), self.chance.randrange(model.columnCount())
        )
        print(" ", view.accessibleName(), index.row(), index.column())
        view.scrollTo(index)
        view.setFocus()
        QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
        return True

    def use_menu(self, menu):
        actions = [action for action in menu.actions() if action.isEnabled() and action.text()]
        menu.close()
        if actions:
            action = self.pick(actions)
            print(" ", action.text())
            action.trigger()

    # Dialogs of any kind

    def answer(self, dialog):
        if isinstance(dialog, QMessageBox):
            self.answer_message(dialog)
        elif self.happens(0.08):
            print("  cancel")
            dialog.reject()
        elif isinstance(dialog, QFileDialog):
            self.answer_with_files(dialog)
        else:
            self.fill_in(dialog)

    def answer_message(self, box):
        assert not RAW_CODE.search(box.text())
        # An edit that the rules of validity had to stop is a fault of that edit.
        assert sentence(Problem("inconsistent")) not in box.text()
        buttons = box.buttons()
        going_on = [each for each in buttons if box.buttonRole(each) != QMessageBox.ButtonRole.RejectRole]
        button = self.pick(buttons if self.happens(0.2) or not going_on else going_on)
        print(" ", box.text(), button.text())
        QTest.mouseClick(button, LEFT)

    def any_data_files(self, most=2):
        names = self.chance.sample(list(DATA), most if self.happens(0.2) else 1)
        print(" ", names)
        return [self.folder / name for name in names]

    def answer_with_files(self, dialog):
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            kinds = dialog.findChild(QComboBox, "fileTypeCombo")
            choose_item(kinds, self.chance.randrange(kinds.count()))
            paths = [self.folder / f"out{len(list(self.folder.iterdir()))}"]
        elif SUFFIX in dialog.nameFilters()[0]:
            paths = [self.pick(sorted(self.folder.glob(f"*{SUFFIX}")))]
        else:
            paths = self.any_data_files(2 if dialog.fileMode() == QFileDialog.FileMode.ExistingFiles else 1)
        picking(*paths)(dialog)

    def fill_in(self, dialog):
        """Change a few things and try to go on, several times, and give up if the dialog still refuses."""
        print(" ", dialog.windowTitle())
        for attempt in range(4):
            changes = self.chance.randint(1, 3) if attempt or self.happens(0.5) else 0
            for _change in range(changes):
                self.change_something_in(dialog)
                QApplication.processEvents()
                if not is_open(dialog):
                    return
            for box in dialog.findChildren(QDialogButtonBox):
                for button in box.buttons():
                    if box.buttonRole(button) == QDialogButtonBox.ButtonRole.AcceptRole:
                        QTest.mouseClick(button, LEFT)
            if not is_open(dialog):
                return
        print("  give up")
        dialog.reject()

    def change_something_in(self, dialog):
        views = list(filter(is_usable, dialog.findChildren(QAbstractItemView)))
        tables = [view for view in views if isinstance(view, QTableView)]
        if tables and self.happens(0.15):
            self.click_in(self.pick(tables))
        else:
            self.use_one_of(
                [each for each in controls_in(dialog) if not isinstance(each.parent(), QDialogButtonBox)]
            )
        if menu := QApplication.activePopupWidget():
            self.use_menu(menu)


def is_open(dialog):
    return shiboken6.isValid(dialog) and dialog.isVisible()
