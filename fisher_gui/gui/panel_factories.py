"""The panel behind each tab. A module is imported only when its panel is built, to keep the launch short."""

from collections.abc import Callable

from fisher_gui.gui.controller import Controller
from fisher_gui.gui.panel import Panel


def _decision(controller: Controller) -> Panel:
    from fisher_gui.gui.panels.decision import DecisionPanel

    return DecisionPanel(controller)


def _projection(controller: Controller) -> Panel:
    from fisher_gui.gui.panels.projection import ProjectionPanel

    return ProjectionPanel(controller)


def _roc(controller: Controller) -> Panel:
    from fisher_gui.gui.panels.roc import RocPanel

    return RocPanel(controller)


def _trials(controller: Controller) -> Panel:
    from fisher_gui.gui.panels.trials import TrialsPanel

    return TrialsPanel(controller)


def _results(controller: Controller) -> Panel:
    from fisher_gui.gui.panels.results import ResultsPanel

    return ResultsPanel(controller)


def _samples(controller: Controller) -> Panel:
    from fisher_gui.gui.panels.samples import SamplesPanel

    return SamplesPanel(controller)


def _unknown(controller: Controller) -> Panel:
    from fisher_gui.gui.panels.unknown import UnknownPanel

    return UnknownPanel(controller)


def _comparison(controller: Controller) -> Panel:
    from fisher_gui.gui.panels.comparison import ComparisonPanel

    return ComparisonPanel(controller)


def _updates(controller: Controller) -> Panel:
    from fisher_gui.gui.panels.updates import UpdatesPanel

    return UpdatesPanel(controller)


def _parameters(controller: Controller) -> Panel:
    from fisher_gui.gui.panels.parameters import ParametersPanel

    return ParametersPanel(controller)


def _answer(controller: Controller) -> Panel:
    from fisher_gui.gui.panels.answer import AnswerPanel

    return AnswerPanel(controller)


PANEL_FACTORIES: dict[str, Callable[[Controller], Panel]] = {
    "decision": _decision,
    "projection": _projection,
    "roc": _roc,
    "trials": _trials,
    "results": _results,
    "samples": _samples,
    "unknown": _unknown,
    "comparison": _comparison,
    "updates": _updates,
    "parameters": _parameters,
    "answer": _answer,
}
