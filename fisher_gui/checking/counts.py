"""The last step: a printed count or rate, against what the student's own rule gives."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fisher_gui.checking.blocks import Block
from fisher_gui.checking.diagnosis import UNSURE, WRONG
from fisher_gui.checking.working import RIGHT
from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.linear import LinearRule
from fisher_gui.core.metrics import Confusion
from fisher_gui.core.samples import Samples

THRESHOLD_UNUSED, ROUNDED_W, DEVIATION, TRAINING_AS_TEST = (
    "threshold_unused",
    "rounded_w_reused",
    "count_deviation",
    "training_as_test",
)
FLIPPED = "comparison_flipped"
_OF_TESTING = re.compile("test|测试|验证")
_OF_TRAINING = re.compile("train|训练")
_OF_ANOTHER_METHOD = re.compile(
    "bayes|knn|svm|pca|perceptron|贝叶斯|近邻|感知|loo|留一|交叉|平均|mean|avg|aver"
)
_OF_ERRORS = re.compile("err|wrong|错|偏差")
_OF_RIGHT_ONES = re.compile("acc|correct|right|正确|准确")


class Judged(NamedTuple):
    """A set that the program may have counted errors on."""

    samples: Samples
    title: str  # for a test set; empty for the training rows


class CountCheck(NamedTuple):
    mark: str
    name: str = ""  # of the block that decided it,
    value: float = 0.0
    judged: Judged | None = None  # the set that it is of,
    confusion: Confusion | None = None  # and what the rule really gives there
    cause: str | None = None


def check_counts(blocks: Sequence[Block], rules: Sequence[LinearRule], sets: Sequence[Judged]) -> CountCheck:
    """Return the finding on the most telling block. `rules` are those that the program may have used."""
    found = [_check(block, blocks, rules, sets) for block in blocks]
    is_any_right = any(finding.mark == RIGHT for finding in found)
    # A program may go on to other features or methods, so one odd number beside a right one proves nothing.
    blamed = [finding for finding in found if finding.cause or (finding.mark == WRONG and not is_any_right)]
    return next(iter(blamed or [finding for finding in found if finding.mark == RIGHT]), CountCheck(UNSURE))


def _check(
    block: Block, blocks: Sequence[Block], rules: Sequence[LinearRule], sets: Sequence[Judged]
) -> CountCheck:
    name, unsure = block.name.lower(), CountCheck(UNSURE)
    is_of_testing, tests = bool(_OF_TESTING.search(name)), [judged for judged in sets if judged.title]
    if _OF_ANOTHER_METHOD.search(name) or (is_of_testing and not tests):
        return unsure

    def finding(
        mark: str, judged: Judged, cause: str | None = None, rule: LinearRule = rules[0]
    ) -> CountCheck:
        return CountCheck(mark, block.name, float(block.values[0]), judged, _confusion(rule, judged), cause)

    meant = tests if is_of_testing else sets
    for judged in meant:
        for rule in rules:
            if _is_among(block, _measures(name, _confusion(rule, judged), by_class=True)):
                return finding(RIGHT, judged, rule=rule)
    # A rate may also be a step's length, or the share of the rows that is trained on.
    if not (_OF_ERRORS.search(name) or _OF_RIGHT_ONES.search(name)):
        return unsure
    causes = {}
    for judged in meant:
        for cause in _causes(block, blocks, rules[0], judged, has_threshold=len(rules) == 1):
            causes[cause] = judged
    if (
        is_of_testing
        and _is_telling(block)
        and _is_among(block, _measures(name, _confusion(rules[0], sets[0])))
    ):
        causes[TRAINING_AS_TEST] = tests[0]
    if len(causes) == 1:
        ((cause, judged),) = causes.items()
        return finding(WRONG, judged, cause)
    if _OF_TRAINING.search(name) and len(rules) == 1 and _is_telling(block):
        return finding(WRONG, sets[0])
    return unsure


def _confusion(rule: LinearRule, judged: Judged) -> Confusion:
    return Confusion.of(judged.samples, rule.decide(judged.samples.values))


def _measures(name: str, confusion: Confusion, by_class: bool = False) -> list[float]:
    """Return the counts, rates and percentages that a block of that name could rightly hold."""
    pairs = [(confusion.errors, confusion.total)]
    if by_class:
        pairs += [
            (confusion.wrong(label), total)
            for label in (0, 1)
            for total in (confusion.actual(label), confusion.total)
        ]
    found: list[float] = []
    for wrong, total in (pair for pair in pairs if pair[1]):
        counts = [wrong, total - wrong]
        if bool(_OF_ERRORS.search(name)) != bool(_OF_RIGHT_ONES.search(name)):
            counts = counts[:1] if _OF_ERRORS.search(name) else counts[1:]
        found += [share for count in counts for share in (count / total, 100 * count / total)]
        if by_class:
            found += counts
    return found


def _is_among(block: Block, values: Sequence[float]) -> bool:
    tolerance = min(float(block.numbers.roundings[0]), float(block.tolerances[0]) * 10) + 1e-9
    return bool(np.abs(np.subtract(values, block.values[0])).min(initial=np.inf) <= tolerance)


def _is_telling(block: Block) -> bool:
    """Return whether it is a rate that not every rule gives on every set. 0 and 1 may be counters too."""
    value, is_a_rate = float(block.values[0]), re.search("率|acc|rate", block.name.lower())
    return bool(value % 1 or (is_a_rate and 1 < value < 100))


def _causes(
    block: Block, blocks: Sequence[Block], rule: LinearRule, judged: Judged, has_threshold: bool
) -> Iterator[str]:
    if not _is_telling(block):
        return
    name = block.name.lower()

    def is_given_by(weights: Floats, threshold: float) -> bool:
        return _is_among(
            block, _measures(name, _confusion(LinearRule(weights, threshold, rule.centre), judged))
        )

    if is_given_by(-rule.weights, -rule.threshold):
        yield FLIPPED
    # Left out, taken twice, or cancelled by its own negative. With no threshold to go by, a rate that is
    # nearly as good as the rule's may be any other method's.
    without = _confusion(LinearRule(rule.weights, 0, rule.centre), judged).errors
    is_far_worse = without > _confusion(rule, judged).errors + len(judged.samples) / 10
    factors = []
    if has_threshold:
        factors = [0, 2, -1]
    elif is_far_worse:
        factors = [0]
    if any(is_given_by(rule.weights, factor * rule.threshold) for factor in factors):
        yield THRESHOLD_UNUSED
    # MATLAB shows four decimals, and that is what gets copied.
    copied = LinearRule(rule.weights.round(4), round(rule.threshold, 4), rule.centre)
    if has_threshold and copied.weights.any() and is_given_by(copied.weights, copied.threshold):
        yield ROUNDED_W
    for used in (rule, copied):
        confusion = _confusion(used, judged)
        deviations = [confusion.count_deviation(label) for label in (0, 1)]
        shown = [[share, 100 * share] for share in deviations if share]
        # One class's alone could be chance.
        has_both = len(shown) == 2 and all(
            any(_is_among(other, values) for other in blocks) for values in shown
        )
        if has_both and any(_is_among(block, values) for values in shown):
            yield DEVIATION
