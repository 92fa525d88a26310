"""A student's own numbers, pasted or typed: each step is marked, and the first wrong one explained."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QGridLayout

from fisher_gui.checking.check import (
    Check,
    check,
    own_rule,
    read_printed,
    require_fisher,
    typed_steps,
    typed_texts,
)
from fisher_gui.checking.diagnosis import WRONG
from fisher_gui.checking.other_rule import checked_method
from fisher_gui.checking.printed import MAX_CHARACTERS
from fisher_gui.checking.working import OTHER_DEFINITION, RIGHT, SYMBOLS
from fisher_gui.core.classifiers.typed import RULE
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import Cancelled
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.dialogs.waiting import wait_for
from fisher_gui.gui.jobs import Job
from fisher_gui.gui.panel import TwoClassPanel
from fisher_gui.gui.panels.answer.other_rule import VectorAnswer
from fisher_gui.gui.theme import GOOD, NOTICE, PROBLEM, QUIET, TEXT, set_colour
from fisher_gui.gui.widgets.layouts import button, column, row, scrolling, widget_of
from fisher_gui.gui.widgets.text import LineEdit, Note, plain_label
from fisher_gui.i18n import _
from fisher_gui.model import edits
from fisher_gui.model.edits.settings import question_of
from fisher_gui.model.results.analysis import Analysis, analyse
from fisher_gui.present.wording import names
from fisher_gui.present.wording.answer_check import MARK_NAMES, answer_verdict, step_name
from fisher_gui.present.wording.messages import sentence

MARK_COLOURS = {RIGHT: GOOD, OTHER_DEFINITION: NOTICE, WRONG: PROBLEM}
FEW_FEATURES = 12


class _StepField(LineEdit):
    """Pasted text with names in it is a program's output and not this one step."""

    def __init__(self, panel: "AnswerPanel", symbol: str) -> None:
        super().__init__(maxLength=MAX_CHARACTERS)
        self._panel = panel
        self.setAccessibleName(step_name(symbol))
        self.setAcceptDrops(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste) and set("=:：") & set(
            QApplication.clipboard().text()
        ):
            self._panel.paste()
        else:
            super().keyPressEvent(event)


class AnswerPanel(TwoClassPanel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("核对答案针对两类的 w 和阈值。"))
        self.job = Job(self)
        self.fields = {symbol: _StepField(self, symbol) for symbol in SYMBOLS}
        self.marks = {symbol: plain_label() for symbol in SYMBOLS}
        grid = QGridLayout()
        grid.setSpacing(2)
        grid.setColumnMinimumWidth(
            2, max(self.fontMetrics().horizontalAdvance(_(text)) for text in MARK_NAMES.values())
        )
        for line, (symbol, field) in enumerate(self.fields.items()):
            field.textEdited.connect(partial(self._follow_typing, symbol))
            field.editingFinished.connect(self._finish_typing)
            field.returnPressed.connect(partial(self._go_on, symbol))
            for place, widget in enumerate((plain_label(step_name(symbol)), field, self.marks[symbol])):
                grid.addWidget(widget, line, place)
        self.guide, self.taken, self.problem = Note(QUIET), Note(QUIET), Note()
        self.finding, self.verdict = Note(TEXT), Note(TEXT)
        self.paste_button = button(_("粘贴程序输出"), self.paste)
        self.check_button, self.clear_button = (
            button(_("核对"), self._check),
            button(_("清除"), lambda: self._keep({})),
        )
        for each in (self.check_button, self.clear_button):
            each.setMinimumWidth(44)
        buttons = row(self.paste_button, self.check_button, self.clear_button, 1)
        # The verdict comes above the fields, where a small screen still shows it.
        parts = column(
            buttons, self.guide, self.problem, self.finding, self.verdict, grid, self.taken, 1, margin=6
        )
        self._area = scrolling(widget_of(parts))
        self.vector = VectorAnswer(controller)
        self.content.setLayout(column(self._area, self.vector))

    def is_lagging(self) -> bool:
        """Never: the marks go at once, and the fields stay in use."""
        return False

    def _draft(self) -> dict[str, str]:
        """One for each kept answer, so that undo brings back the fields with the answer."""
        experiment = self.controller.experiment
        return self.controller.drafts[
            "answer", question_of(experiment.settings), tuple(typed_texts(experiment).items())
        ]

    def _texts(self) -> dict[str, str]:
        texts = {**typed_texts(self.controller.experiment), **self._draft()}
        return {symbol: texts[symbol] for symbol in SYMBOLS if texts.get(symbol, "").strip()}

    def _follow_typing(self, symbol: str, text: str) -> None:
        self._draft()[symbol] = text
        self.refresh()

    def _go_on(self, symbol: str) -> None:
        if symbol == "w" and "threshold" not in self._texts():
            self.fields["threshold"].setFocus()
        self._check()

    def refresh_content(self) -> None:
        controller, texts = self.controller, self._texts()
        is_fisher = checked_method(controller.analysis) == "fisher"
        self._area.setVisible(is_fisher)
        self.vector.setVisible(not is_fisher)
        self.setFocusProxy(self.fields["w"] if is_fisher else self.vector)
        if not is_fisher:
            self.job.cancel()
            self.vector.refresh()
            return
        features = names.listed_briefly(names.feature_names(controller.experiment), 3)
        for symbol, field in self.fields.items():
            if field.text().strip() != (text := texts.get(symbol, "")).strip():
                field.setText(text)
                field.setCursorPosition(0)
        self.fields["w"].setPlaceholderText(features)
        self.job.cancel()
        self._show(None)
        if texts and controller.is_current and texts == typed_texts(controller.experiment):
            with self._explaining():
                steps = typed_steps(texts)
                require_fisher(controller.analysis)
                is_quick = controller.is_small and len(controller.experiment.features) <= FEW_FEATURES
                self.job.start(partial(check, controller.analysis, steps), self._show, is_quick)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except Cancelled:
            pass
        except ProblemError as error:
            self.problem.say(sentence(error.problem))

    def _analysis(self) -> Analysis:
        """Of the experiment as it is now, without waiting for its slow classifiers."""
        experiment = self.controller.experiment
        if self.controller.is_current:
            return self.controller.analysis
        quick = replace(experiment, settings=experiment.settings.without_slow_work())
        return wait_for(self, _("正在计算…"), partial(analyse, quick))

    def _show(self, checked: Check | None) -> None:
        for symbol, label in self.marks.items():
            mark = checked.diagnosis.marks.get(symbol, "") if checked else ""
            label.setText(_(MARK_NAMES[mark]) if mark else "")
            set_colour(label, MARK_COLOURS.get(mark, QUIET))
        finding, *details = answer_verdict(checked) if checked else [""]
        set_colour(self.finding, PROBLEM if checked and checked.diagnosis.first_wrong else GOOD)
        self.finding.say(finding)
        self.verdict.say(details)
        self.problem.say("")
        self.taken.say(self._draft().get("taken", ""))
        guide = _(
            "复制 MATLAB、Octave 或 Python 打印的结果，粘贴到这里；也可以填写任意几项，数之间用空格隔开。"
        )
        self.guide.say("" if checked else guide)

    def paste(self) -> None:
        """One step joins the others. A whole output takes their place, and undo brings them back."""
        if self._area.isHidden():
            self.vector.paste()
            return
        with self._explaining():
            work = partial(read_printed, self._analysis(), QApplication.clipboard().text())
            taken, dimension = wait_for(self, _("正在读取…"), work), len(self.controller.experiment.features)
            texts = {symbol: block.numbers.written(dimension) for symbol, block in taken.items()}
            self._keep(self._texts() | texts if len(texts) == 1 else texts)
            pairs = (f"{block.name or _('无名称')} → {step_name(symbol)}" for symbol, block in taken.items())
            self._draft()["taken"] = names.with_place(_("读到"), names.listed(pairs))
            self.refresh()
            self._area.verticalScrollBar().setValue(0)

    def _check(self) -> None:
        self._keep(self._texts())

    def _finish_typing(self) -> None:
        if self._texts() != typed_texts(self.controller.experiment):
            self._check()

    def _keep(self, texts: Mapping[str, str]) -> None:
        """Whatever the texts are. With a w and a threshold, the answer also joins the figure and results."""
        # First, since a field loses the focus to a waiting dialog and would hand its text over again.
        self._draft().clear()
        rule: tuple[float, ...] = ()
        if {"w", "threshold"} <= texts.keys():
            with suppress(Cancelled):
                rule = own_rule(self._analysis(), texts)
        experiment = self.controller.experiment
        if texts != typed_texts(experiment) or rule != experiment.settings.options[RULE]:
            self.controller.edit(edits.set_steps, {**dict.fromkeys(SYMBOLS, ""), **texts}, rule)
        self._draft().clear()
        self.refresh()
