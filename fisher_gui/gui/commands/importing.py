"""Bringing files and pasted text into the project. Each import is one step."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from fisher_gui.core.gaussians import GaussianClass
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import Cancelled
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.dialogs import files
from fisher_gui.gui.dialogs.gaussians import GaussiansDialog
from fisher_gui.gui.dialogs.messages import ask, choose, explaining
from fisher_gui.gui.dialogs.preview import PreviewDialog
from fisher_gui.gui.dialogs.waiting import wait_for
from fisher_gui.i18n import _
from fisher_gui.importing.data_file import DataFile, open_data_file, pasted_text
from fisher_gui.importing.grouping import NEW_TEST_SET, Place, place_for, plan_import
from fisher_gui.importing.label_file import with_labels
from fisher_gui.importing.meaning.reading import Reading
from fisher_gui.importing.meaning.schema import TrainingSchema
from fisher_gui.importing.sets import Part, combine, parts_of, read_as_before, read_set
from fisher_gui.model import edits
from fisher_gui.model.edits.rereading import reread
from fisher_gui.model.points import recipe_of, simulated_rows
from fisher_gui.model.project import Project
from fisher_gui.model.source import ImportOptions, Source
from fisher_gui.present.wording.names import qualified
from fisher_gui.storage.access import SavedFile


class Importer:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller

    def choose_training(self) -> None:
        self.load(files.ask_for_data(self._window, _("导入训练集（可多选，如男、女各一个文件）")), 0)

    def choose_tests(self) -> None:
        self.load(files.ask_for_data(self._window, _("添加测试集（可多选）")), NEW_TEST_SET)

    def choose_more(self) -> None:
        self.load(
            files.ask_for_data(self._window, _("向这个数据集追加文件")),
            self._controller.shown_set,
            append=True,
        )

    def load(self, paths: Sequence[Path], target: int | None = None, append: bool = False) -> None:
        """Into the set at `target`. With none, the files' names and the project's state decide."""
        if not paths:
            return
        project = before = self._controller.project
        with explaining(self._window):
            for group, index in plan_import(project, list(map(self._open, paths)), target):
                place = place_for(project, group, index, anywhere=target is None)
                project = self._added(
                    project, group, place or (Place(0) if append else self._ask_place(project))
                )
            self._controller.adopt(project)
            known = [each.file_rows for each in before.sets]
            new = (
                at
                for at, each in enumerate(project.sets)
                if not any(each.file_rows is rows for rows in known)
            )
            self._controller.show_set(next(new, 0))
            self._controller.said.emit(
                _("已导入 {count} 个文件。可以用 Ctrl+Z 撤销。").format(count=len(paths))
            )

    def _added(self, project: Project, opened: Sequence[DataFile], place: Place) -> Project:
        parts = [part for file in opened for part in parts_of(file)]
        return place.put(project, combine(read_set(parts, place.schema(project), self._settle)))

    def _ask_place(self, project: Project) -> Place:
        question = _("训练集里已经有 {count} 行数据。要替换它们，还是追加在后面？")
        answer = ask(self._window, question.format(count=len(project.training)), _("替换"), _("追加"))
        if answer is None:
            raise Cancelled
        return Place(0, replaces=answer == 0)

    def paste(self) -> None:
        text, index = QApplication.clipboard().text(), self._controller.shown_set
        project = self._controller.project
        with explaining(self._window):
            file = wait_for(self._window, _("正在读取…"), partial(pasted_text, text, _("剪贴板")))
            # Named matrices are a whole assignment's data, as opposed to more rows of this one.
            is_whole = len(file.require_tables()) > 1 and file.tables[0].sheet.is_variable
            if is_whole and project.sets[index].example:
                index = 0
            place = place_for(project, [file], index, anywhere=False)
            place = place or (self._ask_place(project) if is_whole else Place(0))
            self._controller.adopt(self._added(project, [file], place))
            if not place.replaces:
                self._controller.samples_wanted.emit("end")
            self._controller.said.emit(_("已粘贴。可以用 Ctrl+Z 撤销。"))

    def generate(self) -> None:
        project = self._controller.project
        recipe, seed = recipe_of(project)

        def make(gaussians: list[GaussianClass], seed: int, as_test: bool) -> None:
            rows = simulated_rows(gaussians, seed, _("模拟数据"), project if as_test else None)
            if as_test:
                self._controller.adopt(Place(NEW_TEST_SET).put(project, rows))
            else:
                self._controller.adopt(edits.regenerate(project, rows))
            self._controller.said.emit(_("已生成模拟数据。可以用 Ctrl+Z 撤销。"))

        question = _("生成的样本会替换训练集里现有的 {count} 行数据。").format(count=len(project.training))
        if project.has_own_training and not recipe and ask(self._window, question, _("继续")) is None:
            return
        dialog = GaussiansDialog(self._window, recipe, seed, make)
        dialog.exec()
        dialog.deleteLater()

    def review(self) -> None:
        """Open the preview again for a file of the shown set."""
        project, index = self._controller.project, self._controller.shown_set
        sources = project.sets[index].sources
        titles = [f"{at}  {qualified(source.file, source.sheet)}" for at, source in enumerate(sources, 1)]
        chosen = choose(self._window, _("要查看哪个文件？"), titles) if len(sources) > 1 else 0
        if chosen is None:
            return
        source = sources[chosen]
        with explaining(self._window):
            file = self._open_source(source)
            old = wait_for(self._window, _("正在读取…"), partial(read_as_before, project, source, file))
            new = self._preview(old)
            if new is not old or file.checksum != source.checksum:
                work = partial(reread, project, index, source, combine([old]), combine([new]))
                self._controller.adopt(wait_for(self._window, _("正在读取…"), work))

    def _open_source(self, source: Source) -> DataFile:
        if source.is_simulated or (source.pasted and not source.text):
            raise ProblemError("not_from_a_file" if source.is_simulated else "pasted_text_gone")
        if source.pasted:
            return wait_for(
                self._window, _("正在读取…"), partial(pasted_text, source.text, source.file, source.turned)
            )
        path = self._find(source.file, source.path)
        # A file that has changed may have been saved in another encoding.
        file = self._open(
            path,
            source.encoding if SavedFile.at(path).checksum == source.checksum else "",
            turned=source.turned,
        )
        if source.label_file:
            return with_labels(file, self._open(self._find(source.label_file, source.label_path)))
        return file

    def _find(self, name: str, path: Path | None) -> Path:
        """A project doesn't keep paths, so after it is reopened a file has to be shown again."""
        if path and path.exists():
            return path
        for chosen in files.ask_for_data(
            self._window, _("请找到原来的文件 {name}").format(name=name), many=False
        ):
            return chosen
        raise Cancelled

    def _open(self, path: Path, encoding: str = "", verbatim: bool = False, turned: bool = False) -> DataFile:
        return wait_for(
            self._window, _("正在读取…"), partial(open_data_file, path, encoding, verbatim, turned)
        )

    def read_for_batch(self, path: Path) -> Reading:
        schema = TrainingSchema.of(self._controller.project, needs_labels=False)
        first, *others = read_set(parts_of(self._open(path, verbatim=True)), schema, self._settle)
        return self._preview(first) if others else first

    def _settle(self, _part: Part, read: Callable[[ImportOptions], Reading]) -> Reading:
        """With no dialog if the file is clear."""
        reading = wait_for(self._window, _("正在读取…"), partial(read, ImportOptions()))
        return self._preview(reading) if reading.questions else reading

    def _preview(self, reading: Reading) -> Reading:
        dialog = PreviewDialog(self._window, reading)
        accepted = dialog.exec()
        dialog.deleteLater()
        if not accepted:
            raise Cancelled
        return dialog.reading
