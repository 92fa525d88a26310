"""--self-test: drives the real window, and reaches every library that is imported late.

Those are what freezing breaks. It writes window.png, every export and self-test.txt to a folder.
"""

import contextlib
import sys
import time
import traceback
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QFontMetrics, QImage, QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QTextBrowser

from fisher_gui import exports
from fisher_gui.core.classifiers import METHODS, TICKABLE_METHODS
from fisher_gui.core.gaussians import GaussianClass
from fisher_gui.core.trials import Plan
from fisher_gui.gui.app import create_application, open_window
from fisher_gui.gui.jobs import Job
from fisher_gui.gui.language import apply_language
from fisher_gui.i18n import LANGUAGES
from fisher_gui.importing.data_file import open_data_file
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.proposal import Proposal, propose
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model import edits
from fisher_gui.model.experiment import FIGURES, TRIAL_KINDS
from fisher_gui.model.points import blank_points, simulated_rows
from fisher_gui.model.project import REPORT_PARTS, Project
from fisher_gui.model.results.comparison import usual_sweep
from fisher_gui.model.validity import EXAMPLES
from fisher_gui.present.tables.result_tables import results_table
from fisher_gui.present.tables.sample_tables import samples_table
from fisher_gui.storage.project_file import encode, open_example, open_project, save_project

TIME_LIMIT = 120  # seconds for any one wait


def _require(condition: object, what: str) -> None:
    if not condition:
        raise AssertionError(what)


class SelfTest:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        apply_language("zh")
        self.window = open_window()
        self.controller = self.window.controller

    def settle(self) -> None:
        deadline = time.monotonic() + TIME_LIMIT
        for _round in range(5):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            time.sleep(0.02)
            while any(job.fraction is not None for job in self.window.findChildren(Job)):
                _require(time.monotonic() < deadline, "background work ends")
                QApplication.processEvents()
                time.sleep(0.01)

    def type_into(self, field: QLineEdit, text: str) -> None:
        field.selectAll()
        for character in text:
            key = QKeyEvent(QEvent.Type.KeyPress, ord(character), Qt.KeyboardModifier.NoModifier, character)
            QApplication.sendEvent(field, key)

    def form(self) -> None:
        self.settle()
        for person, answer in ((("178", "70"), "男"), (("165", "56"), "女")):
            for field, text in zip(self.window.form.numbers.fields, person, strict=True):
                self.type_into(field, text)
            _require(self.window.form.verdict.text() == answer, f"{person} is {answer}")
        _require(QFontMetrics(self.window.font()).inFontUcs4(ord("男")), "the font has Chinese")
        self.settle()
        _require(self.window.grab().save(str(self.folder / "window.png")), "window.png is written")

    def classifiers(self) -> None:
        self.window.settings.more.click()
        self.controller.change(plan=Plan(repeats=2))
        self.controller.edit(edits.pin, usual_sweep(self.controller.experiment.settings))
        self.controller.change_settings(
            methods=TICKABLE_METHODS,
            leave_one_out=True,
            class_limit=15,
            folds=5,
            rule=(0.0012, 0.0003, 0.2318),
        )
        self.settle()
        _require(list(self.controller.analysis.classifiers) == list(METHODS), "every classifier trains")
        _require(not self.controller.analysis.problems, "the example has no problems")

    def more_classes(self) -> None:
        """Iris with its trials, tests and three dimensions, then pasted points with a checked answer."""
        before = self.controller.project
        iris = replace(open_example("iris"), plan=Plan(repeats=3), reported_trials=TRIAL_KINDS)
        self.controller.start_over(Project((iris,), report_parts=REPORT_PARTS))
        panel = self.window.figures.panel("trials")
        self.settle()
        _require(len(panel.view.table.rows) == 2, "the repeated splits are tabled")
        self.controller.edit(edits.tick_stepwise)
        three = self.controller.experiment.settings.features[1:]
        self.controller.change_settings(features=three)
        self.controller.change(axes=three, recorded=(tuple(zip(three, (3.0, 5.0, 1.7), strict=True)),))
        space = self.window.figures.panel("decision").space
        self.window.details.panel("parameters").show_statistics()
        unknown = self.window.tables.panel("unknown")
        self.settle()
        _require(space.isVisible() and space.plot.data, "three dimensions are drawn")
        _require("Box's M" in self.window.details.panel().page.toPlainText(), "the tests are tabled")
        _require(len(unknown.view.table.rows) == 1, "a sample to classify is listed")
        self.window.tools.experiment_editor.add()
        _require(self.window.experiment_tabs.isVisible(), "two experiments have tabs")
        exports.export_report(self.controller.project, self.folder / "iris.docx")
        few = edits.change_settings(
            iris,
            methods=("fisher", "kl", "perceptron"),
            kl_axis="class-means",
            perceptron_mode="machine",
            class_limit=2,
        )
        self.controller.start_over(Project.of(few))
        self.settle()
        analysis = self.controller.analysis
        _require(analysis.training.scatters.is_singular, "two flowers of each class make Sw singular")
        _require(len(analysis.classifiers) == 3, "Fisher, K-L by class means and the machine train on them")
        self.controller.start_over(Project.of(blank_points(2, 2)))
        QApplication.clipboard().setText("ω1 = {(2, 0), (2, 2), (3, 3)}\nω2 = {(0, 3), (-2, 2), (-1, -1)}")
        self.window.tools.importer.paste()
        QApplication.clipboard().setText("m1 = 2.3333 1.6667\nm2 = -3 4")
        answer = self.window.details.panel("answer")
        answer.paste()
        self.settle()
        _require("M₂" in answer.finding.text(), "a mistake is found")
        QApplication.clipboard().clear()
        np.savez(self.folder / "answer.npz", m2=[-1, 4 / 3])
        self.window.open_files([self.folder / "answer.npz"])
        self.settle()
        _require(answer.steps.marks["M2"].text() == "正确", "saved variables are checked")
        simulated = simulated_rows([GaussianClass(np.zeros(1), np.eye(1), 600)] * 2, 1, "simulated")
        self.controller.edit(edits.set_training, simulated)
        self.controller.change_settings(methods=("fisher", "bayes", "knn"))
        self.controller.edit(edits.rename_classes, "䶮", "b")
        self.window.figures.bring_up("decision")
        self.window.toggle_lecture()
        self.settle()
        self.window.toggle_lecture()
        _require("knn" in self.controller.analysis.classifiers, "k-NN has its tree")
        self.controller.start_over(before)
        self.settle()

    def languages_and_panels(self) -> None:
        texts = set()
        for code in reversed(LANGUAGES):
            apply_language(code)
            self.window.rebuild()
            for tabs in (self.window.figures, self.window.tables, self.window.details):
                for key in reversed(tabs.titles):
                    tabs.bring_up(key)
                    self.settle()
            texts.add((self.window.windowTitle(), QCoreApplication.translate("QPlatformTheme", "Cancel")))
        _require(
            all(len(set(translations)) == len(LANGUAGES) for translations in zip(*texts, strict=True)),
            "both languages load",
        )
        tools = self.window.tools
        _require(tools.importer and tools.exporter and tools.set_editor, "the commands load")

    def help(self) -> None:
        self.window.tools.show_guide()
        self.window.tools.show_about()
        self.settle()
        for dialog in self.window.findChildren(QDialog):
            for browser in dialog.findChildren(QTextBrowser):
                pictures = [QImage(str(path)) for path in Path(browser.searchPaths()[0]).glob("*.png")]
                _require(
                    pictures and not any(picture.isNull() for picture in pictures),
                    "the guide has its pictures",
                )
            dialog.close()

    def exports(self) -> None:
        analysis, folder = self.controller.analysis, self.folder
        for view in FIGURES:
            for suffix in exports.FIGURE_SUFFIXES:
                exports.export_figure(analysis, folder / f"{view}{suffix}", view, 1)
        project = self.controller.project
        exports.export_report(project, folder / "report.docx", analysis)
        for suffix in exports.SCRIPT_SUFFIXES:
            exports.export_script(analysis, folder / f"lab{suffix}", 1)
        for suffix in exports.TABLE_SUFFIXES:
            exports.export_table(results_table(analysis), folder / f"results{suffix}")
            exports.export_table(samples_table(analysis, 0), folder / f"samples{suffix}")
        save_project(project, folder / "lab.fisher")
        _require(encode(open_project(folder / "lab.fisher")) == encode(project), "a project reopens")
        _require(all(len(open_example(name).training) for name in EXAMPLES), "the examples open")

    def _read(self, name: str, expected: TrainingSchema) -> Proposal:
        file = open_data_file(self.folder / name, verbatim=not expected.needs_labels)
        return propose(file, Answers(), expected)

    def readers(self) -> None:
        from scipy.io import savemat
        from scipy.sparse import csc_array

        training = self.controller.experiment.training
        savemat(self.folder / "samples.mat", {"people": training.values.T, "sex": training.labels + 1})
        savemat(
            self.folder / "sparse.mat", {"people": csc_array(training.values.T), "sex": training.labels + 1}
        )
        np.savez(self.folder / "samples.npz", people=training.values.T, sex=training.labels + 1)
        text = (self.folder / "samples.csv").read_text("utf-8-sig")
        for encoding in ("gbk", "utf-16"):
            (self.folder / f"samples-{encoding}.txt").write_text(text, encoding)
        for name in (
            "samples.csv",
            "samples.xlsx",
            "samples.mat",
            "samples.npz",
            "sparse.mat",
            "samples-gbk.txt",
            "samples-utf-16.txt",
        ):
            read = self._read(name, TrainingSchema()).rows.rows
            _require(
                (read.values[:2] == training.values).all() and (read.labels == training.labels).all(),
                f"{name} reads",
            )
        unlabelled = self._read(
            "samples.csv", TrainingSchema.of(self.controller.experiment, needs_labels=False)
        )
        exports.export_classified(self.controller.analysis, unlabelled, self.folder / "classified.csv")


def run_self_test(folder: Path) -> int:
    lines: list[str] = []
    failures: list[BaseException] = []
    sys.excepthook = lambda _kind, error, _trace: failures.append(error)
    application = create_application()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        test = SelfTest(folder)
        checks: list[Callable[[], None]] = [
            test.form,
            test.more_classes,
            test.classifiers,
            test.languages_and_panels,
            test.help,
            test.exports,
            test.readers,
        ]
        try:
            for check in checks:
                check()
                lines.append(f"{check.__name__}: ok")
        finally:
            test.window.document.discard_copy()
            test.window.hide()
    except Exception as error:
        failures.append(error)
    lines += ["".join(traceback.format_exception(error)) for error in failures]
    report = "\n".join(
        [*lines, f"self-test {'FAILED' if failures else 'passed'} on {application.platformName()}", ""]
    )
    # A windowed Windows program has no standard output, so the file is the record.
    with contextlib.suppress(OSError):
        (folder / "self-test.txt").write_text(report, "utf-8")
    if sys.stdout:
        sys.stdout.write(report.encode("ascii", "backslashreplace").decode())
    return int(bool(failures))
