"""The check of a = (w, w₀), for when a linear rule other than Fisher's is in focus."""

from contextlib import suppress

from PySide6.QtWidgets import QApplication, QWidget

from fisher_gui.checking.answer import kept_texts
from fisher_gui.checking.blocks import Output
from fisher_gui.checking.check import own_rule
from fisher_gui.checking.other_rule import (
    RuleCheck,
    check_vector,
    checked_method,
    read_vector,
    typed_vector,
    vector_key,
)
from fisher_gui.checking.printed import MAX_CHARACTERS, typed_numbers
from fisher_gui.core.problems import ProblemError
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.panels.answer.steps import VERDICT_COLOURS
from fisher_gui.gui.theme import QUIET, TEXT, set_colour
from fisher_gui.gui.widgets.layouts import button, column, row
from fisher_gui.gui.widgets.text import LineEdit, Note, plain_label
from fisher_gui.i18n import _
from fisher_gui.model import edits
from fisher_gui.model.edits.settings import ANSWERED, question_of
from fisher_gui.model.validity import is_savable
from fisher_gui.present.methods import method_name
from fisher_gui.present.wording import names
from fisher_gui.present.wording.answer_check import vector_verdict
from fisher_gui.present.wording.messages import sentence


class VectorAnswer(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._method = ""  # whose a is in the field; the focus may move on before the field is left
        self.field = LineEdit(maxLength=MAX_CHARACTERS)
        self.field.setAccessibleName(_("增广权向量"))
        self.field.setAcceptDrops(False)
        self.field.editingFinished.connect(lambda: self._keep(self.field.text()))
        self.guide, self.problem, self.finding, self.verdict = Note(QUIET), Note(), Note(TEXT), Note(TEXT)
        self.paste_button = button(_("粘贴程序输出"), lambda: self.take(QApplication.clipboard().text()))
        self.clear_button = button(_("清除"), lambda: self._keep(""))
        buttons, entry = row(self.paste_button, self.clear_button, 1), row(plain_label("a"), self.field)
        self.setLayout(column(buttons, self.guide, entry, self.problem, self.finding, self.verdict))
        self.setFocusProxy(self.field)

    def refresh(self) -> None:
        controller = self._controller
        self._method = checked_method(controller.analysis)
        text = typed_vector(controller.experiment, self._method)
        if not (self.field.hasFocus() and self.field.isModified()):
            self.field.setText(text)
        count = len(controller.experiment.features)
        self.field.setPlaceholderText(
            names.listed_briefly([f"w{at}" for at in names.subscripts([*range(1, count + 1), 0])], 4)
        )
        guide = _("核对{method}的增广权向量 a。数之间用空格隔开，按回车核对。")
        self.guide.say(guide.format(method=names.spaced(method_name(self._method))))
        for note in (self.problem, self.finding, self.verdict):
            note.say("")
        try:
            if text and controller.is_current:
                self._show(check_vector(controller.analysis, typed_numbers(text)))
        except ProblemError as error:
            self.problem.say(sentence(error.problem))

    def _show(self, checked: RuleCheck) -> None:
        finding, *details = vector_verdict(checked)
        set_colour(self.finding, VERDICT_COLOURS[checked.verdict])
        self.finding.say(finding)
        self.verdict.say(details)

    def take(self, output: Output) -> None:
        try:
            numbers = read_vector(self._controller.analysis, output).numbers
            self._keep(numbers.written(len(numbers.decimals)))
        except ProblemError as error:
            self.problem.say(sentence(error.problem))

    def _keep(self, text: str) -> None:
        """Whatever the text is. If it can be read, the answer also joins the figure and the results."""
        controller, text = self._controller, text.strip()
        self.field.setModified(False)
        method = self._method
        if text == typed_vector(controller.experiment, method):
            return
        numbers: tuple[float, ...] = ()
        with suppress(ProblemError):
            if text and method in controller.analysis.linear_rules:
                rule = check_vector(controller.analysis, typed_numbers(text), method).rule
                numbers = (*rule.weights.tolist(), rule.threshold)
        texts = {vector_key(method): text, ANSWERED: method if text else ""}
        if not text and question_of(controller.experiment.settings) in controller.experiment.workings:
            # Fisher's answer, if there is one, takes the row again.
            numbers = own_rule(controller.analysis, kept_texts(controller.experiment))
        controller.edit(edits.set_steps, texts, numbers if is_savable(numbers) else ())
