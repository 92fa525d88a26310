"""How each classifier is shown: one entry for each method of the core."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fisher_gui.core.classifiers import METHODS, OPTIONS
from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.methods import bayes, fisher, others, trained_rules
from fisher_gui.present.methods.view import Item, MethodView
from fisher_gui.present.wording import names
from fisher_gui.present.wording.numbers import exact

VIEWS: dict[str, MethodView] = {
    "fisher": fisher.VIEW,
    "bayes": bayes.VIEW,
    "parzen": others.PARZEN,
    "knn": others.NEAREST_NEIGHBOURS,
    "kl": others.KARHUNEN_LOEVE,
    "nearest-mean": others.NEAREST_MEAN,
    "perceptron": trained_rules.PERCEPTRON,
    "mse": trained_rules.MSE,
    "ho-kashyap": trained_rules.HO_KASHYAP,
    "typed": others.TYPED,
}
OPTION_VIEWS = {key: option for view in VIEWS.values() for key, option in view.options.items()}


def method_name(key: str) -> str:
    return _(VIEWS[key].title)


def option_text(key: str, value: Any) -> str:
    """An option's value, in a form that needs no title beside it. Empty if there is nothing to say."""
    view = OPTION_VIEWS[key]
    if isinstance(value, str):
        return _(view.choices[value])
    if not value and not OPTIONS[key].default:
        return ""
    if isinstance(value, bool):
        return _(view.title)
    numbers = f"[{', '.join(map(exact, value))}]" if isinstance(value, tuple) else exact(value)
    return f"{view.symbol} = {numbers}" if view.symbol else f"{_(view.title)} {numbers}"


class Section(NamedTuple):
    key: str
    title: str
    items: list[Item]


def sections(analysis: Analysis) -> Iterator[Section]:
    """The one listing of the parameters, which the window, the CLI, the report and the export all show."""
    options = analysis.experiment.settings.options
    for key, classifier in analysis.classifiers.items():
        view, method = VIEWS[key], METHODS[key]
        items = [*view.items(classifier, analysis), view.remark(classifier, analysis), _(view.note)]
        chosen = [option_text(option.key, options[option]) for option in method.options if key != "fisher"]
        if method.learns:
            title = names.qualified(method_name(key), _("，").join(filter(None, chosen)))
            yield Section(key, title, [item for item in items if not isinstance(item, str) or item])
