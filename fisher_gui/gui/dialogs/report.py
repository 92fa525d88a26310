"""Who hands the report in, and what goes into it."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QGridLayout, QLineEdit, QWidget

from fisher_gui.checking.check import saved_texts
from fisher_gui.gui.dialogs.forms import ok_cancel
from fisher_gui.gui.theme import QUIET
from fisher_gui.gui.widgets.layouts import column, scrolling, titled, widget_of
from fisher_gui.gui.widgets.text import Note, plain_caption, plain_tip
from fisher_gui.i18n import _
from fisher_gui.model.project import Author, Project
from fisher_gui.present.tables.comparison_table import row_summary
from fisher_gui.present.tables.trial_table import TITLES
from fisher_gui.present.wording.names import shortened
from fisher_gui.text import visible

WIDTH, ROW_HEIGHT, MAX_VISIBLE_ROWS = 600, 27, 5


def _offered_parts(project: Project) -> dict[str, str]:
    """Only those that this project has something for."""
    is_pair, recorded = len(project.class_names) == 2, len(project.with_every_feature(project.recorded))
    parts = {
        "method": (_("实验原理"), True),
        "parameters": (_("参数"), True),
        "recorded": (_("已记的 {count} 个待判样本").format(count=recorded), recorded),
        "decision": (_("决策面图"), True),
        "projection": (_("投影图"), is_pair),
        "roc": (_("ROC 曲线"), is_pair),
        "confusion": (_("混淆矩阵"), is_pair),
        "comparison": (_("对比表"), project.pinned),
        **{kind: (_(title), True) for kind, title in TITLES.items()},
        "updates": (_("感知器的迭代过程"), is_pair and "perceptron" in project.settings.methods),
        "matlab": (_("附录：{language} 程序").format(language="MATLAB"), True),
        "python": (_("附录：{language} 程序").format(language="Python"), True),
        "answer": (_("我的答案及核对结果"), is_pair and saved_texts(project)),
    }
    return {key: title for key, (title, is_offered) in parts.items() if is_offered}


class ReportDialog(QDialog):
    def __init__(self, parent: QWidget, project: Project) -> None:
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
        self.parts = {key: QCheckBox(title) for key, title in _offered_parts(project).items()}
        for at, (key, box) in enumerate(self.parts.items()):
            box.setChecked(key in project.report_parts)
            grid.addWidget(box, *divmod(at, 3))
        self.experiments: list[tuple[QCheckBox, QLineEdit]] = []
        note = Note(QUIET)
        layout = column(form, titled(_("除数据和错误率外，还包含"), widget_of(grid)), margin=10)
        if project.pinned:
            layout.addWidget(
                titled(_("正文按当前设置写；下面勾选的设置另外各写一节"), self._experiment_rows())
            )
        layout.addWidget(note)
        layout.addWidget(ok_cancel(self))
        hint = "" if project.pinned else _("要在一份报告里写几个实验，请先在“对比”页记下它们的设置。")
        note.say([_("“分析与讨论”只列出问题，它和“结论”都留给你来写。"), hint])
        self.setLayout(layout)
        self.resize(WIDTH, layout.heightForWidth(WIDTH))

    def _experiment_rows(self) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        grid.setColumnStretch(0, 1)
        for line, row in enumerate(self._project.pinned):
            summary = row_summary(self._project, row.settings)
            box = QCheckBox(plain_caption(shortened(summary, 50)))
            box.setToolTip(plain_tip(summary))
            box.setChecked(row.in_report)
            name = QLineEdit(row.name, maxLength=100, placeholderText=_("实验名称"))
            name.setAccessibleName(_("实验名称"))
            name.setFixedWidth(190)
            name.textEdited.connect(lambda _text, box=box: box.setChecked(True))
            grid.addWidget(box, line, 0)
            grid.addWidget(name, line, 1)
            self.experiments.append((box, name))
        area = scrolling(widget_of(grid))
        area.setFixedHeight(ROW_HEIGHT * min(len(self.experiments), MAX_VISIBLE_ROWS) + 4)
        return area

    def chosen(self) -> Project:
        """The project itself if nothing was changed. A part that wasn't offered keeps its tick."""
        old = self._project
        ticked = [key for key, box in self.parts.items() if box.isChecked()]
        parts = [key for key in old.report_parts if key in ticked or key not in self.parts]
        new = replace(
            old,
            author=Author(*(visible(field.text()) for field in self.identity)),
            report_parts=tuple(dict.fromkeys([*parts, *ticked])),
            pinned=tuple(
                row._replace(name=visible(name.text()), in_report=box.isChecked())
                for row, (box, name) in zip(old.pinned, self.experiments, strict=True)
            ),
        )
        return (
            old
            if (new.author, new.report_parts, new.pinned) == (old.author, old.report_parts, old.pinned)
            else new
        )
