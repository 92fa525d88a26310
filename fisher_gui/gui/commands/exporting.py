"""The window's side of the exports: up-to-date results, asking where, and waiting."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from fisher_gui import exports
from fisher_gui.core.progress import Cancelled
from fisher_gui.gui.controller import Controller, trials_key
from fisher_gui.gui.dialogs import files
from fisher_gui.gui.dialogs.messages import ask, explaining
from fisher_gui.gui.dialogs.report import ReportDialog
from fisher_gui.gui.dialogs.waiting import wait_for
from fisher_gui.gui.widgets.clipboard import copy_text, table_texts
from fisher_gui.i18n import _
from fisher_gui.importing.proposing.proposal import Proposal
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.analysis import Analysis, analyse
from fisher_gui.present.figures.export import render
from fisher_gui.present.kinds import TableKind
from fisher_gui.present.tables.trial_table import TITLES
from fisher_gui.present.wording.names import set_title
from fisher_gui.present.wording.sentences import batch_summary


class Exporter:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller

    def _analysis(self, trained: bool = True) -> Analysis:
        analysis = self._controller.analysis
        if not self._controller.is_current:
            analysis = wait_for(self._window, _("正在计算…"), partial(analyse, self._controller.experiment))
        if trained:
            exports.require_trained(analysis)
        return analysis

    def _target(self, title: str, name: str, kinds: dict[str, str], inputs: Sequence[Path] = ()) -> Path:
        path = files.ask_to_save(self._window, title, name, kinds)
        if path is None:
            raise Cancelled
        self._confirm_if_input(path, inputs)
        return path

    def _confirm_if_input(self, path: Path, inputs: Sequence[Path] = ()) -> None:
        if exports.is_among(path, inputs) or exports.is_source_of(self._controller.project, path):
            question = _("“{name}”是读入的数据文件，覆盖后原来的内容就没有了。").format(name=path.name)
            if ask(self._window, question, _("仍然覆盖"), risky=True) is None:
                raise Cancelled

    def _data_target(self, path: Path) -> Path:
        """Return where the data of a script or report goes, once the user has agreed to any replacing."""
        data_path = exports.data_path_for(path)
        self._confirm_if_input(data_path)
        question = _("程序的数据要写入“{name}”，但这个文件已经存在。").format(name=data_path.name)
        if data_path.exists() and ask(self._window, question, _("替换"), risky=True) is None:
            raise Cancelled
        return data_path

    def _write(self, path: Path, work: Callable[[], object], data_path: Path | None = None) -> None:
        wait_for(self._window, _("正在导出…"), work, writes=True)
        summary = _("程序的数据已写入“{name}”。").format(name=data_path.name) if data_path else ""
        self._announce(path, summary)

    def _announce(self, path: Path, summary: str = "") -> None:
        self._controller.said.emit(f"{summary} {_('已导出：{path}').format(path=path)}".strip())
        self._controller.exported.emit(path)

    def _as_shown(self) -> dict[str, Any]:
        return {"box": self._controller.zoom, "typed": self._controller.typed}

    def _kind(self, page: str) -> str:
        """Return the kind of table or figure on a page. The page of the trials shows one of several."""
        return self._controller.trial_kind if page == "trials" else page

    def figure(self, page: str, title: str) -> None:
        view = self._kind(page)
        with explaining(self._window):
            analysis, shown = self._analysis(), self._controller.shown_set
            wait_for(self._window, _("正在计算…"), partial(exports.require_view, analysis, view))
            name = _(TITLES[view]) if view in TITLES else f"{set_title(analysis.experiment, shown)}-{title}"
            path = self._target(
                _("导出图片"), name, {suffix: suffix[1:].upper() for suffix in exports.FIGURE_SUFFIXES}
            )
            self._write(path, partial(exports.export_figure, analysis, path, view, shown, **self._as_shown()))

    def copy_figure(self, page: str) -> None:
        view = self._kind(page)
        with explaining(self._window):
            wait_for(self._window, _("正在计算…"), partial(exports.require_view, self._analysis(), view))
            work = partial(
                render, self._analysis(), view, self._controller.shown_set, "png", **self._as_shown()
            )
            QApplication.clipboard().setImage(QImage.fromData(wait_for(self._window, _("正在导出…"), work)))
            self._controller.said.emit(_("图片已复制，可以粘贴到 Word 或 WPS。"))

    def report(self) -> None:
        controller = self._controller
        with explaining(self._window):
            if len(controller.project.experiments) == 1:
                self._analysis()
            dialog = ReportDialog(self._window, controller.project, self._seen_trials)
            if controller.shows_statistics:
                dialog.parts["statistics"].setChecked(True)
            is_accepted = dialog.exec()
            dialog.deleteLater()
            if not is_accepted:
                return
            controller.seen_trials.clear()
            controller.adopt_project(dialog.chosen())
            project, analysis = controller.project, self._analysis(trained=False)
            path = self._target(_("导出报告"), _("实验报告"), {".docx": _("Word 文档")})
            data_path = self._data_target(path) if exports.report_has_data(project) else None
            self._write(path, partial(exports.export_report, project, path, analysis), data_path)

    def _seen_trials(self, experiment: Experiment) -> list[str]:
        return [kind for key, kind in self._controller.seen_trials if key == trials_key(experiment)]

    def script(self, suffix: str) -> None:
        with explaining(self._window):
            analysis = self._analysis()
            path = self._target(
                _("导出程序"), "fisher_lab", {suffix: "MATLAB" if suffix == ".m" else "Python"}
            )
            work = partial(exports.export_script, analysis, path, self._controller.shown_set)
            self._write(path, work, self._data_target(path))

    def table(self, page: str, title: str) -> None:
        kind = self._kind(page)
        with explaining(self._window):
            analysis, shown = self._analysis(trained=kind != TableKind.SAMPLES), self._controller.shown_set
            path = self._target(_("导出表格"), title, _table_kinds())
            self._write(path, lambda: exports.export_table(exports.make_table(analysis, kind, shown), path))

    def copy_table(self, kind: str) -> None:
        with explaining(self._window):
            analysis, shown = self._analysis(trained=kind != TableKind.SAMPLES), self._controller.shown_set
            copy_text(
                *wait_for(
                    self._window,
                    _("正在复制…"),
                    lambda: table_texts(exports.make_table(analysis, kind, shown)),
                )
            )
            self._controller.said.emit(_("表格已复制，可以粘贴到 Word、Excel 或 WPS。"))

    def batch(self, read: Callable[[Path], Proposal]) -> None:
        with explaining(self._window):
            analysis = self._analysis()
            for source in files.ask_for_data(self._window, _("选择要批量判别的文件"), many=False):
                reading = read(source)
                reading.require_expected_features()
                path = self._target(
                    _("保存判别结果"), f"{source.stem}-{_('判别结果')}", _table_kinds(), [source]
                )
                usable = wait_for(
                    self._window,
                    _("正在导出…"),
                    partial(exports.export_classified, analysis, reading, path),
                    writes=True,
                )
                self._announce(path, batch_summary(usable))


def _table_kinds() -> dict[str, str]:
    return {".xlsx": _("Excel 工作簿"), ".csv": "CSV"}
