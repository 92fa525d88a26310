"""Output for people. It keeps to characters that a GBK console has."""

import re
from collections.abc import Iterator, Sequence

from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.comparison import ComparisonRow
from fisher_gui.model.results.outcomes import TEST
from fisher_gui.model.results.projection import Projection
from fisher_gui.model.results.trials import TrialResult
from fisher_gui.present.methods import method_name, sections
from fisher_gui.present.methods.layout import equation_text
from fisher_gui.present.methods.view import Equation, Item, Parameter, Subheading
from fisher_gui.present.tables import result_tables
from fisher_gui.present.tables.comparison_table import comparison_table
from fisher_gui.present.tables.sample_tables import sets_table, to_classify_table
from fisher_gui.present.tables.table import Table
from fisher_gui.present.tables.trial_table import trial_method, trial_table
from fisher_gui.present.wording import rules, sentences
from fisher_gui.present.wording.answer_check import answer_verdict, rule_check
from fisher_gui.present.wording.formulas import as_plain
from fisher_gui.present.wording.names import with_place
from fisher_gui.present.wording.settings_text import settings_in_full
from fisher_gui.present.writers.spreadsheets import as_aligned_text

LARGEST_MATRIX = 12
_FOR_GBK = str.maketrans("₀₁₂₃₄₅₆₇₈₉ᵢ−", "0123456789i-") | {ord("²"): "^2", ord("ᵀ"): "'", ord("⁺"): "^+"}


def printable(text: str) -> str:
    """Names come from files, and must not steer the terminal."""
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text).translate(_FOR_GBK)


def table_text(table: Table) -> str:
    return f"\n{table.title}\n{as_aligned_text(table)}"


def _item(item: Item) -> str:
    if isinstance(item, Parameter):
        if len(item.value) > LARGEST_MATRIX:
            return (
                f"  {as_plain(item.symbol)}: {' × '.join(map(str, item.value.shape))} (--parameters, --json)"
            )
        text = "; ".join(", ".join(map(item.text, line)) for line in item.value.tolist())
        return f"  {as_plain(item.symbol)} = {text if item.value.size == 1 else f'[{text}]'}"
    if isinstance(item, Table):
        return table_text(item) + "\n"
    if isinstance(item, Equation):
        return f"  {equation_text(item)}"
    return item.text if isinstance(item, Subheading) else f"  {item}"


def evaluation(
    analysis: Analysis, compared: Sequence[ComparisonRow], trial_results: Sequence[TrialResult], shown: int
) -> Iterator[str]:
    experiment = analysis.experiment
    yield as_aligned_text(sets_table(analysis))
    if experiment.training.example:
        yield from sentences.reading_notes(experiment.training)
    yield ""
    yield from (with_place(*row) for row in settings_in_full(experiment))
    for _key, title, items in sections(analysis):
        yield f"\n{title}"
        yield from map(_item, items)
    yield table_text(result_tables.results_table(analysis))
    yield from sentences.remarks(analysis)
    tests = (each for each in analysis.evaluations if each.kind == TEST)
    yield from filter(None, (sentences.comparison_verdict(experiment, each) for each in tests))
    if len(experiment.class_names) > 2:
        for each, method, _outcome in result_tables.result_rows(analysis):
            yield table_text(result_tables.confusion_table(experiment, each, method))
    if checked := rule_check(analysis):
        yield "\n" + with_place(method_name("typed"), " ".join(answer_verdict(checked)))
    if analysis.fisher and any(experiment.exploration):
        projection = Projection(analysis, analysis.fisher, shown, experiment.exploration.turn)
        yield "\n" + with_place(
            _("投影"), sentences.projection_summary(projection, experiment.exploration.shift)
        )
    if (recorded := result_tables.recorded_table(analysis, experiment.recorded)).rows:
        yield table_text(recorded)
    if (unknown := to_classify_table(analysis)).rows:
        yield table_text(unknown)
    for result in trial_results:
        yield table_text(trial_table(result))
        yield trial_method(experiment, result.kind)
    if compared:
        yield table_text(comparison_table(experiment, compared))


def verdicts(analysis: Analysis, sample: Sequence[float]) -> Iterator[str]:
    experiment = analysis.experiment
    if experiment.training.example:
        yield from sentences.reading_notes(experiment.training)
    for method, verdict in analysis.classify(sample).items():
        line = sentences.short_verdict(experiment, method, verdict)
        if method == "fisher" and analysis.fisher:
            line += f"   {rules.substituted(analysis.fisher, sample, analysis.digits)}"
        yield line
