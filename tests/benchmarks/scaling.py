"""Everything else, through the window, at three sizes: the seconds taken, and the longest silence in them."""

import time
from collections import defaultdict
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from fisher_gui.gui.commands import exporting
from fisher_gui.gui.dialogs import files
from fisher_gui.gui.jobs import Job
from fisher_gui.model import edits
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.project import Project
from tests.benchmarks.timing import people_text
from tests.benchmarks.window import shown_window
from tests.support import FIRST_ROW

SIZES = (10**3, 10**5, 10**6)


def timed(window, work):
    ticks = [time.perf_counter()]
    timer = QTimer(interval=5)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    work()
    QApplication.processEvents()
    while any(
        job.fraction is not None for job in window.findChildren(Job) if job.parent() is not window.document
    ):
        time.sleep(0.002)
        QApplication.processEvents()
    QApplication.processEvents()
    ticks.append(time.perf_counter())
    timer.stop()
    return ticks[-1] - ticks[0], max(later - earlier for earlier, later in pairwise(ticks))


def tasks(window, folder, source):
    controller, commands = window.controller, window.menus.commands

    def writing(command, name):
        files.ask_to_save = lambda *_arguments: folder / name
        commands[command].trigger()

    files.ask_for_data = lambda *_arguments, **_named: [source]
    exporting.ReportDialog.exec = lambda _dialog: True
    yield "load text", commands["training"].trigger
    yield "save", lambda: writing("save as", "lab.fisher")
    yield "open", lambda: window.document.open(folder / "lab.fisher")
    yield "show the samples", commands["show samples"].trigger
    yield (
        "edit a cell, with autosave",
        lambda: (controller.edit(edits.set_values, 0, FIRST_ROW, 0, 171.5), window.document._autosave()),
    )
    yield "undo", commands["undo"].trigger
    view = window.tables.panel("samples").view
    yield "sort", lambda: view.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    yield "select all", view.selectAll
    view.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
    yield "ROC", commands["show roc"].trigger
    yield "projection", commands["show projection"].trigger
    commands["show decision"].trigger()
    yield "export a figure", lambda: writing("figure", "figure.png")
    yield "export the report", lambda: writing("report", "report.docx")
    yield "export a script", lambda: writing("numpy", "lab.py")
    yield "export samples, CSV", lambda: writing("samples", "samples.csv")
    yield "export samples, xlsx", lambda: writing("samples", "samples.xlsx")
    yield "batch, CSV", lambda: writing("batch", "batch.csv")
    yield "the sweep", window.tables.panel("comparison").sweep_button.click
    window.tables.panel("results")
    yield "leave-one-out", lambda: controller.change_settings(leave_one_out=True)
    controller.start_over(Project.of(Experiment()))
    QApplication.clipboard().setText(source.read_text())
    yield "paste", commands["paste"].trigger
    QApplication.clipboard().clear()


def run(folder):
    window, table = shown_window(), defaultdict(list)
    for size in SIZES:
        (own := folder / str(size)).mkdir()
        source = own / "people.txt"
        source.write_text(people_text(size))
        window.controller.start_over(Project.of(Experiment()))
        for title, work in tasks(window, own, source):
            table[title].append("{:.2f} ({:.2f})".format(*timed(window, work)))
    for title, cells in table.items():
        print(f"| {title} | {' | '.join(cells)} |")
    window.document.discard_copy()
