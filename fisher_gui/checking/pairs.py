"""A program that takes two classes at a time, when more are ticked."""

from itertools import combinations

from fisher_gui.checking.blocks import Output
from fisher_gui.checking.check import Check, check
from fisher_gui.checking.proposal import Proposal, read_output
from fisher_gui.checking.working import RIGHT
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import steps
from fisher_gui.model import edits
from fisher_gui.model.results.analysis import Analysis, evaluate

MAX_CLASSES_TRIED = 4


def read_for_its_classes(analysis: Analysis, output: Output) -> tuple[Analysis, Proposal]:
    """Return the proposal and its analysis: of the ticked classes, or of the pair that explains more."""
    keys = analysis.experiment.settings.classes
    if not 2 < len(keys) <= MAX_CLASSES_TRIED:
        return analysis, read_output(analysis, output)
    readings, refusal = [], None
    for classes in steps([keys, *combinations(keys, 2)]):
        tried = analysis
        if classes != keys:
            tried = evaluate(
                edits.change_settings(
                    analysis.experiment, classes=classes, methods=("fisher",), leave_one_out=False, folds=0
                )
            )
        try:
            proposal = read_output(tried, output)
            checked = check(tried, proposal.texts)
        except ProblemError as error:
            refusal = refusal or error
            continue
        if classes == keys and (checked.verdict == RIGHT or checked.cause):
            return tried, proposal
        if classes == keys or _is_about_the_pair(checked):
            readings.append((_merit(checked), tried, proposal))
    if not readings:
        assert refusal
        raise refusal
    return max(readings, key=lambda reading: reading[0])[1:]


def _is_about_the_pair(checked: Check) -> bool:
    """Return whether the pair's Sw or w is right.

    A program of more classes has these two means too, but not their Sw or their w.
    """
    return bool({"Sw", "w"} & set(checked.right_steps))


def _merit(checked: Check) -> tuple[int, int]:
    """Return a key that is greater for more right steps, and then for fewer foreign rows.

    Any pair finds a program's own rows, and the true pair has the fewest that are not its own.
    """
    return len(checked.right_steps), -checked.own_rows.foreign if checked.own_rows else 0
