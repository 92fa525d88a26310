"""Whole processes: the command line, the launch, and their memory."""

import compileall
import os
import subprocess
import sys

from tests.benchmarks.timing import people_text, race, show
from tests.support import ROOT, SHARED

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
OUR_WINDOW = f"""{STOP_WHEN_DRAWN}
from fisher_gui.__main__ import main
from fisher_gui.gui import startup
prepare = startup.prepare_matplotlib
startup.prepare_matplotlib = lambda: (prepare(), stop_when_drawn())
main()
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
    show(
        "Launch to the drawn plot",
        *race(python("-c", OUR_WINDOW), python("-c", EMPTY_WINDOW), rounds=15),
        at_most=1.2,
    )
    if os.name == "posix":
        (folder / "million.txt").write_text(people_text(10**6))
        print(f"\nPeak memory: {peak_memory('-c', OUR_WINDOW)} MiB at launch,", end=" ")
        print(f"{peak_memory(*evaluate, folder / 'million.txt')} MiB to load and evaluate 1,000,000 rows")
