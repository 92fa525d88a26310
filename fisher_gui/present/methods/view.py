"""What an entry for a classifier holds, and the parts that the entries share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.linear import Linear
from fisher_gui.core.scatter import ClassScatters
from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.thresholds import MIN_DIGITS
from fisher_gui.present.tables.table import Cell, Heading, Number, Table
from fisher_gui.present.wording import names, rules
from fisher_gui.present.wording.formulas import FORMULAS
from fisher_gui.present.wording.numbers import significant


class Parameter(NamedTuple):
    symbol: str  # in the notation of `formulas`
    value: Floats  # always two-dimensional; a vector is one row
    meaning: str
    formula: str
    digits: int = MIN_DIGITS  # 0 for a count
    by_feature: bool = True  # a vector of it has an entry for each feature

    def text(self, value: float) -> str:
        return significant(value, self.digits) if self.digits else f"{value:.0f}"


def parameter(
    symbol: str,
    value: Floats | float,
    meaning: str,
    formula: str,
    digits: int = MIN_DIGITS,
    by_feature: bool = True,
) -> Parameter:
    """`formula` is a key of FORMULAS, or else the formula itself."""
    return Parameter(
        symbol, np.atleast_2d(value), meaning, FORMULAS.get(formula, formula), digits, by_feature
    )


class Equation(NamedTuple):
    """A written rule: its left side, and each coefficient with what it multiplies."""

    left: str
    terms: Sequence[tuple[Number, str]]


class Subheading(NamedTuple):
    text: str


# What is said of a trained classifier, in order. The window, the CLI and the report each show all of these.
Item = Parameter | Equation | Table | Subheading | str


class OptionView(NamedTuple):
    title: str
    tip: str = ""
    choices: Mapping[str, str] = {}  # each choice's title
    symbol: str = ""  # as in "k = 5"


@dataclass(frozen=True)
class MethodView:
    """The texts are translated where they are shown. The functions get the trained classifier."""

    title: str
    colour: str
    dashes: tuple[float, ...]  # of its boundary, so that it shows in grey too
    note: str = ""  # what it does, in a sentence or two
    options: Mapping[str, OptionView] = field(default_factory=dict)
    items: Callable[[Any, Analysis], Sequence[Item]] = lambda _classifier, _analysis: ()
    json: Callable[[Any, Analysis], dict[str, Any]] = lambda _classifier, _analysis: {}
    remark: Callable[[Any, Analysis], str] = lambda _classifier, _analysis: ""  # shown beside its errors
    boundary_title: str = ""  # in a legend, if that is not the title


def class_means(scatters: ClassScatters) -> list[Parameter]:
    return [parameter(f"M_{at}", own.mean, _("各类的均值向量"), "M") for at, own in enumerate(scatters, 1)]


def linear_items(classifier: Linear, analysis: Analysis) -> list[Item]:
    """Two classes' one rule, or a table of the rule between each two classes."""
    experiment, pairs = analysis.experiment, classifier.pair_rules()
    if len(pairs) > 1:
        return [pairs_table(classifier, analysis)]
    rule, factors = pairs[0, 1], names.feature_names(experiment)
    words = rules.linear_in_words(experiment, rule)
    if len(factors) > rules.MAX_WRITTEN_FEATURES:
        weights = parameter("w", rule.weights, _("权向量"), "G")
        return [weights, parameter("y_0", rule.threshold, _("阈值"), "G"), "G(x) = wᵀx - y₀", words]
    numbers = (
        Number(value, significant(value, analysis.digits)) for value in (*rule.weights, -rule.threshold)
    )
    return [Equation("G(x)", list(zip(numbers, [*factors, ""], strict=True))), words]


def pairs_table(classifier: Linear, analysis: Analysis) -> Table:
    """A column for each pair, since there may be many more features than fit across."""
    pairs = classifier.pair_rules()
    headings = [Heading(""), *(Heading(f"{first + 1} / {second + 1}") for first, second in pairs)]
    numbers = np.array([[*rule.weights, rule.threshold] for rule in pairs.values()]).T.tolist()
    rows: list[list[Cell]] = [
        [title, *(Number(value, significant(value)) for value in line)]
        for title, line in zip([*names.feature_names(analysis.experiment), _("阈值")], numbers, strict=True)
    ]
    return Table(_("每两类之间的 w 和阈值"), headings, rows)


def linear_json(classifier: Linear, analysis: Analysis) -> dict[str, Any]:
    names_of = analysis.experiment.class_names
    pairs = [
        {
            "classes": [names_of[label] for label in pair],
            "w": rule.weights.tolist(),
            "threshold": rule.threshold,
        }
        for pair, rule in classifier.pair_rules().items()
    ]
    return {"pairs": pairs} if len(pairs) > 1 else {key: pairs[0][key] for key in ("w", "threshold")}
