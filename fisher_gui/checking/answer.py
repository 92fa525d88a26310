"""An answer as it is kept: each step as text, and the rows that it was trained on if those are its own."""

from collections.abc import Mapping

import numpy as np

from fisher_gui.checking.many_classes import symbols_of_many
from fisher_gui.checking.printed import Numbers, typed_numbers
from fisher_gui.checking.working import SYMBOLS
from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.typed import RULE
from fisher_gui.core.options import PRIORS
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples
from fisher_gui.model.edits.settings import ANSWERED, VECTOR, question_of
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.analysis import Analysis

ERRORS = "errors"
ROWS = "rows"  # a line for each class
HELD_OUT = "held_out"  # its text is "yes" if a row that they lack was kept back on purpose

Texts = Mapping[str, str]


def symbols_for(experiment: Experiment) -> tuple[str, ...]:
    count = len(experiment.settings.classes)
    return symbols_of_many(count) if count > 2 else (*SYMBOLS, ERRORS)


def require_fisher(analysis: Analysis) -> None:
    if "fisher" not in analysis.classifiers:
        raise ProblemError("nothing_to_check_against")


def log_odds_of(experiment: Experiment) -> float:
    priors = experiment.settings.options[PRIORS]
    if not priors or len(priors) < 2 or min(priors) <= 0:
        return 0.0
    return float(np.log(priors[0] / priors[1]))


def rule_texts(experiment: Experiment) -> dict[str, str]:
    """Return the w and the threshold that are among the settings."""
    rule = experiment.settings.options[RULE]
    if len(rule) < 2:
        return {}
    return {"w": Numbers.of(*rule[:-1]).written(len(rule)), "threshold": Numbers.of(rule[-1]).written(1)}


def kept_texts(experiment: Experiment) -> Texts:
    """Return the answer for these features and classes as it was typed or read, legible or not."""
    texts = experiment.workings.get(question_of(experiment.settings), rule_texts(experiment))
    return {
        symbol: text for symbol, text in texts.items() if symbol.partition(" ")[0] not in (VECTOR, ANSWERED)
    }


def typed_steps(texts: Texts, experiment: Experiment) -> dict[str, Numbers]:
    """Return the steps before the count of errors. Raises if one can't be read."""
    symbols = (symbol for symbol in symbols_for(experiment) if symbol != ERRORS)
    return {symbol: typed_numbers(texts[symbol]) for symbol in symbols if texts.get(symbol, "").strip()}


def own_rows(texts: Texts, loaded: Samples) -> list[Floats]:
    """Return each class's rows (n, d), or nothing if the answer has none that can be used."""
    try:
        rows = [
            np.array(line.split(), float).reshape(-1, loaded.dimension)
            for line in texts.get(ROWS, "").splitlines()
        ]
    except ValueError:
        return []
    are_usable = len(rows) == loaded.class_count and all(
        len(class_rows) and np.isfinite(class_rows).all() for class_rows in rows
    )
    return rows if are_usable else []
