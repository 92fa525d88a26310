"""Which block is which step of two classes' Fisher. It is a proposal, which the student can change."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from fisher_gui.checking import names
from fisher_gui.checking.blocks import Block
from fisher_gui.checking.diagnosis import AFTER_WRONG, UNSURE, WRONG, Diagnosis, diagnose, in_order
from fisher_gui.checking.printed import Numbers
from fisher_gui.checking.right_values import RightValues
from fisher_gui.checking.working import SYMBOLS, size_of
from fisher_gui.core.scatter import ClassScatters
from fisher_gui.model.classes import SampleClass

MAX_GUESSES = 16
_BEFORE_W = SYMBOLS[:6]


def assign_steps(
    blocks: Sequence[Block], scatters: ClassScatters, classes: Sequence[SampleClass], log_odds: float
) -> dict[str, Block]:
    """Return the blocks by symbol, in the order of features and classes that fits them best."""
    from_0 = names.are_counted_from_0(block.name for block in blocks)
    said = {
        block: None if block.is_part else names.step_named(block.name, classes, from_0) for block in blocks
    }
    orders = product((False, True), repeat=2)
    trials = [_Assignment(blocks, said, in_order(scatters, *order), scatters, log_odds) for order in orders]
    best = max(trials, key=lambda trial: trial.merit)
    best.complete()
    return {symbol: best.taken[symbol] for symbol in SYMBOLS if symbol in best.taken}


class _Assignment:
    """It starts with the blocks that are right, and `complete` adds those that may not be."""

    def __init__(
        self,
        blocks: Sequence[Block],
        said: dict[Block, str | None],
        theirs: ClassScatters,
        scatters: ClassScatters,
        log_odds: float,
    ) -> None:
        self.blocks, self.said, self.scatters, self.log_odds = list(blocks), dict(said), scatters, log_odds
        self.dimension, self.right = scatters.dimension, RightValues(theirs)
        self.taken: dict[str, Block] = {}
        self._add_compound_weights()
        for symbol in (*_BEFORE_W, "w"):
            if fitting := self._right_blocks(symbol):
                self.taken[symbol] = fitting[-1]

    @property
    def merit(self) -> tuple[int, int]:
        whole = [symbol for symbol, block in self.taken.items() if symbol == "w" or not block.is_part]
        named_count = sum(self.said[block] == symbol for symbol, block in self.taken.items())
        return len(self.taken) + len(whole), named_count

    def _add_compound_weights(self) -> None:
        """w may come with its constant after it, or as w1, w2 …"""
        self._constants: dict[Block, Block] = {}
        for block in list(self.blocks):
            is_called_so = self.said[block] == "w" or names.squeezed(block.name) in ("", "ans", "a")
            if block.size == self.dimension + 1 and is_called_so and block.is_finite and not block.is_part:
                weights = block.part(block.name, slice(-1))
                self._constants[weights] = block.part(f"{block.name} w0".strip(), slice(-1, None))
                self.said[weights] = self.said[block]
                self.blocks.insert(0, weights)
        singles = {names.squeezed(block.name): block for block in self.blocks if block.size == 1}
        wanted = [f"w{number}" for number in range(1, self.dimension + 1)]
        if self.dimension > 1 and singles.keys() >= set(wanted):
            numbers = Numbers(tuple(singles[name].numbers.decimals[0] for name in wanted))
            self.blocks.insert(0, joined := Block.of(f"w1…{wanted[-1]}", numbers))
            self.said[joined] = "w"

    def _free(self, symbol: str) -> list[Block]:
        """Return the blocks of its size that are no other step, the likeliest last."""
        used = [block for other, block in self.taken.items() if other != symbol]
        size = size_of(symbol, self.dimension)
        free = [block for block in self.blocks if block.size == size and block not in used]
        return sorted(
            free,
            key=lambda block: (self.said[block] == symbol, not block.is_part, names.is_plain(block.name)),
        )

    def _right_blocks(self, symbol: str) -> list[Block]:
        # With one feature, any number is a right w.
        if symbol == "w" and self.dimension == 1:
            return self._named("w")
        return [block for block in self._free(symbol) if self.right.holds(symbol, block)]

    def _named(self, symbol: str) -> list[Block]:
        return [block for block in self._free(symbol) if self.said[block] == symbol]

    def complete(self) -> None:
        self._doubt_an_unnamed_w()
        self._follow_the_picked_eigenvector()
        self._add_inner_product()
        if "w" in self.taken:
            self._add_steps_beside_a_right_w()
        else:
            self._add_steps_by_name()
            self._add_steps_by_cause()
            self._add_unusable_steps()
        self._add_threshold()

    def _doubt_an_unnamed_w(self) -> None:
        """A right direction in some other variable doesn't make right the one that the program calls w."""
        found = self.taken.get("w")
        if (
            found
            and self.said[found] != "w"
            and any(not names.is_weak(block.name) for block in self._named("w"))
        ):
            del self.taken["w"]

    def _follow_the_picked_eigenvector(self) -> None:
        """The matrix of all the eigenvectors holds the right one, whichever the program then takes out."""
        found = self.taken.get("w")
        if found is None or not found.is_part:
            return
        vectors = [block for block in self.blocks if block.size == self.dimension and block.is_finite]
        others = [block for block in vectors if block.source == found.source and block is not found]
        firsts = {
            block.name: next((part for part in vectors if part.source == block.name), None)
            for block in self.blocks
            if self.said[block] == "w" and self.dimension < block.size < self.dimension**2
        }
        picked = [*filter(None, firsts.values()), *(block for block in vectors if not block.is_part)]
        for block in picked:
            if any(block.equals(vector.values) for vector in (found, *others)):
                self.taken["w"] = block
                return

    def _add_steps_beside_a_right_w(self) -> None:
        """It was made of right means and scatters, so a name alone can't blame those. Sb is not in it."""
        # A known mistake in a scatter can leave w as it is. A mean with such a value is a simulation's.
        for symbol in ("S1", "S2", "Sw", "Sb"):
            if symbol in self.taken:
                continue
            is_name_enough = symbol == "Sb" and self.dimension > 1
            for block in reversed(self._named(symbol)[-MAX_GUESSES:]):
                if is_name_enough or self._follows(symbol, block) or self._fits(symbol, block):
                    self.taken[symbol] = block
                    break

    def _add_steps_by_name(self) -> None:
        for symbol in (*_BEFORE_W, "w"):
            named = [
                block
                for block in self._named(symbol)
                if not self._is_something_else(block) or self._is_one_scatter(block)
            ]
            found = self.taken.get(symbol)
            # mu1_hat is the estimate, beside a simulation's own mu1.
            is_outranked = found is None or (
                self.said[found] != symbol
                and any(
                    names.is_plain(block.name) and not found.name.startswith(block.name) for block in named
                )
            )
            if named and is_outranked:
                explained = [block for block in named[-MAX_GUESSES:] if self._fits(symbol, block)]
                strong = [block for block in named if not names.is_weak(block.name)]
                if explained or strong:
                    self.taken[symbol] = (explained or strong)[-1]
        for known, other in (("M1", "M2"), ("M2", "M1"), ("S1", "S2"), ("S2", "S1")):
            if known in self.taken and other not in self.taken:
                siblings = [
                    block
                    for block in self._free(other)
                    if names.are_siblings(block.name, self.taken[known].name)
                ]
                if len(siblings) == 1 and not self._is_something_else(siblings[0]):
                    self.taken[other] = siblings[0]

    def _is_one_scatter(self, block: Block) -> bool:
        """Return whether it is called just Sw, and repeats a class's scatter that is there by itself."""
        is_a_repeat = any(symbol in self.taken and self.right.holds(symbol, block) for symbol in ("S1", "S2"))
        return names.squeezed(block.name) == "sw" and is_a_repeat and "Sw" not in self.taken

    def _is_something_else(self, block: Block) -> bool:
        total = self.right.classes.total
        is_a_step = any(self.right.holds(symbol, block) for symbol in _BEFORE_W)
        return is_a_step or self.right.is_inverse(block) or block.equals(total.mean)

    def _add_steps_by_cause(self) -> None:
        """A block with no telling name is taken if it has a known mistake's value, or follows from others."""
        for symbol in (*_BEFORE_W, "w"):
            if symbol in self.taken or (symbol == "w" and self.dimension == 1):
                continue
            free = [block for block in self._free(symbol) if block.is_finite and not block.is_part]
            for block in reversed(free[-MAX_GUESSES:]):
                # Programs keep sums and differences on the way to right results.
                is_a_mistake = (
                    block.is_printed and self._fits(symbol, block) and not self._is_a_step_on_the_way(block)
                )
                if self._follows(symbol, block) or is_a_mistake:
                    self.taken[symbol] = block
                    break

    def _is_a_step_on_the_way(self, block: Block) -> bool:
        first, second = self.right.classes
        return block.is_multiple_of(first.mean - second.mean) or self._is_something_else(block)

    def _follows(self, symbol: str, block: Block) -> bool:
        values = {step: taken.values for step, taken in self.taken.items()}
        if symbol == "Sw" and values.keys() >= {"S1", "S2"}:
            slack = block.tolerances + self.taken["S1"].tolerances + self.taken["S2"].tolerances
            return bool((np.abs(block.values - values["S1"] - values["S2"]) <= slack).all())
        if symbol == "w" and values.keys() >= {"M1", "M2", "Sw"} and np.isfinite(values["Sw"]).all():
            inverse = np.linalg.pinv(values["Sw"].reshape(self.dimension, -1))
            return block.is_multiple_of(inverse @ (values["M1"] - values["M2"]))
        return False

    def _add_inner_product(self) -> None:
        """A row times a column makes Sb one number."""
        gap = self.right.classes[0].mean - self.right.classes[1].mean
        for block in self.blocks:
            if self.said[block] == "Sb" and block.equals(float(gap @ gap)):
                self.taken.setdefault("Sb", block)

    def _add_unusable_steps(self) -> None:
        """A step of the wrong size is a mistake. One number called m1, though, is a projected mean."""
        for block in self.blocks:
            symbol = self.said[block]
            if symbol in SYMBOLS[:7] and symbol not in self.taken and names.is_plain(block.name):
                is_sized = block.size == size_of(symbol, self.dimension)
                is_its_own = names.squeezed(block.name) in ("w", "sw") or block.is_printed
                if (
                    is_its_own
                    and not is_sized
                    and not (symbol[0] == "M" and block.size == 1)
                    and not names.is_weak(block.name)
                ):
                    self.taken[symbol] = block

    def _add_threshold(self) -> None:
        """It goes with one w, and a program may hold several of one direction."""
        first = self.taken.get("w")
        rivals = self._right_blocks("w") if first and self.right.holds("w", first) else []
        rivals = [block for block in rivals if not block.is_part] or rivals
        options: list[tuple[tuple[object, ...], Block | None, Block]] = []
        for weights in dict.fromkeys([first, *reversed(rivals[-4:])]):
            if weights and not (weights.size == self.dimension and weights.is_finite):
                return
            for block, is_strong in self._threshold_candidates(weights):
                found = self._diagnosed(
                    {"w": weights, "threshold": block} if weights else {"threshold": block}
                )
                is_right = found.marks["threshold"] not in (WRONG, AFTER_WRONG, UNSURE)
                has_cause = found.first_wrong == "threshold" and found.cause is not None
                if is_right or is_strong or (has_cause and self.said.get(block, "threshold") == "threshold"):
                    middle = float(weights.values @ self.right.classes.within.mean) if weights else 0.0
                    merit = is_right, is_strong, has_cause, bool(middle * block.values[0] > 0)
                    options.append((merit, weights, block))
        if options:
            _merit, weights, self.taken["threshold"] = max(options, key=lambda option: option[0])
            if weights:
                self.taken["w"] = weights

    def _threshold_candidates(self, weights: Block | None) -> list[tuple[Block, bool]]:
        """Return each number that may be it, either way round, and whether its name is enough."""
        named = self._named("threshold")[::-1][:MAX_GUESSES]
        if weights in self._constants:
            named = [self._constants[weights]]
        found = []
        for block in named:
            is_strong = self._is_meant_as_threshold(block, weights)
            found.append((block, is_strong))
            if names.may_be_negated(block.name) and block.is_finite:
                found.append((block.negated(), is_strong))
        if weights is None:
            return found
        for block in self._free("threshold")[::-1]:
            if self.said[block] != "threshold" and block.is_finite and not names.is_a_count(block.name):
                found += [
                    (signed, False)
                    for signed in (block, block.negated())
                    if self._is_plausible(signed, weights)
                ]
        return found[: 3 * MAX_GUESSES]

    def _is_plausible(self, threshold: Block, weights: Block) -> bool:
        """Return whether it lies between the projected means, as a right one does."""
        ends = self.right.classes.means @ weights.values
        return bool(ends.min() < threshold.values[0] < ends.max())

    def _is_meant_as_threshold(self, block: Block, weights: Block | None) -> bool:
        """Return whether its name is reason enough to blame it."""
        signs = [block, block.negated()] if names.may_be_negated(block.name) and block.is_finite else [block]
        is_plausible = weights is not None and any(self._is_plausible(signed, weights) for signed in signs)
        # No formula gives one that was searched for.
        is_best = names.is_called_best(block.name)
        if (is_best and is_plausible) or (block.is_swept and not is_best):
            return False
        if block.is_printed or names.says_threshold(block.name):
            return not names.is_weak(block.name)
        # Among all a program's variables, an intercept, or a y0 beside an x0, is of a line that it plots.
        is_a_point = any(other.name == "x0" and other.size == 1 for other in self.blocks)
        return names.squeezed(block.name) in ("y0", "w0") and not (is_plausible or is_a_point)

    def _diagnosed(self, steps: dict[str, Block]) -> Diagnosis:
        usable = {symbol: block.numbers for symbol, block in steps.items() if block.is_finite}
        found = diagnose(usable, self.scatters, self.log_odds)
        found.marks = dict.fromkeys(steps, WRONG) | found.marks
        return found

    def _fits(self, symbol: str, block: Block) -> bool:
        """Return whether it is right by some definition, or has the value of a known mistake."""
        context = {step: taken for step, taken in self.taken.items() if step in SYMBOLS[:4]}
        found = self._diagnosed({**context, symbol: block})
        if not block.is_finite or (found.swapped_classes and not context):
            return False
        return not found.first_wrong or (found.cause is not None and found.marks[symbol] == WRONG)
