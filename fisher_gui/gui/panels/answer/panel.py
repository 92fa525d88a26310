"""A student's own numbers, read from a program or typed: each step is marked, and a wrong one explained."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from fisher_gui.checking.answer import kept_texts, require_fisher, symbols_for, typed_steps
from fisher_gui.checking.blocks import Block, Output
from fisher_gui.checking.check import Check, check, own_rule
from fisher_gui.checking.many_classes import DIRECTIONS
from fisher_gui.checking.other_rule import checked_method
from fisher_gui.checking.pairs import read_for_its_classes
from fisher_gui.checking.proposal import Proposal
from fisher_gui.checking.working import INCOMPLETE, RIGHT
from fisher_gui.core.classifiers.typed import RULE
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import Cancelled
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.dialogs.waiting import wait_for
from fisher_gui.gui.jobs import Job
from fisher_gui.gui.panel import Panel
from fisher_gui.gui.panels.answer.other_rule import VectorAnswer
from fisher_gui.gui.panels.answer.save_line import SaveLine
from fisher_gui.gui.panels.answer.steps import VERDICT_COLOURS, StepLines
from fisher_gui.gui.theme import NOTICE, QUIET, TEXT, set_colour
from fisher_gui.gui.widgets.layouts import button, column, row, scrolling, widget_of
from fisher_gui.gui.widgets.text import Note
from fisher_gui.i18n import _
from fisher_gui.importing.answer_files import read_answer_file
from fisher_gui.model import edits
from fisher_gui.model.edits.settings import ANSWERED, question_of
from fisher_gui.model.results.analysis import Analysis, analyse
from fisher_gui.present.wording import names
from fisher_gui.present.wording.answer_check import (
    answer_verdict,
    pair_sentence,
    taken_sentence,
    unread_sentence,
)
from fisher_gui.present.wording.messages import describe

FEW_FEATURES = 12


class AnswerPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.job = Job(self)
        self._proposal: Proposal | None = None  # the last output that was read; the project doesn't keep it
        self.steps = StepLines()
        self.steps.typed.connect(self._follow_typing)
        self.steps.entered.connect(self._go_on)
        self.steps.left.connect(self._finish_typing)
        self.steps.output_pasted.connect(self.paste)
        self.steps.chosen.connect(self._assign)
        self.guide, self.taken, self.problem = Note(QUIET), Note(QUIET), Note()
        self.finding, self.verdict, self.unread = Note(TEXT), Note(TEXT), Note(NOTICE)
        self.paste_button = button(_("粘贴程序输出"), self.paste)
        self.check_button = button(_("核对"), self._check)
        self.clear_button = button(_("清除"), lambda: self._keep({}))
        for push_button in (self.check_button, self.clear_button):
            push_button.setMinimumWidth(44)
        buttons = row(self.paste_button, self.check_button, self.clear_button, 1)
        self.save_line, self.vector = SaveLine(self.open_file), VectorAnswer(controller)
        # The verdict comes above the fields, where a small screen still shows it.
        self._above = widget_of(column(buttons, self.guide, self.problem, self.finding, self.verdict))
        self._below = widget_of(column(self.steps, self.taken, self.unread))
        parts = column(self._above, self.vector, self.save_line, self._below, 1, margin=6)
        self._area = scrolling(widget_of(parts))
        self.setLayout(column(self._area))
        self.setAcceptDrops(True)

    def forget(self) -> None:
        self._proposal = None

    def _draft(self) -> dict[str, str]:
        """Return the fields' texts. Each kept answer has a draft, so that undo brings its fields back."""
        experiment = self.controller.experiment
        kept = tuple(kept_texts(experiment).items())
        return self.controller.drafts["answer", question_of(experiment.settings), kept]

    def _texts(self) -> dict[str, str]:
        experiment = self.controller.experiment
        kept, symbols = kept_texts(experiment), symbols_for(experiment)
        texts = {symbol: text for symbol, text in {**kept, **self._draft()}.items() if text.strip()}
        # A program's own rows go with the last of its steps.
        if any(texts[symbol] == kept.get(symbol) for symbol in symbols if symbol in texts):
            return texts
        return {symbol: text for symbol, text in texts.items() if symbol in symbols}

    def _follow_typing(self, symbol: str, text: str) -> None:
        self._draft()[symbol] = text
        self.refresh()

    def _go_on(self, symbol: str) -> None:
        if symbol == "w" and "threshold" not in self._texts():
            self.steps.fields["threshold"].setFocus()
        self._check()

    def _is_of_fisher(self) -> bool:
        return checked_method(self.controller.analysis) == "fisher"

    def refresh(self) -> None:
        controller, experiment, texts = self.controller, self.controller.experiment, self._texts()
        self.job.cancel()
        for part in (self._above, self._below):
            part.setVisible(self._is_of_fisher())
        self.vector.setVisible(not self._is_of_fisher())
        if not self._is_of_fisher():
            self.setFocusProxy(self.vector)
            self.save_line.show()
            self.vector.refresh()
            return
        self.steps.show_texts(symbols_for(experiment), texts)
        weights = self.steps.fields.get("w") or self.steps.fields[DIRECTIONS]
        weights.setPlaceholderText(names.listed_briefly(names.feature_names(experiment), 3))
        self.setFocusProxy(weights)
        self._show_what_was_read(texts)
        self._show(None)
        if texts and controller.is_current and texts == kept_texts(experiment):
            with self._explaining():
                typed_steps(texts, experiment)
                require_fisher(controller.analysis)
                is_quick = controller.is_small and len(experiment.features) <= FEW_FEATURES
                self.job.start(partial(check, controller.analysis, texts), self._show, is_quick)

    def _show_what_was_read(self, texts: Mapping[str, str]) -> None:
        """Only while the answer is still that output's, as it may not be after an undo."""
        proposal = self._proposal
        if proposal and not proposal.is_behind(self.controller.experiment, texts):
            proposal = None
        self.steps.offer(proposal.choices if proposal else {})
        self.taken.say(taken_sentence(proposal.names_of(texts)) if proposal else "")
        self.unread.say(unread_sentence(proposal.unread_in(texts)) if proposal else "")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except Cancelled:
            pass
        except ProblemError as error:
            note = self.problem if self._is_of_fisher() else self.vector.problem
            self._show(None)
            note.say(describe(error.problem))
            self.save_line.show()

    def _analysis(self) -> Analysis:
        """Return an analysis of the experiment as it is now, without waiting for its slow classifiers."""
        experiment = self.controller.experiment
        if self.controller.is_current:
            return self.controller.analysis
        quick = replace(experiment, settings=experiment.settings.without_slow_work())
        return wait_for(self, _("正在计算…"), partial(analyse, quick))

    def _show(self, checked: Check | None) -> None:
        self.steps.show_marks(checked.marks if checked else {})
        finding, *details = answer_verdict(checked) if checked else [""]
        set_colour(self.finding, VERDICT_COLOURS[checked.verdict if checked else INCOMPLETE])
        self.finding.say(finding)
        self.verdict.say(details)
        self.problem.say("")
        guide = _("核对 Fisher 的各步：粘贴程序打印的结果，或在下面填写任意几项。")
        self.guide.say("" if checked else guide)
        # It is of use until there is a verdict with a reason.
        is_settled = checked and (checked.verdict == RIGHT or checked.cause)
        self.save_line.setVisible(not is_settled)

    def paste(self) -> None:
        self._take(QApplication.clipboard().text())

    def open_file(self, path: Path) -> None:
        with self._explaining():
            self._take(wait_for(self, _("正在读取…"), partial(read_answer_file, path)))

    def _take(self, output: Output) -> None:
        """One printed step joins the others. A whole output takes their place, and undo brings them back."""
        if not self._is_of_fisher():
            self.vector.take(output)
            return
        with self._explaining():
            read = partial(read_for_its_classes, self._analysis(), output)
            analysis, self._proposal = wait_for(self, _("正在读取…"), read)
            if (
                classes := analysis.experiment.settings.classes
            ) != self.controller.experiment.settings.classes:
                self.controller.change_settings(classes=classes)
                self.controller.said.emit(pair_sentence(analysis.experiment))
            texts = self._proposal.texts
            self._keep(self._texts() | texts if isinstance(output, str) and len(texts) <= 1 else texts)
            if not texts:
                self.problem.say(_("没有认出任何一步。请确认勾选的特征和类别与程序的一致，或点“…”自己指定。"))
            self._area.verticalScrollBar().setValue(0)

    def _assign(self, symbol: str, block: Block | None) -> None:
        if self._proposal:
            self._keep(self._proposal.assigned(self._texts(), symbol, block))

    def _check(self) -> None:
        self._keep(self._texts())

    def _finish_typing(self) -> None:
        if self._texts() != kept_texts(self.controller.experiment):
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
        kept = kept_texts(experiment)
        if texts != kept or rule != experiment.settings.options[RULE]:
            self.controller.edit(edits.set_steps, {**dict.fromkeys([*kept, ANSWERED], ""), **texts}, rule)
        self._draft().clear()
        self.steps.settle()
        self.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Whatever one file is dropped here is a program's output, whatever its name."""
        urls = event.mimeData().urls()
        if len(urls) == 1 and urls[0].isLocalFile():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = Path(event.mimeData().urls()[0].toLocalFile())
        event.acceptProposedAction()
        # Later, or the file manager would hang for as long as a dialog is open.
        QTimer.singleShot(0, self, partial(self.open_file, path))
