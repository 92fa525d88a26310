"""Output for people. It keeps to characters that a GBK console has."""

import re
from collections.abc import Iterator, Sequence

from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.projection import Projection
from fisher_gui.model.results.trials import TrialResult
from fisher_gui.present.methods.layout import equation_text
from fisher_gui.present.methods.view import Advice, Equation, Item, Parameter, Picture, Subheading
from fisher_gui.present.results import result_sections
from fisher_gui.present.tables.sample_tables import sets_table
from fisher_gui.present.tables.table import Table
from fisher_gui.present.wording import rules, sentences
from fisher_gui.present.wording.formulas import as_plain
from fisher_gui.present.wording.names import with_place
from fisher_gui.present.wording.settings_text import settings_in_full
from fisher_gui.present.writers.spreadsheets import as_aligned_text

LARGEST_MATRIX = 12
PRINTED_PARTS = ("parameters", "recorded", "answer", "comparison")
_FOR_GBK = str.maketrans("₀₁₂₃₄₅₆₇₈₉ᵢ−", "0123456789i-") | {ord("²"): "^2", ord("ᵀ"): "'", ord("⁺"): "^+"}


def printable(text: str) -> str:
    """Return the text without control characters, and with symbols that a GBK terminal can show.

    Names come from files, and must not steer the terminal.
    """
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
    return f"  {item.text if isinstance(item, Advice) else item}"


def evaluation(
    analysis: Analysis, trial_results: Sequence[TrialResult], shown: int, with_statistics: bool
) -> Iterator[str]:
    experiment = analysis.experiment
    yield as_aligned_text(sets_table(analysis))
    if experiment.training.example:
        yield from sentences.reading_notes(experiment.training)
    yield ""
    yield from (with_place(*row) for row in settings_in_full(experiment))
    parts = {*PRINTED_PARTS, *(result.kind for result in trial_results)}
    if with_statistics:
        parts.add("statistics")
    for section in result_sections(analysis, parts):
        items = [item for item in section.items if not isinstance(item, Picture | Subheading)]
        if not (isinstance(items[0], Table) and items[0].title == section.title):
            yield f"\n{section.title}"
        yield from map(_item, items)
    if analysis.projected_method and any(experiment.exploration):
        projection = Projection(analysis, shown, experiment.exploration.turn)
        yield "\n" + with_place(
            _("投影"), sentences.projection_summary(experiment, projection, experiment.exploration.shift)
        )


def verdicts(analysis: Analysis, sample: Sequence[float]) -> Iterator[str]:
    experiment = analysis.experiment
    if experiment.training.example:
        yield from sentences.reading_notes(experiment.training)
    for method, verdict in analysis.classify(sample).items():
        line = sentences.short_verdict(experiment, method, verdict)
        if method == analysis.projected_method:
            line += f"   {rules.substituted(analysis.linear_rules[method], sample, analysis.digits[method])}"
        yield line
