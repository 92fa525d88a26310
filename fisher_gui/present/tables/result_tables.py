"""The tables of results."""

from enum import StrEnum, auto

from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.metrics import Confusion
from fisher_gui.i18n import _
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.outcomes import Evaluation, Outcome
from fisher_gui.present.methods import VIEWS, method_name, method_section
from fisher_gui.present.methods.fisher import THRESHOLD_NAMES
from fisher_gui.present.methods.view import Parameter
from fisher_gui.present.tables.table import Cell, Heading, Table, decimals, rate
from fisher_gui.present.wording import names
from fisher_gui.present.wording.formulas import as_plain


class ResultColumn(StrEnum):
    """The keys of the results table's headings."""

    SET = auto()
    METHOD = auto()
    CLASS_ACTUAL = auto()
    CLASS_DECIDED = auto()
    CLASS_ERRORS = auto()
    CLASS_ERROR_RATE = auto()
    CLASS_DEVIATION = auto()
    ERRORS = auto()
    ERROR_RATE = auto()
    INTERVAL = auto()
    AUC = auto()
    ACCURACY = auto()
    SAMPLE_COUNT = auto()


def deviation_name(experiment: Experiment) -> str:
    return names.by_subject(experiment, _("人数偏差"), _("数量偏差"))


def deviation_note(experiment: Experiment) -> str:
    text = _("{name} = |实际 - 判为| / 实际。两类的错分会相互抵消，所以它不是错误率。")
    return text.format(name=deviation_name(experiment))


def result_rows(analysis: Analysis) -> list[tuple[Evaluation, str, Outcome]]:
    """Return the evaluation, the method and the outcome of each row of the results."""
    return [
        (evaluation, method, outcome)
        for evaluation in analysis.evaluations
        for method, outcome in evaluation.outcomes.items()
    ]


def _class_headings(experiment: Experiment) -> list[Heading]:
    classes = names.class_names(experiment)
    if len(classes) != 2:
        return [Heading(name, _("各类错分"), drop_order=2, key=ResultColumn.CLASS_ERRORS) for name in classes]
    return [
        heading
        for name in classes
        for heading in (
            Heading(
                _("实际"), name, _("实际属于这一类的样本数"), drop_order=2, key=ResultColumn.CLASS_ACTUAL
            ),
            Heading(_("判为"), name, _("被判为这一类的样本数"), drop_order=2, key=ResultColumn.CLASS_DECIDED),
            Heading(_("错分"), name, _("属于这一类却被判错的样本数"), key=ResultColumn.CLASS_ERRORS),
            Heading(_("错误率"), name, _("错分 / 实际"), drop_order=1, key=ResultColumn.CLASS_ERROR_RATE),
            Heading(
                deviation_name(experiment),
                name,
                deviation_note(experiment),
                drop_order=3 if experiment.is_about_people else 5,
                key=ResultColumn.CLASS_DEVIATION,
            ),
        )
    ]


def _class_cells(counts: Confusion) -> list[Cell]:
    if len(counts.counts) != 2:
        return list(map(counts.wrong, range(len(counts.counts))))
    cells: list[Cell] = []
    for label in (0, 1):
        cells += [counts.actual(label), counts.classified(label), counts.wrong(label)]
        cells += [rate(counts.class_error_rate(label)), decimals(counts.count_deviation(label))]
    return cells


def results_table(analysis: Analysis, with_auc: bool = True) -> Table:
    experiment, total = analysis.experiment, _("合计")
    with_auc = with_auc and len(experiment.class_names) == 2
    interval_tip = _("错误率的 95% 置信区间（Wilson 法）")
    headings = [
        Heading(_("数据集"), key=ResultColumn.SET),
        Heading(_("分类器"), key=ResultColumn.METHOD),
        *_class_headings(experiment),
        Heading(_("错分"), total, key=ResultColumn.ERRORS),
        Heading(_("错误率"), total, key=ResultColumn.ERROR_RATE),
        Heading(_("95% 区间"), total, interval_tip, drop_order=4, key=ResultColumn.INTERVAL),
    ]
    # After the columns of the first release, which a script may count on.
    if with_auc:
        headings.append(Heading("AUC", total, key=ResultColumn.AUC))
    headings.append(Heading(_("正确率"), total, key=ResultColumn.ACCURACY))
    headings.append(Heading(_("样本数"), total, drop_order=1, key=ResultColumn.SAMPLE_COUNT))
    rows = []
    for evaluation, method, outcome in result_rows(analysis):
        counts, (low, high) = outcome.confusion, outcome.confusion.interval
        row = [
            names.set_title(experiment, evaluation.set_index, evaluation.kind),
            method_name(method),
            *_class_cells(counts),
        ]
        row += [counts.errors, rate(counts.error_rate), f"{100 * low:.1f}–{high:.1%}"]
        if with_auc:
            row.append(decimals(outcome.roc.area if outcome.roc else None))
        rows.append([*row, rate(counts.accuracy), counts.total])
    return Table(_("错误率"), headings, rows)


def confusion_table(experiment: Experiment, evaluation: Evaluation, method: str, width: int = 40) -> Table:
    """Return one method's confusion matrix, with recall, precision and F1. `width` limits a class's name."""
    counts, classes = evaluation.outcomes[method].confusion, names.short_names(experiment.class_names, width)
    is_pair = len(classes) == 2
    headings = [Heading(_("实际")), *(Heading(name, _("判为")) for name in classes)]
    headings += [
        Heading(_("召回率"), tip=_("这一类的样本中判对的比例")),
        Heading(_("精确率"), tip=_("判为这一类的样本中判对的比例")),
        Heading("F1"),
    ]
    rows: list[list[Cell]] = [
        [
            name,
            *counts.counts[label],
            rate(counts.recall(label)),
            rate(counts.precision(label)),
            decimals(counts.f1(label)),
        ]
        for label, name in enumerate(classes)
    ]
    if is_pair:
        headings.append(Heading(_("召回率又称")))
        rows = [[*row, name] for row, name in zip(rows, (_("灵敏度"), _("特异度")), strict=True)]
    about = _("，").join(
        [names.set_title(experiment, evaluation.set_index, evaluation.kind), method_name(method)]
    )
    return Table(names.with_place(_("混淆矩阵"), about), headings, rows)


def parameters_table(analysis: Analysis) -> Table:
    """Return the parameters at full precision, a matrix row to a table row."""
    rows: list[list[Cell]] = []
    for key in (key for key in analysis.classifiers if METHODS[key].learns):
        name = method_name(key)
        for item in method_section(analysis, key, solution_first=True).items:
            if isinstance(item, Parameter):
                rows += [[name, as_plain(item.symbol), *line] for line in item.value.tolist()]
        rows += [[name, *row] for row in _rule_rows(analysis, key)]
    features = [Heading(name) for name in names.feature_names(analysis.experiment)]
    width = max(map(len, rows), default=0)
    headings = [Heading(_("分类器")), Heading(_("参数")), *features]
    headings += [Heading("")] * (width - len(headings))
    return Table(_("参数"), headings, [row + [""] * (len(headings) - len(row)) for row in rows])


def _rule_rows(analysis: Analysis, key: str) -> list[list[Cell]]:
    """Return rows of the numbers that the page shows in tables and written rules."""
    if key == "fisher" and analysis.fisher:
        thresholds = analysis.thresholds.items()
        return [
            [names.qualified("y0", _(THRESHOLD_NAMES[rule])), threshold.value]
            for rule, threshold in thresholds
        ]
    fields = VIEWS[key].json(analysis.classifiers[key], analysis)
    rows: list[list[Cell]] = []
    if key == "fisher":
        rows.append([_("特征值"), *fields["eigenvalues"]])
    single_rule = [fields] if "w" in fields else []
    for rule in fields.get("pairs", single_rule):
        pair = " / ".join(rule.get("classes", ()))
        rows += [[names.qualified("w", pair), *rule["w"]], [names.qualified("y0", pair), rule["threshold"]]]
    rows += [[f"g{number}", *function] for number, function in enumerate(fields.get("functions", []), 1)]
    rows += [[symbol, value] for symbol in "be" for value in fields.get(symbol, [])]
    return rows
