"""Edits, typing and dragging in the real window, against one plain redraw of the same picture."""

import gc
import threading
import time
import tracemalloc
from functools import cache
from itertools import cycle, pairwise

from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fisher_gui.gui.app import create_application, open_window
from fisher_gui.model import edits
from fisher_gui.model.project import Project
from fisher_gui.present.figures.decision import DecisionPlot
from tests.benchmarks.timing import race, show
from tests.gui.user import LEFT, place_on
from tests.support import FIRST_ROW, random_experiment

application = cache(create_application)


def shown_window():
    application()
    window = open_window()
    window.showNormal()
    window.resize(1366, 700)
    window.figures.panel()
    QTest.qWait(300)
    return window


def painted(work):
    def both():
        work()
        QApplication.processEvents()
        QApplication.processEvents()

    return both


def run(_folder):
    window = shown_window()
    controller, canvas = window.controller, window.figures.panel("decision").canvas
    plain = FigureCanvasQTAgg(Figure(dpi=96))
    plain.resize(canvas.size())
    plain.show()
    QTest.qWait(200)
    plot = DecisionPlot(plain.figure)
    plot.show(controller.analysis, 0)
    plot.lay_out()

    def measure(title, work, at_most):
        show(title, *race(painted(work), painted(plain.draw), budget=0.2), at_most=at_most)

    rules, weights, keys = cycle(window.settings.thresholds.values()), cycle(range(60, 70)), cycle("6789")
    measure("A setting changed", lambda: QTest.mouseClick(next(rules), LEFT, pos=QPoint(8, 10)), 1.5)
    model = window.tables.panel("samples").model
    measure("A cell edited", lambda: model.setData(model.index(0, 1), str(next(weights))), 1.5)
    window.tables.panel("results")
    height, weight = window.form.numbers.fields
    QTest.keyClicks(height, "165")
    QTest.keyClicks(weight, "55")
    measure(
        "A key in the form", lambda: (weight.setSelection(1, 1), QTest.keyClick(weight, next(keys))), 0.25
    )

    def moves(widget, points, pane=0):
        places = cycle([place_on(widget, point, pane) for point in points])
        return lambda: QTest.mouseMove(window.windowHandle(), widget.mapTo(window, next(places)))

    measure("Hovering", moves(canvas, controller.experiment.training.values.T), 0.25)
    canvas = window.figures.panel("projection").canvas
    QTest.qWait(200)
    start = canvas.mapTo(window, place_on(canvas, (0.22, 5), 1))
    QTest.mousePress(window.windowHandle(), LEFT, Qt.KeyboardModifier.NoModifier, start)
    measure("Dragging the threshold", moves(canvas, [(0.22 + step / 2000, 5) for step in range(30)], 1), 0.25)
    QTest.mouseRelease(window.windowHandle(), LEFT, Qt.KeyboardModifier.NoModifier, start)
    assert controller.experiment.exploration.shift
    slider, angles = window.figures.panel("projection").slider, cycle(range(10, 40))
    slider.setSliderDown(True)
    measure("Turning the direction", lambda: slider.setValue(next(angles)), 0.25)
    slider.setSliderDown(False)
    window.figures.panel("decision")
    controller.change_settings(methods=("fisher", "bayes", "perceptron"))
    view, lines = window.tables.panel("updates").view, cycle(range(10))
    while not controller.is_current:
        painted(lambda: time.sleep(0.01))()
    assert view.model().rowCount() >= 10
    measure("Stepping through the perceptron", lambda: view.selectRow(next(lines)), 0.25)
    example = controller.experiment
    for title, shape in (("208 x 60", (208, 60)), ("1,599 x 11 x 6 classes", (1599, 11, None, 6))):
        controller.start_over(Project.of(random_experiment(1, *shape)))
        window.tables.panel("results")
        plot.show(controller.analysis, 0)
        plot.lay_out()
        values = cycle(range(-3, 3))
        measure(
            f"An edit, {title}",
            lambda values=values: controller.edit(edits.set_values, 0, FIRST_ROW, 1, next(values) / 9),
            1.5,
        )
    controller.start_over(Project.of(edits.change_settings(example, methods=("fisher", "bayes"))))
    _leaks(window, lambda: controller.edit(edits.set_values, 0, FIRST_ROW, 1, next(weights)))
    for each in (plain, window):
        each.hide()
    window.document.discard_copy()


def _leaks(window, edit):
    def census(count):
        for _edit in range(count):
            painted(edit)()
        # What undo keeps is not a leak.
        window.controller.history = type(window.controller.history)(window.controller.project)
        window.document.discard_copy()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        artists = window.figures.panel("decision").canvas.figure.findobj()
        return (
            tracemalloc.get_traced_memory()[0] // 1024,
            len(artists),
            len(window.findChildren(QObject)),
            threading.active_count(),
        )

    tracemalloc.start()
    counts = [census(500) for _round in range(4)]
    tracemalloc.stop()
    print()
    for before, after in pairwise(counts):
        growth = (new - old for new, old in zip(after, before, strict=True))
        print("500 more edits: {:+} KiB, {:+} artists, {:+} Qt objects, {:+} threads".format(*growth))
