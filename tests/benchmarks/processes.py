"""Whole processes: the command line, the launch, and their memory."""

import compileall
import os
import subprocess
import sys

from tests.benchmarks.timing import people_text, race, show
from tests.support import ROOT, SHARED, random_samples

SCRIPT = """
import sys, pandas
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
table = pandas.read_csv(sys.argv[1], sep="\\t", header=None)
x, y = table[[0, 1]], table[2].str.upper()
for model in (LinearDiscriminantAnalysis(), QuadraticDiscriminantAnalysis()):
    print((model.fit(x, y).predict(x) != y).sum())
"""
# Both windows end as soon as the canvas has been painted.
STOP_WHEN_DRAWN = """
import os, sys
def stop_when_drawn():
    from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
    paint = FigureCanvasQTAgg.paintEvent
    FigureCanvasQTAgg.paintEvent = lambda *arguments: (paint(*arguments), os._exit(0))
"""
EMPTY_WINDOW = f"""{STOP_WHEN_DRAWN}
from PySide6.QtWidgets import QApplication, QMainWindow
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
application, window, figure = QApplication([]), QMainWindow(), Figure()
figure.add_subplot().plot([0, 1])
window.setCentralWidget(FigureCanvasQTAgg(figure))
stop_when_drawn()
window.show()
application.exec()
"""
# `main` stops collecting before these imports, which here must come first.
OUR_WINDOW = f"""{STOP_WHEN_DRAWN}
import gc; gc.disable()
from fisher_gui.__main__ import main
from fisher_gui.gui.tabs import FigureTabs
build = FigureTabs._build
FigureTabs._build = lambda tabs: (build(tabs), stop_when_drawn())
main()
"""
# The window has been painted by the time that the event loop runs this.
OUR_FORM = """
import gc, os; gc.disable()
from fisher_gui.__main__ import main
from fisher_gui.gui.tabs import FigureTabs
from PySide6.QtCore import QTimer
def answer(form):
    form.numbers.fill(["180", "75"])
    form.repaint()
    os._exit(form.verdict.text() == "?")
paint = FigureTabs.paintEvent
FigureTabs.paintEvent = lambda tabs, event: (
    paint(tabs, event), QTimer.singleShot(0, lambda: answer(tabs.window().form))
)[0]
main()
"""
REPEATS = """
import sys, pandas
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score
table = pandas.read_csv(sys.argv[1], header=None).to_numpy()
x, y = table[:, :-1].astype(float), table[:, -1]
splits = list(StratifiedShuffleSplit(100, test_size=0.3, random_state=0).split(x, y))
for model in (LinearDiscriminantAnalysis(), QuadraticDiscriminantAnalysis(tol=1e-12)):
    for count in range(1 if sys.argv[2:] else x.shape[1], x.shape[1] + 1):
        print(cross_val_score(model, x[:, :count], y, cv=splits).mean())
"""


def python(*words):
    return lambda: subprocess.run([sys.executable, *map(str, words)], check=True, capture_output=True)


def peak_memory(*words):
    """Through a small process, since a child starts with its parent's peak."""
    program = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True, check=True);"
    )
    program += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)"
    return int(python("-c", program, sys.executable, *words)().stdout)


def run(folder):
    # As pip does on installing, and as it did for the libraries in the baselines.
    compileall.compile_dir(ROOT / "fisher_gui", quiet=1)
    path = SHARED / "class328" / "dataset1.txt"
    if not path.exists():
        path = folder / "simulated.txt"
        path.write_text(people_text(328))
    evaluate = ["-m", "fisher_gui.cli", "evaluate", "--train"]
    show(
        f"fisher-cli evaluate, {path.name}",
        *race(python(*evaluate, path), python("-c", SCRIPT, path)),
        faster=5,
    )
    for shape, options, faster in (((150, 4, 3), [], 6), ((240, 60, 2), ["--curve", "features"], 30)):
        samples, path = random_samples(1, *shape), folder / "table.csv"
        rows = zip(samples.values.T.round(4).tolist(), samples.labels, strict=True)
        path.write_text("".join(f"{','.join(map(str, row))},c{label}\n" for row, label in rows))
        works = (
            python(*evaluate, path, "--split", 0.3, "--repeat", 100, *options),
            python("-c", REPEATS, path, *options),
        )
        times = race(*works, rounds=1 if options else 5, budget=0)
        show(f"fisher-cli, 100 repeats, {shape[0]} x {shape[1]} {' '.join(options)}", *times, faster=faster)
    form, plot, empty = race(*(python("-c", each) for each in (OUR_FORM, OUR_WINDOW, EMPTY_WINDOW)), rounds=9)
    show("Launch until the form answers", form, empty, at_most=0.7)
    show("Launch until the plot is drawn", plot, empty, at_most=1.25)
    if os.name == "posix":
        (folder / "million.txt").write_text(people_text(10**6))
        print(f"\nPeak memory: {peak_memory('-c', OUR_WINDOW)} MiB at launch,", end=" ")
        print(f"{peak_memory(*evaluate, folder / 'million.txt')} MiB to load and evaluate 1,000,000 rows")
