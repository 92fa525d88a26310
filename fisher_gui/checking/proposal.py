"""What a program's output is taken to be: a block for each step, and the rows that it trained on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fisher_gui.checking import names
from fisher_gui.checking.answer import ERRORS, HELD_OUT, ROWS, Texts, log_odds_of, require_fisher, symbols_for
from fisher_gui.checking.assigning import assign_steps
from fisher_gui.checking.blocks import Block, Output, Variables, blocks_of
from fisher_gui.checking.many_classes import assign_many, could_be
from fisher_gui.checking.own_rows import Group, find_own_rows
from fisher_gui.checking.right_values import RightValues
from fisher_gui.checking.row_mistakes import LEFT_OUT, compare_rows
from fisher_gui.checking.working import size_of
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples
from fisher_gui.core.scatter import ClassScatters
from fisher_gui.model.edits.settings import question_of
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.analysis import Analysis

MAX_COUNTS, MAX_UNREAD = 12, 8


class Proposal(NamedTuple):
    experiment: Experiment
    texts: dict[str, str]
    names: dict[str, str]  # what the program calls each step, as proposed or as the student has since chosen
    unread: list[str]  # the names of blocks that could be a step that is missing
    choices: dict[str, list[Block]]  # for each step, the blocks of its size

    def is_behind(self, experiment: Experiment, texts: Texts) -> bool:
        """Return whether those texts are this output's, at least in part."""
        is_same = question_of(experiment.settings) == question_of(self.experiment.settings)
        return is_same and (bool(self.names_of(texts)) or not self.texts)

    def names_of(self, texts: Texts) -> dict[str, str]:
        """Return the program's name for each step that still has the program's numbers."""
        symbols = (symbol for symbol in self.choices if symbol in self.names)
        return {symbol: self.names[symbol] for symbol in symbols if texts.get(symbol) == self.texts[symbol]}

    def unread_in(self, texts: Texts) -> list[str]:
        used = self.names_of(texts).values()
        return [name for name in self.unread if name not in used]

    def assigned(self, texts: Texts, symbol: str, block: Block | None) -> dict[str, str]:
        """Return the texts with the block moved to that step, and note its name."""
        if block is None:
            return {other: text for other, text in texts.items() if other != symbol}
        self.texts[symbol] = text = _step_text(symbol, block, len(self.experiment.features))
        self.names[symbol] = block.name
        kept = {other: other_text for other, other_text in texts.items() if other_text != text}
        return kept | {symbol: text}


def _fits_step(symbol: str, block: Block, experiment: Experiment) -> bool:
    """Return whether the block has the size of that step."""
    dimension = len(experiment.features)
    if len(experiment.settings.classes) > 2:
        return could_be(symbol, block.size, dimension)
    return block.size == (1 if symbol == ERRORS else size_of(symbol, dimension))


def _step_text(symbol: str, block: Block, dimension: int) -> str:
    written = block.numbers.written(dimension)
    return f"{block.name} = {written}" if symbol == ERRORS and block.name else written


def read_output(analysis: Analysis, output: Output) -> Proposal:
    """Return the steps that a program seems to have given, and its training rows if those are its own."""
    require_fisher(analysis)
    loaded = analysis.training
    variables = {} if isinstance(output, str) else output
    blocks = blocks_of(output, loaded.dimension)
    with np.errstate(all="ignore"):
        rows = find_own_rows(variables, blocks, loaded) if variables else []
    if not rows:
        return _proposal(analysis, blocks, loaded.scatters)
    proposal = _proposal(analysis, blocks, ClassScatters(Group(class_rows).scatter for class_rows in rows))
    proposal.texts[ROWS] = "\n".join(" ".join(map(repr, class_rows.ravel().tolist())) for class_rows in rows)
    difference = compare_rows(rows, loaded)
    if (
        difference.mistake
        and difference.mistake.code == LEFT_OUT
        and _is_kept_apart(loaded, difference.missing[0], variables)
    ):
        proposal.texts[HELD_OUT] = "yes"
    return proposal


def _is_kept_apart(loaded: Samples, sample: int, variables: Variables) -> bool:
    """Return whether a small variable holds the sample, as one does in the last round of leave-one-out."""
    most = (loaded.dimension + 2) * loaded.class_count
    return any(
        value.size <= most and np.isin(loaded.values[:, sample], value).all() for value in variables.values()
    )


def _proposal(analysis: Analysis, blocks: list[Block], scatters: ClassScatters) -> Proposal:
    experiment, dimension = analysis.experiment, scatters.dimension
    counts = []
    with np.errstate(all="ignore"):
        if len(scatters) > 2:
            taken = assign_many(blocks, scatters, experiment.ticked_classes)
        else:
            taken = assign_steps(blocks, scatters, experiment.ticked_classes, log_odds_of(experiment))
            counts = [
                block
                for block in blocks
                if block.size == 1 and block.is_finite and names.is_a_count(block.name)
            ]
    texts = {symbol: _step_text(symbol, block, dimension) for symbol, block in taken.items()}
    called = {symbol: block.name for symbol, block in taken.items()}
    if counts := counts[-MAX_COUNTS:]:
        texts[ERRORS] = "; ".join(_step_text(ERRORS, block, 1) for block in counts)
        called[ERRORS] = counts[-1].name
    symbols = symbols_for(experiment)
    offered = [
        block
        for block in blocks
        if not block.is_part and any(_fits_step(symbol, block, experiment) for symbol in symbols)
    ]
    choices = {
        symbol: [block for block in offered if _fits_step(symbol, block, experiment)] for symbol in symbols
    }
    missing = [symbol for symbol in symbols if symbol not in texts and symbol != ERRORS]
    unread = _unread(offered, [*taken.values(), *counts], missing, experiment, scatters)
    if not (texts or unread):
        raise ProblemError("nothing_to_check", count=dimension)
    return Proposal(experiment, texts, called, unread, choices)


def _unread(
    blocks: Sequence[Block],
    used: Sequence[Block],
    missing: Sequence[str],
    experiment: Experiment,
    scatters: ClassScatters,
) -> list[str]:
    """Return the names of those that could be a missing step, the most important step's first."""
    right, known = RightValues(scatters), {block.name.lstrip("-") for block in used} - {"", "ans"}
    found = []
    for symbol in sorted(
        missing, key=lambda symbol: (symbol not in ("w", "directions"), symbol == "threshold")
    ):
        for block in blocks:
            # Whole numbers are sizes and counters.
            is_measured = block.is_finite and bool((block.values % 1).any())
            is_free = block not in used and block.name not in known and not names.is_a_count(block.name)
            if (
                is_measured
                and is_free
                and _fits_step(symbol, block, experiment)
                and not right.is_inverse(block)
            ):
                found.append(block.name)
    return list(dict.fromkeys(found))[:MAX_UNREAD]
