"""The settings. The rare ones are folded away, and a bad one gets its message right under it."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLayout,
    QRadioButton,
    QToolButton,
    QWidget,
)

from fisher_gui.core.classifiers import METHODS, TICKABLE_METHODS, USUAL_METHODS
from fisher_gui.core.classifiers.densities import COVARIANCE, DIVISOR
from fisher_gui.core.classifiers.fisher import SCHEME
from fisher_gui.core.classifiers.fisher_two import THRESHOLD
from fisher_gui.core.options import LOSSES, PRIORS, Choice, Option, Switch, two_priors
from fisher_gui.core.validation import MAX_SEED
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.panel import Panel
from fisher_gui.gui.widgets.layouts import column, row, widget_of
from fisher_gui.gui.widgets.option_controls import (
    SettingField,
    numbers_text,
    option_control,
    typed_fraction,
    typed_number,
    typed_numbers,
)
from fisher_gui.gui.widgets.text import Combo, Note, plain_label, plain_tip
from fisher_gui.i18n import _
from fisher_gui.importing.typed import typed_whole, typed_words
from fisher_gui.model.results.comparison import SWEPT_PRIORS
from fisher_gui.model.settings import Settings
from fisher_gui.present.methods import OPTION_VIEWS, VIEWS, method_name, options_in_use
from fisher_gui.present.wording import names
from fisher_gui.present.wording.formulas import FORMULAS, as_html
from fisher_gui.present.wording.messages import sentence
from fisher_gui.present.wording.numbers import exact
from fisher_gui.present.wording.settings_text import losses_of, prior_text, prior_title
from fisher_gui.text import clean

USUAL_FOLDS = 5
COMBO_WIDTH = 128


def _typed_priors(text: str) -> tuple[float, ...] | None:
    """Return the priors. One number is the first of two classes', and 3:6:1 is a ratio."""
    if clean(text) in (_("样本比例"), _("相等")):
        return () if clean(text) == _("相等") else None
    if ":" in clean(text):
        shares = tuple(map(typed_number, clean(text).split(":")))
        return tuple(round(share / sum(shares), 12) for share in shares) if min(shares) > 0 else shares
    priors = tuple(map(typed_fraction, typed_words(text) or [text]))
    return two_priors(priors[0]) if len(priors) == 1 else priors


def _is_in_use(method: str, option: Option[Any], settings: Settings) -> bool:
    return option in options_in_use(settings, method)


class SettingsPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.controls: dict[str, Any] = {}
        self.thresholds: dict[str, QRadioButton] = {}
        self.notes: defaultdict[str, Note] = defaultdict(Note)
        self._renderers: list[Callable[[Settings], object]] = []
        self.more = QToolButton(autoRaise=True, arrowType=Qt.ArrowType.RightArrow)
        self.more.setCheckable(True)
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.more.toggled.connect(self._unfold)
        self._extras: QWidget | None = None
        of_fisher = column(
            plain_label(_(OPTION_VIEWS[THRESHOLD.key].title)),
            self._threshold_buttons(),
            self._shown_if(lambda settings: len(settings.classes) > 2, self._option_row(SCHEME)),
        )
        self._column = column(
            self._shown_for("fisher", of_fisher),
            self._shown_if(lambda settings: settings.uses_covariance, self._option_row(COVARIANCE)),
            self._shown_if(lambda settings: settings.uses_priors, self._prior_row()),
            self.more,
        )
        self.setLayout(self._column)

    def _change(self, key: str, value: Any) -> None:
        self.controller.change_settings(**{key: value})
        # Even if nothing changed, a message about text that has since been corrected must go.
        self.refresh()

    def _shown_if(self, is_wanted: Callable[[Settings], object], layout: QLayout) -> QWidget:
        widget = widget_of(layout)
        self._renderers.append(lambda settings: widget.setVisible(bool(is_wanted(settings))))
        return widget

    def _shown_for(self, method: str, layout: QLayout) -> QWidget:
        return self._shown_if(lambda settings: method in settings.methods, layout)

    def _control(self, option: Option[Any]) -> QWidget:
        control, show = option_control(option, partial(self._change, option.key), self.notes[option.key])
        self.controls[option.key] = control
        self._renderers.append(lambda settings: show(settings.options[option]))
        return control

    def _option_row(self, option: Option[Any], indent: int = 0) -> QLayout:
        control, title = self._control(option), _(OPTION_VIEWS[option.key].title)
        label = plain_label(title)
        if option == COVARIANCE:
            # It is no longer Bayes's alone.
            self._renderers.append(
                lambda settings: label.setText(_("协方差") if "mahalanobis" in settings.methods else title)
            )
        if isinstance(control, QComboBox):
            control.setMinimumWidth(COMBO_WIDTH)
        line = row(control) if isinstance(option, Switch) else row(label, 1, control)
        line.setContentsMargins(indent, 0, 0, 0)
        return column(line, self.notes[option.key])

    def _field(
        self,
        key: str,
        title: str,
        read: Callable[[str], Any],
        show: Callable[[Settings], str],
        note: str = "",
    ) -> SettingField:
        field = self.controls[key] = SettingField(
            title, read, partial(self._change, key), self.notes[note or key]
        )
        self._renderers.append(lambda settings: field.show_value(show(settings)))
        return field

    def _box(
        self,
        key: str,
        title: str,
        tip: str,
        tick: Callable[[bool], None],
        is_on: Callable[[Settings], object],
    ) -> QCheckBox:
        box = self.controls[key] = QCheckBox(title)
        box.setToolTip(plain_tip(tip))
        box.clicked.connect(lambda: tick(box.isChecked()))
        self._renderers.append(lambda settings: box.setChecked(bool(is_on(settings))))
        return box

    def _threshold_buttons(self) -> QLayout:
        group = QButtonGroup(self)
        for rule, title in OPTION_VIEWS[THRESHOLD.key].choices.items():
            choice = self.thresholds[rule] = QRadioButton(_(title))
            choice.setToolTip(f"<nobr>{as_html(FORMULAS[rule])}</nobr>")
            choice.clicked.connect(lambda _on, rule=rule: self.controller.change_settings(threshold=rule))
            group.addButton(choice)
        self._renderers.append(lambda settings: self.thresholds[settings.options[THRESHOLD]].setChecked(True))
        line = row(*group.buttons())
        line.setSpacing(0)
        return line

    def _prior_row(self) -> QLayout:
        label, field = plain_label(), self._field(PRIORS.key, _("先验概率"), _typed_priors, prior_text)
        field.setMaximumWidth(1000)
        combo = self.controls["prior"] = Combo()
        combo.setAccessibleName(_("先验概率"))
        combo.setToolTip(
            _("用于 Bayes 和“先验修正”阈值。可以输入任意值；多个类别时依次输入，如 0.3 0.6 0.1 或 3:6:1")
        )
        combo.setFixedWidth(COMBO_WIDTH)
        combo.setLineEdit(field)
        combo.setCompleter(None)  # type: ignore[arg-type]
        combo.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        combo.activated.connect(field.editingFinished)

        def show(settings: Settings) -> None:
            label.setText(prior_title(self.controller.experiment, is_tiny=True))
            items = list(map(exact, SWEPT_PRIORS)) if len(settings.classes) == 2 else [_("相等")]
            items.append(_("样本比例"))
            if combo.count() != len(items):
                combo.clear()
                combo.addItems(items)
                field.setText(prior_text(settings))

        self._renderers.append(show)
        return column(row(label, 1, combo), self.notes[PRIORS.key])

    def _loss_rows(self) -> QLayout:
        """Return the fields for the losses. Two classes have one each; more share one, with a number each."""

        def with_loss(label: int, text: str) -> tuple[float, ...]:
            losses = list(losses_of(self.controller.experiment.settings))
            losses[label] = typed_number(text)
            return tuple(losses)

        def show(settings: Settings) -> None:
            pair = names.tiny_names(self.controller.experiment.class_names)
            if len(pair) != 2:
                return
            for at, (label, field) in enumerate(zip(labels, fields, strict=True)):
                label.setText(
                    _("{}判为{}的损失").format(names.spaced(pair[at]).lstrip(), names.spaced(pair[1 - at]))
                )
                field.setAccessibleName(label.text())
                field.show_value(exact(losses_of(settings)[at]))

        note, change = self.notes[LOSSES.key], partial(self._change, LOSSES.key)
        labels = [plain_label(), plain_label()]
        fields = [SettingField("", partial(with_loss, at), change, note) for at in (0, 1)]
        self.controls |= {"loss 0": fields[0], "loss 1": fields[1]}
        self._renderers.append(show)
        shared = self._field(
            LOSSES.key, _("各类的损失"), typed_numbers, lambda settings: numbers_text(losses_of(settings))
        )
        shared.setFixedWidth(COMBO_WIDTH)
        shared.setToolTip(_("依次是把每一类判错的损失，用空格隔开"))
        of_two = column(*(row(label, 1, field) for label, field in zip(labels, fields, strict=True)))
        return column(
            self._shown_if(lambda settings: len(settings.classes) == 2, of_two),
            self._shown_if(
                lambda settings: len(settings.classes) > 2, row(plain_label(_("各类的损失")), 1, shared)
            ),
            note,
        )

    def _method_ticks(self) -> QLayout:
        def tick(_on: bool) -> None:
            self._change("methods", tuple(key for key in TICKABLE_METHODS if self.controls[key].isChecked()))

        def is_on(key: str, settings: Settings) -> bool:
            return key in settings.methods

        grid = QGridLayout()
        grid.setSpacing(2)
        for at, key in enumerate(TICKABLE_METHODS):
            box = self._box(key, method_name(key), _(VIEWS[key].note), tick, partial(is_on, key))
            grid.addWidget(box, *divmod(at, 2))
        return grid

    def _method_options(self, key: str) -> QLayout:
        """Return a method's name and options. One option stands beside the name, and several under it."""
        options, name = METHODS[key].options, plain_label(method_name(key))
        if len(options) > 1:
            rows = (
                self._shown_if(partial(_is_in_use, key, option), self._option_row(option, 12))
                for option in options
            )
            return column(name, *rows)
        if isinstance(options[0], Choice):
            control = self._control(options[0])
            control.setMinimumWidth(COMBO_WIDTH)
            return row(name, 1, control)
        title = plain_label(_(OPTION_VIEWS[options[0].key].title))
        return column(row(name, 1, title, self._control(options[0])), self.notes[options[0].key])

    def _validation_rows(self) -> QLayout:
        leave_one_out = self._box(
            "leave_one_out",
            _("留一法"),
            _("每次留出一个样本，用其余样本训练"),
            partial(self._change, "leave_one_out"),
            lambda settings: settings.leave_one_out,
        )
        k_fold = self._box(
            "k-fold",
            _("交叉验证"),
            _("分层 k 折交叉验证"),
            lambda on: self._change("folds", USUAL_FOLDS if on else 0),
            lambda settings: settings.folds,
        )
        folds = self._field(
            "folds", _("折数"), typed_whole, lambda settings: str(settings.folds or USUAL_FOLDS)
        )
        self._renderers.append(lambda settings: folds.setEnabled(bool(settings.folds)))
        seed = self._field(
            "seed",
            _("随机种子"),
            partial(typed_whole, most=MAX_SEED),
            lambda settings: str(settings.seed),
            "folds",
        )
        limit = self._field(
            "class_limit",
            _("每类训练样本数"),
            lambda text: typed_whole(text or "0"),
            lambda settings: str(settings.class_limit or ""),
        )
        limit.setPlaceholderText(_("全部"))
        limit.setToolTip(_("每类取前 n 个样本训练，其余的用来测试"))
        return column(
            leave_one_out,
            self.notes["leave_one_out"],
            row(k_fold, 1, plain_label(_("折数")), folds),
            row(plain_label(_("随机种子")), 1, seed),
            self.notes["folds"],
            row(plain_label(_("每类训练样本数")), 1, limit),
            self.notes["class_limit"],
        )

    def _unfold(self, unfolded: bool) -> None:
        if self._extras is None:
            others = [key for key in TICKABLE_METHODS if key not in USUAL_METHODS and METHODS[key].options]
            self._extras = widget_of(
                column(
                    self._method_ticks(),
                    *(self._shown_for(key, self._method_options(key)) for key in others),
                    self._shown_if(lambda settings: settings.uses_covariance, self._option_row(DIVISOR)),
                    self._shown_if(lambda settings: settings.uses_losses, self._loss_rows()),
                    self._validation_rows(),
                )
            )
            self._column.addWidget(self._extras)
        self._extras.setVisible(unfolded)
        self.more.setArrowType(Qt.ArrowType.DownArrow if unfolded else Qt.ArrowType.RightArrow)
        self.refresh()

    def forget(self) -> None:
        """Or a field would hold on to text that was refused."""
        for field in self.findChildren(SettingField):
            field.setModified(False)

    def refresh(self) -> None:
        settings = self.controller.experiment.settings
        for show in self._renderers:
            show(settings)
        # A setting that changes the results must not hide behind the fold.
        is_altered = settings.class_limit or {DIVISOR.key, LOSSES.key} & settings.options.values.keys()
        self.more.setText(_("更多设置（已修改）") if is_altered else _("更多设置"))
        problems = self.controller.analysis.problems if self.controller.is_current else []
        for setting, note in self.notes.items():
            note.say(sentence(problem) for problem in problems if problem.arguments.get("setting") == setting)
