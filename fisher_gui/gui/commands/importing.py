"""Bringing files and pasted text into the project. Each import is one step."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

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
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.proposal import Proposal
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.importing.sets import Propose, combine, first_look, read_as_before, read_set
from fisher_gui.model import edits
from fisher_gui.model.edits.rereading import has_same_samples, replace_file, reread, work_on
from fisher_gui.model.points import recipe_of, simulated_rows
from fisher_gui.model.project import Project
from fisher_gui.model.source import Source
from fisher_gui.present.wording.names import qualified
from fisher_gui.present.wording.reading import lost_work

T = TypeVar("T")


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
            opened = list(map(self._open, paths))
            for group, index in self._wait(partial(plan_import, project, opened, target)):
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
        proposals = read_set(opened, place.schema(project), self._settle)
        return self._wait(lambda: place.put(project, combine(proposals)))

    def _wait(self, work: Callable[[], T]) -> T:
        return wait_for(self._window, _("正在读取…"), work)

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
            file = self._wait(partial(pasted_text, text, _("剪贴板")))
            # Named matrices are a whole assignment's data, as opposed to more rows of this one.
            table = self._wait(partial(first_look, file))
            is_whole = table is not None and table.sheet.is_variable and len(table.segments) > 1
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
        sources: list[Source] = []
        for source in project.sets[index].sources:
            if not (source.is_simulated or any(map(source.is_read_with, sources))):
                sources.append(source)
        titles = [f"{at}  {qualified(source.file, source.sheet)}" for at, source in enumerate(sources, 1)]
        chosen = choose(self._window, _("要查看哪个文件？"), titles) if len(sources) > 1 else 0
        if chosen is not None and sources:
            with explaining(self._window):
                self._controller.adopt(self._read_again(project, sources[chosen]))

    def _read_again(self, project: Project, source: Source) -> Project:
        """Return the project under the file's new reading. With the same samples, the user's work stays."""
        file, work = self._open_source(source), work_on(project, source)
        is_changed = file.checksum != source.checksum
        if is_changed:
            question = _("“{name}”在导入之后改动过。要用它现在的内容替换原来读入的行吗？").format(
                name=file.name
            )
            self._confirm_replacing(f"{question}\n{lost_work(work)}")
        old = self._wait(partial(read_as_before, project, source, file))
        new = self._preview(old)
        if not is_changed:
            if new.reading == old.reading:
                return project
            if old.found_table is not None and has_same_samples(source, old.rows, new.rows):
                return self._wait(lambda: reread(project, source, combine([old]), combine([new])))
            if any(work):
                self._confirm_replacing(
                    f"{_('按新的读法，读到的是另一批样本。要替换原来的行吗？')}\n{lost_work(work)}"
                )
        return self._wait(lambda: replace_file(project, source, combine([new])))

    def _confirm_replacing(self, question: str) -> None:
        if ask(self._window, question, _("替换"), risky=True) is None:
            raise Cancelled

    def _open_source(self, source: Source) -> DataFile:
        if source.pasted:
            if not source.text:
                raise ProblemError("pasted_text_gone")
            return self._wait(partial(pasted_text, source.text, source.file))
        file = self._open(self._find(source.file, source.path))
        if source.label_file:
            file = with_labels(file, self._open(self._find(source.label_file, source.label_path)))
        # It may have been given another name since.
        return replace(file, name=source.file) if file.checksum == source.checksum else file

    def _find(self, name: str, path: Path | None) -> Path:
        """A project doesn't keep paths, so after it is reopened a file has to be shown again."""
        if path and path.exists():
            return path
        for chosen in files.ask_for_data(
            self._window, _("请找到原来的文件 {name}").format(name=name), many=False
        ):
            return chosen
        raise Cancelled

    def _open(self, path: Path, verbatim: bool = False) -> DataFile:
        return self._wait(partial(open_data_file, path, verbatim=verbatim))

    def read_for_batch(self, path: Path) -> Proposal:
        schema = TrainingSchema.of(self._controller.project, needs_labels=False)
        return read_set([self._open(path, verbatim=True)], schema, self._settle)[0]

    def _settle(self, _file: DataFile, propose: Propose) -> Proposal:
        """Return the proposal to use, with no dialog if there is no doubt about it."""
        proposal = self._wait(partial(propose, Answers()))
        return self._preview(proposal) if proposal.doubts else proposal

    def _preview(self, proposal: Proposal) -> Proposal:
        dialog = PreviewDialog(self._window, proposal)
        accepted = dialog.exec()
        dialog.deleteLater()
        if not accepted:
            raise Cancelled
        return dialog.proposal
