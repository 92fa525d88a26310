"""How each classifier is shown: one entry for each method of the core."""

from typing import Any, NamedTuple

from fisher_gui.core.classifiers import METHODS, OPTIONS
from fisher_gui.core.classifiers.fisher import SCHEME
from fisher_gui.core.classifiers.perceptron import MODE, START
from fisher_gui.core.options import Option
from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.settings import Settings
from fisher_gui.present.methods import bayes, fisher, karhunen_loeve, others, trained_rules
from fisher_gui.present.methods.view import Item, MethodView, Parameter, Solution, Subheading
from fisher_gui.present.wording import names
from fisher_gui.present.wording.numbers import exact

VIEWS: dict[str, MethodView] = {
    "fisher": fisher.VIEW,
    "bayes": bayes.VIEW,
    "parzen": others.PARZEN,
    "knn": others.NEAREST_NEIGHBOURS,
    "kl": karhunen_loeve.VIEW,
    "nearest-mean": others.NEAREST_MEAN,
    "mahalanobis": bayes.MAHALANOBIS,
    "perceptron": trained_rules.PERCEPTRON,
    "mse": trained_rules.MSE,
    "ho-kashyap": trained_rules.HO_KASHYAP,
    "typed": others.TYPED,
}
OPTION_VIEWS = {key: option for view in VIEWS.values() for key, option in view.options.items()}


def method_name(key: str) -> str:
    return _(VIEWS[key].title)


def option_text(key: str, value: Any) -> str:
    """Return an option's value as text that needs no title beside it, or "" if there is nothing to say."""
    view = OPTION_VIEWS[key]
    if isinstance(value, str):
        return _(view.choices[value])
    if key == START.key and not value:
        return f"{view.symbol} = 0"
    if not value and not OPTIONS[key].default:
        return ""
    if isinstance(value, bool):
        return _(view.title)
    numbers = f"[{', '.join(map(exact, value))}]" if isinstance(value, tuple) else exact(value)
    return f"{view.symbol} = {numbers}" if view.symbol else f"{_(view.title)} {numbers}"


def options_in_use(settings: Settings, key: str) -> list[Option[Any]]:
    """Return those of a method's options that bear on it under these settings."""
    idle: list[Option[Any]] = []
    if len(settings.classes) <= 2:
        idle.append(SCHEME)
    if settings.options[MODE] == "machine":
        idle.append(START)
    return [option for option in METHODS[key].followed_options if option not in idle]


class Section(NamedTuple):
    key: str
    title: str
    items: list[Item]


def method_section(analysis: Analysis, key: str, solution_first: bool) -> Section:
    """Return a classifier's parameters: as they are derived, or with the solution before the working."""
    view, classifier = VIEWS[key], analysis.classifiers[key]
    solution: list[Item] = []
    working: list[Item] = []
    for item in view.items(classifier, analysis):
        if isinstance(item, Solution):
            (solution if solution_first else working).extend(item.items)
        else:
            working.append(item)
    if solution and working and isinstance(working[0], Parameter):
        solution.append(Subheading(_("中间结果")))
        if working[0].symbol.endswith("_1"):
            solution.append(names.numbered_classes(analysis.experiment))
    options = analysis.experiment.settings.options
    chosen = [
        option_text(option.key, options[option])
        for option in options_in_use(analysis.experiment.settings, key)
    ]
    details = "" if key in ("fisher", "typed") else _("，").join(filter(None, chosen))
    return Section(key, names.qualified(method_name(key), details), [*solution, *working])
