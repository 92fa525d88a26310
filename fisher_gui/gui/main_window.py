"""The window's layout, and the helpers that its commands go to."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStatusBar

from fisher_gui.core.problems import Problem
from fisher_gui.gui.commands.catalogue import Views, menus
from fisher_gui.gui.commands.menus import MenuBar
from fisher_gui.gui.commands.tools import Tools
from fisher_gui.gui.controller import Controller, SamplesPurpose
from fisher_gui.gui.dialogs.messages import tell
from fisher_gui.gui.experiment_tabs import ExperimentTabs
from fisher_gui.gui.jobs import Job
from fisher_gui.gui.language import apply_language, save_language
from fisher_gui.gui.panels.classes import ClassesPanel
from fisher_gui.gui.panels.data import DataPanel
from fisher_gui.gui.panels.features import FeaturesPanel
from fisher_gui.gui.panels.form import FormPanel
from fisher_gui.gui.panels.settings import SettingsPanel
from fisher_gui.gui.tabs import FigureTabs, PanelTabs
from fisher_gui.gui.widgets.busy import BusyBar
from fisher_gui.gui.widgets.layouts import (
    action_buttons,
    column,
    row,
    titled,
    when_narrow,
    widget_of,
)
from fisher_gui.gui.widgets.open_button import OpenButton
from fisher_gui.gui.widgets.steady_column import SteadyColumn
from fisher_gui.gui.widgets.tab_order import move_focus
from fisher_gui.gui.workspace import Workspace
from fisher_gui.i18n import _
from fisher_gui.present.methods.iterations import ITERATING_METHODS
from fisher_gui.present.wording.messages import describe
from fisher_gui.storage.project_file import SUFFIX


class MainWindow(QMainWindow):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        controller.setParent(self)
        self.tools = Tools(self, controller)
        self.document = self.tools.document
        self.setAcceptDrops(True)
        self._build()
        room = self.screen().availableGeometry()
        self.resize(min(room.width(), 1560), min(room.height(), 920))
        if room.width() <= 1560:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.document.changed.connect(self._show_title)
        controller.samples_wanted.connect(self._show_samples)
        controller.unknown_wanted.connect(self._show_unknown)
        controller.refused.connect(self._explain)
        controller.started_over.connect(self._clear_status)
        controller.said.connect(self._say)
        controller.edited.connect(self._show_what_the_data_needs)

    def _build(self) -> None:
        """Everything that holds text, so that a change of language only has to call this again."""
        controller = self.controller
        self.figures = FigureTabs(
            controller,
            {"decision": _("决策面"), "projection": _("投影"), "roc": "ROC", "trials": _("重复实验")},
        )
        self.tables = PanelTabs(
            controller,
            {
                "results": _("结果"),
                "samples": _("样本"),
                "unknown": _("待判"),
                "comparison": _("对比"),
                "updates": _("迭代"),
            },
        )
        self.details = PanelTabs(controller, {"parameters": _("参数"), "answer": _("核对答案")})
        self.form = FormPanel(controller)
        self.menus = MenuBar(
            self.tools,
            menus(
                self.tools,
                Views(
                    self.figures,
                    self.tables,
                    self.details,
                    self.form,
                    self.change_language,
                    self.toggle_lecture,
                ),
            ),
        )
        self.setMenuBar(self.menus)
        # Qt hands the old bar's corner on to the new one.
        if old_corner := self.menus.cornerWidget():
            old_corner.hide()
            old_corner.deleteLater()
        commands = self.menus.commands
        self.data = DataPanel(controller, commands, self.menus.menus["data"])
        self.features, self.settings = FeaturesPanel(controller), SettingsPanel(controller)
        for tabs, name in ((self.tables, "copy table"), (self.details, "copy parameters")):
            tabs.setCornerWidget(action_buttons(tabs, commands[name]))
        optional_buttons = action_buttons(self.figures, commands["reset zoom"], commands["copy figure"])
        self.figures.setCornerWidget(
            widget_of(row(optional_buttons, action_buttons(self.figures, commands["figure"])), self.figures)
        )
        when_narrow(self.figures, 620, optional_buttons.setHidden)
        # So that their keys work while the menu bar is hidden.
        for action in self.actions():
            self.removeAction(action)
        self.addActions(list(commands.values()))

        self.classes = ClassesPanel(controller)
        self._classes_group = titled(_("类别"), self.classes)
        groups = (
            titled(_("数据"), self.data),
            self._classes_group,
            titled(_("特征"), self.features),
            titled(_("设置"), self.settings),
        )
        left = SteadyColumn(groups)
        controller.edited.connect(left.note_place)
        controller.changed.connect(left.keep_place)
        right = widget_of(column(titled(_("判别"), self.form), self.details))
        self.workspace = Workspace(left, self.figures, self.tables, right)
        self.experiment_tabs = ExperimentTabs(self.tools, self.menus)
        centre = column(self.experiment_tabs, self.workspace)
        centre.setSpacing(0)
        centre.setStretch(1, 1)
        self.setCentralWidget(widget_of(centre))
        self.experiment_tabs.refresh()
        corner = action_buttons(self.menus, commands["new"], commands["save"], commands["report"])
        self.menus.setCornerWidget(widget_of(row(1, self.workspace.side_button, corner), self.menus))
        self.open_button = OpenButton()
        self.controller.exported.connect(self.open_button.offer)
        self.setStatusBar(QStatusBar())
        self.statusBar().addPermanentWidget(self.open_button)
        self.statusBar().messageChanged.connect(self.open_button.hide)
        self.statusBar().addPermanentWidget(
            BusyBar(controller.job, controller.stop_slow_work, lambda: controller.experiment.settings.slow)
        )
        self.statusBar().showMessage(_("把数据文件拖进窗口即可导入；按 F1 查看使用指南。"))
        self._show_what_the_data_needs()
        self.form.setFocus()
        self._show_title()

    def change_language(self, code: str) -> None:
        apply_language(code)
        save_language(code)
        for window in open_windows():
            window.tools.finish_typing()
            window.rebuild()

    def rebuild(self) -> None:
        if self.workspace.is_lecture:
            self.toggle_lecture()
        shown = [tabs.key for tabs in (self.figures, self.tables, self.details)]
        self._build()
        for tabs, key in zip((self.figures, self.tables, self.details), shown, strict=True):
            tabs.bring_up(key)

    def toggle_lecture(self) -> None:
        """The figure alone, on the whole screen."""
        is_lecture = not self.workspace.is_lecture
        self.workspace.set_lecture(is_lecture)
        self.menus.setHidden(is_lecture)
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        self.statusBar().showMessage(_("按 F11 或 Esc 退出全屏。") if is_lecture else "")
        self.figures.bring_up(self.figures.key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.workspace.is_lecture:
            self.toggle_lecture()

    def open_files(self, paths: Sequence[Path], target: int | None = None) -> None:
        from fisher_gui.importing.answer_files import is_saved_answer

        self.tools.finish_typing()
        projects = [path for path in paths if path.suffix.lower() == SUFFIX]
        if projects:
            self.document.open(projects[0])
        answers = list(filter(is_saved_answer, paths)) if target is None else []
        if data := [path for path in paths if path not in (*projects, *answers)]:
            self.tools.importer.load(data, target)
        if answers:
            self.details.panel("answer").open_file(answers[0])

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards) or super().focusNextPrevChild(forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        on_training = self.data.set_at(self.mapToGlobal(event.position().toPoint())) == 0
        event.acceptProposedAction()
        # Later, or the file manager would hang for as long as a dialog is open.
        QTimer.singleShot(0, self, lambda: self.open_files(paths, 0 if on_training else None))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.tools.finish_typing()
        event.setAccepted(self.document.may_leave())
        if event.isAccepted():
            self.document.discard_copy()
            for job in self.findChildren(Job):
                job.cancel(wait=True)

    def _show_what_the_data_needs(self) -> None:
        """The height and weight lab needs none of this, and its first screen stays without it."""
        experiment = self.controller.experiment
        self._classes_group.setVisible(
            len(experiment.classes) > 2 or len(experiment.class_names) < len(experiment.classes)
        )
        is_larger = len(experiment.classes) > 2 or len(experiment.features) > 2
        self.figures.offer("trials", is_larger or self.figures.has_built("trials"))
        self.tables.offer("unknown", experiment.may_have_unknown)
        self.tables.offer("updates", any(key in ITERATING_METHODS for key in experiment.settings.methods))

    def _show_title(self) -> None:
        name = self.document.path.name if self.document.path else _("未命名")
        # Qt takes [*] for its own mark.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] - {_('Fisher 线性判别实验')}")
        self.setWindowModified(self.document.modified)

    def _show_samples(self, purpose: SamplesPurpose) -> None:
        self.tables.panel("samples").go_to(purpose)

    def _show_unknown(self) -> None:
        self.tables.panel("unknown")

    def _explain(self, problem: Problem) -> None:
        tell(self, describe(problem))

    def _clear_status(self) -> None:
        self.statusBar().clearMessage()
        self.open_button.hide()

    def _say(self, text: str) -> None:
        self.statusBar().showMessage(text, 30_000)


def open_windows() -> list[MainWindow]:
    return [
        widget
        for widget in QApplication.topLevelWidgets()
        if isinstance(widget, MainWindow) and widget.isVisible()
    ]
