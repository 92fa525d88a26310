"""Take the pictures in docs/ from the real window, with simulated data. It needs a display."""

import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from fisher_gui.gui.app import create_application, open_window
from fisher_gui.gui.dialogs.preview import PreviewDialog
from fisher_gui.gui.language import apply_language
from fisher_gui.importing.data_file import open_data_file
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.proposal import propose
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.project import Project
from fisher_gui.storage.project_file import open_example

DOCS = Path(__file__).parents[1] / "docs"
GUIDE_WIDTH = 800


def save(widget: QWidget, name: str, width: int = 0) -> None:
    QTest.qWait(400)
    picture = widget.grab()
    if width:
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
    picture.save(str(DOCS / name))


def main() -> None:
    _application = create_application()
    apply_language("zh")
    window = open_window()
    window.showNormal()
    window.setFixedSize(1366, 740)
    window.figures.panel()
    for field, text in zip(window.form.numbers.fields, ("165", "56"), strict=True):
        QTest.keyClicks(field, text)
    save(window, "window.png")
    save(window, "guide/overview.png", GUIDE_WIDTH)

    training, fisher = window.controller.experiment.training, window.controller.analysis.fisher
    first, second = fisher.scatters
    # A loop that stops one row short.
    offsets = window.controller.analysis.training.values_of(1).T[:-1] - second.mean
    steps = {"m1": first.mean, "m2": second.mean, "S1": first.matrix, "S2": offsets.T @ offsets}
    QApplication.clipboard().setText("\n".join(f"{name} = {value.round(4)}" for name, value in steps.items()))
    window.details.panel("answer").paste()
    save(window.details, "guide/checking.png")
    window.details.bring_up("parameters")

    window.controller.start_over(Project.of(open_example("iris")))
    save(window, "guide/iris.png", GUIDE_WIDTH)

    QApplication.clipboard().setText("6.0 2.8 4.9 1.7\n5.5 3.0 3.6 1.1\n5.2 3.6 1.9 0.4")
    window.tools.importer.paste(to_classify=True)
    window.details.panel("parameters").show_statistics()
    save(window, "guide/statistics.png", GUIDE_WIDTH)
    window.tables.bring_up("results")

    window.controller.start_over(Project.of(open_example("simulated")))
    QApplication.clipboard().setText(
        "ω1 = {(2, 0), (2, 2), (2, 4), (3, 3)} ω2 = {(0, 3), (-2, 2), (-1, -1), (1, -2)}"
    )
    window.tools.importer.paste()
    window.figures.bring_up("projection")
    save(window.figures, "guide/projection.png")

    window.figures.bring_up("decision")
    window.tools.experiment_editor.add()
    window.controller.change_settings(methods=("perceptron",), perceptron_mode="batch")
    window.settings.more.click()
    window.tables.bring_up("updates")
    save(window, "guide/experiments.png", GUIDE_WIDTH)

    people = [(round(height), round(weight)) for height, weight in training.values.T[244:256]]
    labels = training.labels[244:256]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "模拟数据.csv")
        rows = [
            f"{'男女'[label]},{height},{2 * weight}"
            for label, (height, weight) in zip(labels, people, strict=True)
        ]
        path.write_text("\n".join(["性别,身高,体重", *rows]), "utf-8")
        file = open_data_file(path)
    dialog = PreviewDialog(window, propose(file, Answers(), TrainingSchema()))
    dialog.resize(820, 400)
    dialog.show()
    save(dialog, "guide/preview.png")
    dialog.close()

    window.controller.start_over(Project.of(Experiment()))
    entry = window.tables.panel("samples").entry
    for label, person in zip(labels, people, strict=True):
        for field, value in zip((*entry.numbers.fields, entry.label), (*person, 1 - label), strict=True):
            QTest.keyClicks(field, str(value))
        QTest.keyClick(entry.label, Qt.Key.Key_Return)
    save(window.tables, "guide/typing.png")
    window.document.discard_copy()


if __name__ == "__main__":
    main()
