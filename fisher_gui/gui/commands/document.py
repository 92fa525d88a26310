"""The project as a document: opening, saving, and never losing what is unsaved."""

import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.core.progress import Cancelled
from fisher_gui.gui.commands.recovery import RecoveryCopy, new_copy
from fisher_gui.gui.commands.unadded_row import settle_unadded_row
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.dialogs import files
from fisher_gui.gui.dialogs.forms import ask_shape
from fisher_gui.gui.dialogs.messages import ask, explaining
from fisher_gui.gui.dialogs.waiting import wait_for
from fisher_gui.gui.jobs import Job
from fisher_gui.i18n import _
from fisher_gui.model.points import blank_points
from fisher_gui.model.project import Project
from fisher_gui.present.wording.messages import describe
from fisher_gui.present.wording.names import listed
from fisher_gui.storage.access import SavedFile
from fisher_gui.storage.project_file import SUFFIX, open_example, open_project, save_project

AUTOSAVE_DELAY = 400  # ms


class Document(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, controller: Controller) -> None:
        super().__init__(window)
        self._window, self._controller = window, controller
        self.file: SavedFile | None = None
        self._saved: Project | None = controller.project
        self._copy: RecoveryCopy | None = None
        self._job = Job(self)
        self._timer = QTimer(self, singleShot=True, interval=AUTOSAVE_DELAY)
        self._timer.timeout.connect(self._autosave)
        controller.edited.connect(self._follow_edit)
        controller.left_lab.connect(self._forget_file)

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def modified(self) -> bool:
        return self._saved is None or not self._controller.project.has_same_work(self._saved)

    def new(self) -> None:
        if self.may_leave():
            self._start(Project(), None)
            self._controller.samples_wanted.emit("entry")

    def new_points(self) -> None:
        with explaining(self._window):
            if self.may_leave():
                self._start(Project.of(blank_points(*ask_shape(self._window))), None)
                self._controller.samples_wanted.emit("entry")

    def open_example(self, name: str) -> None:
        if self.may_leave():
            self._start(Project.of(open_example(name)), None)

    def open(self, path: Path | None = None) -> None:
        paths = [path] if path else files.ask_to_open(self._window, _("打开项目"), self._kinds(), many=False)
        with explaining(self._window):
            if paths and self.may_leave():
                file = wait_for(self._window, _("正在打开…"), partial(SavedFile.at, paths[0]))
                self._start(wait_for(self._window, _("正在打开…"), partial(open_project, file.path)), file)

    def save(self) -> bool:
        if not settle_unadded_row(self._window, self._controller):
            return False
        if self.file is None:
            return self.save_as()
        if self.file.changed_by_others():
            question = _("“{name}”已被别的窗口或程序改动过，覆盖后那些改动就没有了。")
            answer = ask(self._window, question.format(name=self.file.path.name), _("另存为…"), _("仍然覆盖"))
            if answer != 1:
                return answer == 0 and self.save_as()
        return self._save_to(self.file.path)

    def save_as(self) -> bool:
        if not settle_unadded_row(self._window, self._controller):
            return False
        name = self.path.stem if self.path else _("Fisher 实验")
        path = files.ask_to_save(self._window, _("保存项目"), name, self._kinds())
        return path is not None and self._save_to(path)

    def may_leave(self) -> bool:
        if not settle_unadded_row(self._window, self._controller):
            return False
        if not self.modified:
            return True
        answer = ask(self._window, _("当前的项目还没有保存。要保存吗？"), _("保存"), _("不保存"))
        return answer == 1 or (answer == 0 and self.save())

    def discard_copy(self) -> None:
        self._timer.stop()
        self._job.cancel(wait=True)
        if self._copy:
            self._copy.discard()
            self._copy = None

    def offer(self, copy: RecoveryCopy) -> Project | None:
        """Return the abandoned work if the user wants it back, and else None."""
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(copy.path.stat().st_mtime))
        when = listed([origin.path.name, when]) if (origin := copy.origin) else when
        question = _("程序上次意外退出，留下了未保存的实验（{time}）。要恢复吗？").format(time=when)
        answer = ask(self._window, question, _("恢复"), _("删除"), _("以后再说"))
        with explaining(self._window):
            if answer == 0:
                return wait_for(self._window, _("正在打开…"), partial(open_project, copy.path))
        if answer == 1:
            copy.discard()
        else:
            copy.release()
        return None

    def recover(self, project: Project, copy: RecoveryCopy) -> None:
        self._start(project, copy.origin)
        self._saved, self._copy = None, copy
        self.changed.emit()

    @staticmethod
    def _kinds() -> dict[str, str]:
        return {SUFFIX: _("实验项目")}

    def _start(self, project: Project, file: SavedFile | None) -> None:
        self.file, self._saved = file, project
        self._controller.start_over(project)

    def _forget_file(self) -> None:
        """Or the next save would put another lab in the place of the one that is saved."""
        self.file, self._saved = None, None
        self.changed.emit()

    def _save_to(self, path: Path) -> bool:
        project = self._controller.project
        try:
            file = wait_for(self._window, _("正在保存…"), partial(save_project, project, path), writes=True)
        except Cancelled:
            return False
        except ProblemError as error:
            return ask(self._window, describe(error.problem), _("另存为…")) == 0 and self.save_as()
        self.file, self._saved = file, project
        self._follow_edit()
        self._controller.said.emit(_("已保存：{path}").format(path=path))
        return True

    def _follow_edit(self) -> None:
        if not self.modified:
            self.discard_copy()
        elif not self._timer.isActive():
            # Not restarted, or steady typing would put it off for ever.
            self._timer.start()
        self.changed.emit()

    def _autosave(self) -> None:
        self._copy = self._copy or new_copy()
        if self._copy:
            self._job.start(partial(self._copy.write, self._controller.project, self.file), self._autosaved)
        else:
            self._autosaved(False)

    def _autosaved(self, written: bool) -> None:
        if not written:
            self._controller.said.emit(describe(Problem("no_autosave")))
