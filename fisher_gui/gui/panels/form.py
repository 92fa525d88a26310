"""One typed sample, classified as you type."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy

from fisher_gui.core.options import LOSSES
from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.panel import Panel
from fisher_gui.gui.theme import NOTICE, QUIET, TEXT, set_colour, set_text_size
from fisher_gui.gui.widgets.layouts import button, column, row, scrolling
from fisher_gui.gui.widgets.number_fields import NumberFields
from fisher_gui.gui.widgets.text import Note, plain_caption, plain_label, plain_tip
from fisher_gui.i18n import _
from fisher_gui.model import edits
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.people.measures import doubt_about
from fisher_gui.present.look import class_colour
from fisher_gui.present.methods import method_name
from fisher_gui.present.wording import names, rules, sentences
from fisher_gui.present.wording.messages import sentence
from fisher_gui.present.wording.numbers import unbroken
from fisher_gui.text import text_width

FIELD_HEIGHT, MAX_VISIBLE_FIELDS = 28, 4
VERDICT_WIDTH = 104
MAX_WORKING_LINES = 7


class FormPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.numbers = NumberFields(in_one_line=False, width=60)
        self.numbers.edited.connect(self._classify)
        self.numbers.entered.connect(self._record)
        self._fields_area = scrolling(self.numbers)
        self._fields_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verdict = plain_label()
        self.verdict.setAccessibleName(_("判别结果"))
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.verdict.setFixedWidth(VERDICT_WIDTH)
        self.working = Note(TEXT)
        self.working.setAlignment(Qt.AlignmentFlag.AlignTop)
        # A fixed height, so that the panels below don't jump at every key.
        self._working_area = scrolling(self.working)
        self.record_button = button(_("记入报告"), self._record)
        self.record_button.setToolTip(_("把这个样本和它的判别结果写进报告，也可以按回车"))
        self.recorded_button = button("", controller.unknown_wanted.emit)
        self.recorded_button.setToolTip(_("在“待判”页查看或删除"))
        self.add_button = self._menu_button(_("加入样本"), self._list_places)
        buttons = row(self.record_button, self.recorded_button, 1, self.add_button)
        self.setLayout(column(row(self._fields_area, self.verdict), self._working_area, buttons))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setFocusProxy(self.numbers)

    def _menu_button(self, text: str, fill: Callable[[QMenu], None]) -> QPushButton:
        made, menu = QPushButton(text), QMenu(self)
        made.setMenu(menu)
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(partial(fill, menu))
        return made

    def refresh(self) -> None:
        experiment = self.controller.experiment
        count, methods = len(experiment.features), experiment.settings.classifiers
        self.numbers.show_columns(experiment.features, self.controller.drafts["form"])
        # Half a field more shows that the list goes on.
        shown = max(count, 2) if count <= MAX_VISIBLE_FIELDS else MAX_VISIBLE_FIELDS + 0.5
        self._fields_area.setFixedHeight(int(FIELD_HEIGHT * shown) + 8)
        is_written = len(experiment.class_names) == 2 and count <= rules.MAX_WRITTEN_FEATURES
        lines = len(methods) + ((count + 1) // 2 if is_written else 1)
        # A method's name goes before its rule, unless it is Fisher. The room doesn't follow the focus.
        if is_written and self.controller.analysis.linear_rules.keys() - {"fisher", "typed"}:
            lines += 1
        if experiment.settings.options[LOSSES]:
            lines += len({"bayes", "parzen"} & set(methods))
        self._working_area.setFixedHeight(
            min(lines, MAX_WORKING_LINES) * self.fontMetrics().lineSpacing() + 6
        )
        unknown_count = len(self.controller.analysis.unknown)
        self.recorded_button.setText(_("待判 {count} 个").format(count=unknown_count))
        self.recorded_button.setVisible(unknown_count > 0)
        self._classify()

    def _typed_sample(self) -> tuple[list[float], Problem | None]:
        """Return the form's values and the problem with them, if there is one.

        The values are empty until every field holds a number that could be real.
        """
        try:
            filled = self.numbers.filled_values()
        except ProblemError as error:
            return [], error.problem
        of_people = self.controller.experiment.is_about_people
        doubt = doubt_about(list(filled), list(filled.values())) if of_people else None
        if len(filled) < len(self.numbers.fields):
            # A number that is still being typed is too small, which is no news.
            return [], doubt if doubt and doubt.code == "height_in_metres" else None
        return [] if doubt else list(filled.values()), doubt

    def _classify(self) -> None:
        controller, analysis = self.controller, self.controller.analysis
        (sample, problem), label = self._typed_sample(), None
        lines, tone = [_("输入各项数值，立即显示判别结果。")], QUIET
        if len(self.numbers.fields) > 2:
            lines.append(_("也可以按 Ctrl+V 粘贴一个或多个样本。"))
        if problem:
            lines, tone = [sentence(problem)], NOTICE
        elif sample and not controller.is_current:
            lines = [_("正在计算…")]
        elif sample:
            verdicts = analysis.classify(sample)
            lines = [
                sentences.short_verdict(analysis.experiment, key, verdicts[key])
                for key in analysis.focus_first
            ]
            if verdicts:
                label, tone = verdicts[analysis.focus].class_index, TEXT
            else:
                lines = [_("还没有求出判别函数，原因见“结果”页。")]
            if rule := analysis.linear_rules.get(analysis.focus):
                written = unbroken(rules.substituted(rule, sample, analysis.digits[analysis.focus]))
                is_fisher = analysis.focus == "fisher"
                lines[0] = written if is_fisher else names.with_place(method_name(analysis.focus), written)
        self._show_answer(label)
        set_colour(self.working, tone)
        self.working.say(lines)
        for push_button in (self.record_button, self.add_button):
            push_button.setEnabled(bool(sample))
        controller.set_typed(sample)

    def _show_answer(self, label: int | None) -> None:
        experiment, text, full = self.controller.analysis.experiment, "?", ""
        if label is not None:
            full = names.class_names(experiment)[label]
            text = full if text_width(full) <= 10 else names.short_names(experiment.class_names, 12)[label]
        if text != self.verdict.text():
            set_text_size(self.verdict, int(min(max(1.7 * VERDICT_WIDTH / text_width(text), 14), 52)))
            self.verdict.setText(text)
            self.verdict.setToolTip(plain_tip(full))
        set_colour(self.verdict, "#c4c7cc" if label is None else class_colour(label))

    def _record(self) -> None:
        experiment = self.controller.experiment
        if self.controller.typed:
            sample = experiment.named_values(self.controller.typed)
            self.controller.change(recorded=tuple(dict.fromkeys([*experiment.recorded, sample])))
            self.numbers.focus_on(0)

    def _list_places(self, menu: QMenu) -> None:
        experiment = self.controller.experiment
        for index, sample_set in enumerate(experiment.sets):
            if sample_set.example and index:
                continue
            title = _("新的训练集（移除示例）") if sample_set.example else names.set_title(experiment, index)
            for label, sample_class in enumerate(experiment.classes):
                if sample_class.key in experiment.settings.classes:
                    text = _("作为{name}加入：{set}").format(
                        name=names.class_name(sample_class.name), set=title
                    )
                    action = menu.addAction(plain_caption(text))
                    action.triggered.connect(lambda _on=False, at=(index, label): self._add(*at))

    def _add(self, index: int, label: int) -> None:
        rows = SampleSet.typed(self.controller.experiment.features, [self.controller.typed], [label])
        self.controller.edit(edits.add_rows, index, rows)
