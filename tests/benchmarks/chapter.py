"""The statistics chapter, the slowest trials and the check, in the window and the CLI, at two sizes."""

from collections import defaultdict

import numpy as np

from fisher_gui.gui.dialogs import files
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.project import Project
from tests.benchmarks.methods import overlapping
from tests.benchmarks.processes import python
from tests.benchmarks.scaling import timed
from tests.benchmarks.timing import seconds
from tests.benchmarks.window import shown_window

SIZES = (250, 2500)


def write_inputs(folder, size):
    """Write a table with a tenth of its rows unlabelled, and an answer whose Sw is of one class."""
    samples = overlapping(size, 6)
    x, labels = samples.values.T.round(4), np.where(np.arange(size) % 10, samples.labels, 2)
    lines = (",".join([*map(str, row), "ab?"[label]]) for row, label in zip(x, labels, strict=True))
    (folder / "table.csv").write_text("\n".join(lines))
    first, second = x[labels == 0], x[labels == 1]
    means, within = (first.mean(axis=0), second.mean(axis=0)), np.cov(first.T) * (len(first) - 1)
    w = np.linalg.solve(within, means[0] - means[1])
    np.savez(folder / "answer.npz", X1=first, X2=second, m1=means[0], m2=means[1], Sw=within, w=w)


def tasks(window, folder):
    """Yield each title, its work in the window, and its words for the CLI."""
    controller, commands = window.controller, window.menus.commands
    files.ask_for_data = lambda *_arguments, **_named: [folder / "table.csv"]

    def use(*methods, **changes):
        return lambda: controller.change_settings(methods=methods, **changes)

    def load():
        commands["training"].trigger()
        window.tables.panel("unknown")

    yield "Load, and list the samples to classify", load, ["evaluate"]
    answer = folder / "answer.npz"
    yield "Check a wrong answer", lambda: window.open_files([answer]), ["check", "--answer", answer]
    yield "Tests and tables", commands["statistics"].trigger, ["evaluate", "--statistics"]
    three = controller.experiment.settings.features[:3]
    figure = ["evaluate", "--axes", 1, 2, 3, "--figure", folder / "space.png"]
    yield "Three dimensions", lambda: controller.change(axes=three), figure
    controller.change(axes=())
    for method in ("mahalanobis", "kl", "parzen", "knn", "ho-kashyap", "perceptron"):
        words = ["evaluate", "--methods", method, "--loo"]
        yield f"Leave-one-out, {method}", use(method, leave_one_out=True), words
    use("fisher", leave_one_out=False)()
    yield "Stepwise", window.features.stepwise_button.click, ["evaluate", "--stepwise"]


def run(folder):
    window, table = shown_window(), defaultdict(list)
    for size in SIZES:
        write_inputs(folder, size)
        window.controller.start_over(Project.of(Experiment()))
        for title, work, words in tasks(window, folder):
            in_window = "{:.2f} ({:.2f})".format(*timed(window, work))
            in_cli = seconds(python("-m", "fisher_gui.cli", *words, "--train", folder / "table.csv"))
            table[title] += [in_window, f"{in_cli:.2f}"]
    for title, cells in table.items():
        print(f"| {title} | {' | '.join(cells)} |")
    window.document.discard_copy()
