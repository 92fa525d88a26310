"""Who hands the report in, and what goes into it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QGridLayout, QLineEdit, QWidget

from fisher_gui.checking.answer import kept_texts
from fisher_gui.checking.other_rule import typed_vector
from fisher_gui.core.classifiers.perceptron import MODE
from fisher_gui.gui.dialogs import files
from fisher_gui.gui.dialogs.forms import ok_cancel
from fisher_gui.gui.dialogs.messages import explaining
from fisher_gui.gui.theme import QUIET
from fisher_gui.gui.widgets.layouts import button, column, row, scrolling, titled, widget_of
from fisher_gui.gui.widgets.text import Note, plain_label
from fisher_gui.i18n import _
from fisher_gui.importing.programs import read_program
from fisher_gui.model import edits
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.project import SCRIPT_PARTS, Author, Project
from fisher_gui.present.methods.iterations import ITERATING_METHODS
from fisher_gui.present.tables.trial_table import TITLES
from fisher_gui.present.wording.names import experiment_names, listed_briefly, shortened
from fisher_gui.text import visible

WIDTH, ROW_HEIGHT, MAX_VISIBLE_ROWS = 620, 24, 5
PROGRAM_SUFFIXES = ".m .py .r .R .c .cpp .h .java .jl .sas .sps .txt"


def _parts_with_content(experiment: Experiment) -> set[str]:
    is_pair, methods = len(experiment.class_names) == 2, set(experiment.settings.classifiers)
    has_content = {
        "method": True,
        "samples": True,
        "parameters": True,
        "statistics": True,
        "updates": (is_pair or experiment.settings.options[MODE] == "machine")
        and methods & set(ITERATING_METHODS),
        "recorded": experiment.may_have_unknown,
        "decision": True,
        "projection": is_pair,
        "roc": is_pair,
        "confusion": is_pair,
        "comparison": experiment.pinned,
        "answer": kept_texts(experiment) or any(typed_vector(experiment, key) for key in methods),
        **dict.fromkeys(SCRIPT_PARTS, "fisher" in methods),
    }
    return {key for key, content in has_content.items() if content}


def _offered_parts(project: Project) -> dict[str, str]:
    """Return the title of each part that some experiment has something for."""
    titles = {
        "method": _("实验原理"),
        "samples": _("样本表（样本较少时）"),
        "parameters": _("参数"),
        "statistics": _("检验与统计表"),
        "updates": _("迭代过程"),
        "recorded": _("待判样本"),
        "decision": _("决策面图"),
        "projection": _("投影图"),
        "roc": _("ROC 曲线"),
        "confusion": _("混淆矩阵"),
        "comparison": _("对比表"),
        "answer": _("我的答案及核对结果"),
        "matlab": _("生成的 {language} 程序").format(language="MATLAB"),
        "python": _("生成的 {language} 程序").format(language="Python"),
    }
    offered = set().union(*map(_parts_with_content, project.experiments))
    return {key: title for key, title in titles.items() if key in offered}


def _boxes(titles: Mapping[str, str], ticked: Collection[str]) -> dict[str, QCheckBox]:
    boxes = {key: QCheckBox(title) for key, title in titles.items()}
    for key, box in boxes.items():
        box.setChecked(key in ticked)
    return boxes


def _ticked(boxes: Mapping[str, QCheckBox], before: Collection[str]) -> tuple[str, ...]:
    """Return the ticked keys, in the order that they had. One that wasn't offered keeps its tick."""
    keys = dict.fromkeys([*before, *boxes])
    return tuple(key for key in keys if key not in boxes or boxes[key].isChecked())


class ReportDialog(QDialog):
    def __init__(self, parent: QWidget, project: Project, seen: Callable[[Experiment], list[str]]) -> None:
        """The kinds of trial that the user has `seen` start ticked."""
        super().__init__(parent)
        self._project = project
        self.setWindowTitle(_("导出报告"))
        self.identity = [
            QLineEdit(text, maxLength=100, placeholderText=_("可以不填")) for text in project.author
        ]
        form, grid = QFormLayout(), QGridLayout()
        for title, field in zip((_("姓名"), _("学号"), _("班级")), self.identity, strict=True):
            field.setAccessibleName(title)
            form.addRow(title, field)
        self.parts = _boxes(_offered_parts(project), project.report_parts)
        for at, box in enumerate(self.parts.values()):
            grid.addWidget(box, *divmod(at, 3))
        titles = {kind: _(title) for kind, title in TITLES.items()}
        self.trials = [
            _boxes(titles, [*experiment.reported_trials, *seen(experiment)])
            for experiment in project.experiments
        ]
        self.programs = plain_label()
        self.attach_button = button(_("添加…"), self._attach)
        self.detach_button = button(_("清空"), self._detach)
        note = Note(QUIET)
        layout = column(
            form,
            titled(_("除数据和错误率外，还包含"), widget_of(grid)),
            titled(_("重复实验"), self._trial_rows()),
            titled(
                _("附录：我自己的程序"),
                widget_of(row(self.programs, 1, self.attach_button, self.detach_button)),
            ),
            note,
            ok_cancel(self),
            margin=10,
        )
        hint = _("实验指导书有几个部分时，用“文件 → 新增实验”，每个实验在报告里各占一节。")
        if len(project.experiments) > 1:
            hint = _("生成的程序只复现第一个用了 Fisher 的实验。") if "matlab" in self.parts else ""
        has_a_choice = any(
            len(experiment.settings.methods) > 2 or experiment.focus for experiment in project.experiments
        )
        focus = _("图中的底色、投影图和讨论题针对结果表里加粗的方法，单击一行可以更换。")
        note.say([_("“分析与讨论”只列出问题，它和“结论”都留给你来写。"), focus if has_a_choice else "", hint])
        self.setLayout(layout)
        self._show_programs()
        self.resize(WIDTH, layout.heightForWidth(WIDTH))

    def _trial_rows(self) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        for line, (name, boxes) in enumerate(zip(experiment_names(self._project), self.trials, strict=True)):
            if len(self.trials) > 1:
                grid.addWidget(plain_label(shortened(name, 22)), line, 0)
            for place, box in enumerate(boxes.values(), 1):
                box.setAccessibleDescription(name)
                grid.addWidget(box, line, place)
        area = scrolling(widget_of(grid))
        area.setFixedHeight(ROW_HEIGHT * min(len(self.trials), MAX_VISIBLE_ROWS))
        return area

    def _attach(self) -> None:
        paths = files.ask_to_open(
            self, _("选择自己的程序（可多选）"), {PROGRAM_SUFFIXES: _("程序")}, many=True
        )
        with explaining(self):
            self._project = edits.attach_programs(self.chosen(), list(map(read_program, paths)))
            for key, box in self.parts.items():
                box.setChecked(key in self._project.report_parts)
            self._show_programs()

    def _detach(self) -> None:
        self._project = replace(self._project, programs=())
        self._show_programs()

    def _show_programs(self) -> None:
        names = [shortened(program.name, 18) for program in self._project.programs]
        self.programs.setText(listed_briefly(names, 3) or _("可以加入自己写的 .m、.py 等文件。"))
        self.detach_button.setEnabled(bool(names))

    def chosen(self) -> Project:
        """Return the project with what is ticked and typed here."""
        project, experiments = self._project, []
        for experiment, boxes in zip(project.experiments, self.trials, strict=True):
            kinds = _ticked(boxes, experiment.reported_trials)
            is_same = kinds == experiment.reported_trials
            experiments.append(experiment if is_same else replace(experiment, reported_trials=kinds))
        return replace(
            project,
            experiments=tuple(experiments),
            author=Author(*(visible(field.text()) for field in self.identity)),
            report_parts=_ticked(self.parts, project.report_parts),
        )
