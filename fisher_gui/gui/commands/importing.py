"""Bringing files and pasted text into the experiment. Each import is one step."""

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
from fisher_gui.importing.kinship import is_unrelated
from fisher_gui.importing.label_file import with_labels
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.names import is_named_test
from fisher_gui.importing.proposing.proposal import Proposal
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.importing.sets import Propose, combine, first_look, read_as_before, read_set
from fisher_gui.importing.unlabelled import as_unlabelled
from fisher_gui.model import edits
from fisher_gui.model.edits.rereading import has_same_samples, replace_file, reread, work_on
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.points import recipe_of, simulated_rows
from fisher_gui.model.project import Project
from fisher_gui.model.source import Source
from fisher_gui.present.wording.names import next_experiment_name, qualified
from fisher_gui.present.wording.reading import lost_work

T = TypeVar("T")
FEW_TO_CLASSIFY = 10


class Importer:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller
        self._is_new_lab = False  # the import that is under way replaces the whole project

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
        """Into the set at `target`. With none, the files' names and the experiment's state decide."""
        if not paths:
            return
        before, self._is_new_lab = self._controller.experiment, False
        with explaining(self._window):
            opened = list(map(self._open, paths))
            # Several files without labels are more likely a class each.
            is_lone_drop = target is None and len(opened) == 1 and before.has_own_training
            if is_lone_drop and self._add_to_classify(opened[0]):
                return
            project, place = self._controller.project, None
            plan = self._wait(partial(plan_import, before, opened, target))
            if (
                not append
                and target in (None, 0)
                and not (target is None and is_named_test(plan[0][0][0].stem))
            ):
                project, place = self._ask_where(plan[0][0], target)
            experiment = project.experiment
            if not experiment.has_own_samples:
                plan = self._wait(partial(plan_import, experiment, opened, target))
            for group, index in plan:
                place = place or place_for(experiment, group, index, anywhere=target is None) or Place(0)
                experiment, place = self._added(experiment, group, place), None
            self._adopt(project.with_experiment(experiment))
            known = [sample_set.file_rows for sample_set in before.sets]
            new = (
                at
                for at, sample_set in enumerate(experiment.sets)
                if not any(sample_set.file_rows is rows for rows in known)
            )
            self._controller.show_set(next(new, 0))
            self._controller.said.emit(
                _("已导入 {count} 个文件。可以用 Ctrl+Z 撤销。").format(count=len(paths))
            )

    def _add_to_classify(self, file: DataFile) -> bool:
        """Return whether the file has no classes, in which case its rows join the samples to classify."""
        experiment, shown = self._controller.experiment, self._controller.shown_set
        if (found := self._wait(partial(as_unlabelled, experiment, file))) is None:
            return False
        proposal = self._preview(found) if found.doubts else found
        self._controller.adopt(self._wait(lambda: edits.join_rows(experiment, None, combine([proposal]))))
        # They are marked among the samples that were in view.
        self._controller.show_set(shown)
        self._controller.unknown_wanted.emit()
        self._controller.said.emit(_("这些行没有类别，已作为待判样本。可以用 Ctrl+Z 撤销。"))
        return True

    def _added(self, experiment: Experiment, opened: Sequence[DataFile], place: Place) -> Experiment:
        proposals = read_set(opened, place.schema(experiment), self._settle)
        return self._wait(lambda: place.put(experiment, combine(proposals)))

    def _wait(self, work: Callable[[], T]) -> T:
        return wait_for(self._window, _("正在读取…"), work)

    def _ask_where(self, opened: Sequence[DataFile], target: int | None) -> tuple[Project, Place | None]:
        """Return the project to read the files into, and their place there if the user has chosen one."""
        project, experiment = self._controller.project, self._controller.experiment
        place = place_for(experiment, opened, NEW_TEST_SET if target is None else target, anywhere=True)
        if not experiment.has_own_samples or (place == Place(0)):
            return project, None
        if self._wait(partial(is_unrelated, experiment, opened, for_testing=target is None)):
            return self._ask_about_other_data(_("作为测试集") if target is None else _("追加")), None
        if place:
            return project, None
        question = _("训练集里已经有 {count} 行数据。要替换它们，追加在后面，还是用于一个新的实验？")
        question = question.format(count=len(experiment.training))
        answer = ask(self._window, question, _("替换"), _("追加"), third=_("新增实验"))
        if answer is None:
            raise Cancelled
        if answer == 2:
            project = edits.add_experiment(project, experiment, next_experiment_name(project))
        return project, Place(0, replaces=answer != 1)

    def _ask_about_other_data(self, joining: str = "") -> Project:
        """Return the project with a blank experiment open, or as it is if the user wants `joining`."""
        project = self._controller.project
        question = _("这是另一批数据，可以用于一个新的实验。如果替换，当前实验的数据和设置都会清除。")
        answer = ask(self._window, question, _("新增实验"), _("替换"), third=joining)
        if answer is None:
            raise Cancelled
        if answer == 0:
            return edits.add_experiment(project, Experiment(), next_experiment_name(project))
        if answer != 1:
            return project
        if len(project.experiments) > 1:
            return project.with_experiment(Experiment(name=project.experiment.name))
        self._is_new_lab = True
        return Project(author=project.author)

    def _adopt(self, project: Project) -> None:
        self._controller.adopt_project(project)
        if self._is_new_lab:
            self._controller.left_lab.emit()

    def paste(self, to_classify: bool = False) -> None:
        """Rows that are pasted where samples are classified are such samples, unless they have classes."""
        text, index = QApplication.clipboard().text(), self._controller.shown_set
        experiment, self._is_new_lab = self._controller.experiment, False
        with explaining(self._window):
            file = self._wait(partial(pasted_text, text, _("剪贴板")))
            # Named matrices are a whole assignment's data, as opposed to more rows of this one.
            table = self._wait(partial(first_look, file))
            # Before there is data of one's own, a long paste is as likely one class of it.
            is_few = table is not None and len(table) <= FEW_TO_CLASSIFY
            if to_classify and (experiment.has_own_training or is_few) and self._add_to_classify(file):
                return
            is_whole = table is not None and table.sheet.is_variable and len(table.segments) > 1
            if is_whole and experiment.sets[index].example:
                index = 0
            project, place = self._controller.project, None
            if is_whole and index == 0:
                project, place = self._ask_where([file], 0)
            place = place or place_for(project.experiment, [file], index, anywhere=False) or Place(0)
            experiment = self._added(project.experiment, [file], place)
            self._adopt(project.with_experiment(experiment))
            if not place.replaces:
                self._controller.samples_wanted.emit("end")
            self._controller.said.emit(_("已粘贴。可以用 Ctrl+Z 撤销。"))

    def generate(self) -> None:
        project, self._is_new_lab = self._controller.project, False
        recipe, seed = recipe_of(project.experiment)
        with explaining(self._window):
            if project.experiment.has_own_samples and not recipe:
                project = self._ask_about_other_data()
            self._generate(project, recipe, seed)

    def _generate(self, project: Project, recipe: Sequence[tuple[str, str, str]], seed: int) -> None:
        experiment = project.experiment

        def make(gaussians: list[GaussianClass], seed: int, as_test: bool) -> None:
            rows = simulated_rows(gaussians, seed, _("模拟数据"), experiment if as_test else None)
            changed = (
                Place(NEW_TEST_SET).put(experiment, rows) if as_test else edits.regenerate(experiment, rows)
            )
            self._adopt(project.with_experiment(changed))
            self._controller.said.emit(_("已生成模拟数据。可以用 Ctrl+Z 撤销。"))

        dialog = GaussiansDialog(self._window, recipe, seed, make)
        dialog.exec()
        dialog.deleteLater()

    def review(self) -> None:
        """Open the preview again for a file of the shown set."""
        experiment, index = self._controller.experiment, self._controller.shown_set
        sources: list[Source] = []
        for source in experiment.sets[index].sources:
            if not (source.is_simulated or any(map(source.is_read_with, sources))):
                sources.append(source)
        titles = [f"{at}  {qualified(source.file, source.sheet)}" for at, source in enumerate(sources, 1)]
        chosen = choose(self._window, _("要查看哪个文件？"), titles) if len(sources) > 1 else 0
        if chosen is not None and sources:
            with explaining(self._window):
                self._controller.adopt(self._read_again(experiment, sources[chosen]))

    def _read_again(self, experiment: Experiment, source: Source) -> Experiment:
        """Return the experiment under the file's new reading. With the same samples, the work stays."""
        file, work = self._open_source(source), work_on(experiment, source)
        is_changed = file.checksum != source.checksum
        if is_changed:
            question = _("“{name}”在导入之后改动过。要用它现在的内容替换原来读入的行吗？").format(
                name=file.name
            )
            self._confirm_replacing(f"{question}\n{lost_work(work)}")
        old = self._wait(partial(read_as_before, experiment, source, file))
        new = self._preview(old)
        if not is_changed:
            if new.reading == old.reading:
                return experiment
            if old.found_table is not None and has_same_samples(source, old.rows, new.rows):
                return self._wait(lambda: reread(experiment, source, combine([old]), combine([new])))
            if any(work):
                self._confirm_replacing(
                    f"{_('按新的读法，读到的是另一批样本。要替换原来的行吗？')}\n{lost_work(work)}"
                )
        return self._wait(lambda: replace_file(experiment, source, combine([new])))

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
        """Return the file's path, asking the user for it if it is unknown or gone.

        A project doesn't keep paths, so after it is reopened a file has to be shown again.
        """
        if path and path.exists():
            return path
        chosen = files.ask_for_data(self._window, _("请找到原来的文件 {name}").format(name=name), many=False)
        if not chosen:
            raise Cancelled
        return chosen[0]

    def _open(self, path: Path, verbatim: bool = False) -> DataFile:
        return self._wait(partial(open_data_file, path, verbatim=verbatim))

    def read_for_batch(self, path: Path) -> Proposal:
        schema = TrainingSchema.of(self._controller.experiment, needs_labels=False)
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
