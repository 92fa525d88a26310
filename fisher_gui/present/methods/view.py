"""What an entry for a classifier holds, and the parts that the entries share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.linear import Linear, Pair
from fisher_gui.core.scatter import ClassScatters
from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.thresholds import MIN_DIGITS
from fisher_gui.present.tables.table import Cell, Heading, Number, Table
from fisher_gui.present.wording import names, rules
from fisher_gui.present.wording.formulas import FORMULAS
from fisher_gui.present.wording.numbers import significant
from fisher_gui.text import text_width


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
    """Return a parameter to show. `formula` is a key of FORMULAS, or else the formula itself."""
    return Parameter(
        symbol, np.atleast_2d(value), meaning, FORMULAS.get(formula, formula), digits, by_feature
    )


class Equation(NamedTuple):
    """A written rule: its left side, and each coefficient with what it multiplies."""

    left: str
    terms: Sequence[tuple[Number, str]]


class Subheading(NamedTuple):
    text: str


class Advice(NamedTuple):
    """What to do in the window. A report leaves it out."""

    text: str


class Formula(NamedTuple):
    lead: str
    formula: str  # in the notation of `formulas`


class Picture(NamedTuple):
    title: str
    view: str
    set_index: int = 0
    focus: str = ""  # the method that it follows, if that is not the one in focus


# The blocks that the panels, the CLI's text and the report are all made of.
Item = Parameter | Equation | Table | Subheading | Advice | Formula | Picture | str


class Solution(NamedTuple):
    """The items that are a method's result. A report derives them in their turn; a panel puts them first."""

    items: Sequence[Item]


Scores = Mapping[str, Floats]  # numbers (n,) that stand beside verdicts, by their heading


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
    items: Callable[[Any, Analysis], Sequence[Item | Solution]] = lambda _classifier, _analysis: ()
    json: Callable[[Any, Analysis], dict[str, Any]] = lambda _classifier, _analysis: {}
    remark: Callable[[Any, Analysis], str] = lambda _classifier, _analysis: ""  # shown beside its errors
    advice: Callable[[Any, Analysis], str] = lambda _classifier, _analysis: ""  # follows the remark
    scores: Callable[[Any, Analysis, Floats], Scores] = lambda *_given: {}  # in place of the usual one
    boundary_title: str = ""  # in a legend, if that is not the title


def class_means(scatters: ClassScatters) -> list[Parameter]:
    return [
        parameter(f"M_{at}", scatter.mean, _("各类的均值向量"), "M") for at, scatter in enumerate(scatters, 1)
    ]


def linear_items(classifier: Linear, analysis: Analysis) -> list[Item]:
    """Return two classes' one rule, or a table of the rule between each two classes."""
    experiment, pairs = analysis.experiment, classifier.pair_rules()
    if len(pairs) > 1:
        return [pairs_table(classifier, analysis)]
    rule, factors = pairs[0, 1], names.factor_names(experiment)
    words = rules.linear_in_words(experiment, rule)
    if len(factors) > rules.MAX_WRITTEN_FEATURES:
        weights = parameter("w", rule.weights, _("权向量"), "G")
        return [weights, parameter("y_0", rule.threshold, _("阈值"), "G"), "G(x) = wᵀx - y₀", words]
    numbers = (
        Number(value, significant(value, analysis.digits_of(classifier)))
        for value in (*rule.weights, -rule.threshold)
    )
    return [Equation("G(x)", list(zip(numbers, [*factors, ""], strict=True))), words]


def pair_title(pair: Pair, analysis: Analysis) -> str:
    classes = names.class_names(analysis.experiment)
    if max(map(text_width, classes)) <= 4:
        return " / ".join(classes[label] for label in pair)
    return " / ".join(str(label + 1) for label in pair)


def pairs_table(classifier: Linear, analysis: Analysis) -> Table:
    """Return w and the threshold in a column for each pair, since many features would not fit across."""
    pairs = classifier.pair_rules()
    headings = [Heading(""), *(Heading(pair_title(pair, analysis)) for pair in pairs)]
    numbers = np.array([[*rule.weights, rule.threshold] for rule in pairs.values()]).T.tolist()
    rows: list[list[Cell]] = [
        [title, *(Number(value, significant(value)) for value in line)]
        for title, line in zip([*names.feature_names(analysis.experiment), _("阈值")], numbers, strict=True)
    ]
    return Table(_("每两类之间的 w 和阈值"), headings, rows)


def functions_table(terms: Sequence[str], functions: Floats, analysis: Analysis) -> Table:
    """Return each class's gᵢ(x) as a column. `functions` (K, terms + 1) ends with the constants."""
    numbers = names.subscripts(range(1, len(functions) + 1))
    headings = [Heading(""), *(Heading(f"g{number}(x)") for number in numbers)]
    rows: list[list[Cell]] = [
        [term, *(Number(value, significant(value)) for value in line)]
        for term, line in zip([*terms, _("常数项")], functions.T.tolist(), strict=True)
    ]
    return Table(_("各类判别函数的系数"), headings, rows)


def function_items(functions: Floats, analysis: Analysis) -> list[Item]:
    """Return the table of the classes' linear functions, and how they decide."""
    table = functions_table(names.feature_names(analysis.experiment), functions, analysis)
    return [table, greatest_wins(analysis)]


def greatest_wins(analysis: Analysis) -> str:
    return _("判为 gᵢ(x) 最大的一类（{classes}）。").format(
        classes=names.numbered_classes(analysis.experiment)
    )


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
