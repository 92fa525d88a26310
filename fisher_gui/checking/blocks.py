"""A program's named numbers, whether it printed them or saved its variables."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

from fisher_gui.checking.matching import scale_between
from fisher_gui.checking.names import says_threshold
from fisher_gui.checking.printed import PROGRAM_ERROR, Numbers, blocks_in
from fisher_gui.core.arrays import Floats
from fisher_gui.core.samples import MAX_CLASSES

Variables = Mapping[str, Floats]
Output = str | Variables
SHORTEST_SWEEP = 10


class Block:
    def __init__(
        self, name: str, values: Floats, printed: Numbers | None = None, source: str | None = None
    ) -> None:
        self.name = name
        self.values = np.ravel(values)  # row by row
        self.size = self.values.size
        self.source = source  # the name of the block that it is a row or a layer of
        self.is_swept = False  # one number of a long vector, as a search over values leaves behind
        self._printed = printed

    @classmethod
    def of(cls, name: str, numbers: Numbers) -> "Block":
        return cls(name, numbers.values, numbers)

    @property
    def is_part(self) -> bool:
        """Only its value can recommend such a block, since its name is another's."""
        return self.source is not None

    @property
    def is_printed(self) -> bool:
        return self._printed is not None

    @cached_property
    def numbers(self) -> Numbers:
        """A variable's are cut to twelve digits, which drops the noise of its arithmetic."""
        return self._printed or Numbers.of(*(float(f"{value:.12g}") for value in self.values.tolist()))

    @cached_property
    def is_finite(self) -> bool:
        return bool(np.isfinite(self.values).all())

    @cached_property
    def tolerances(self) -> Floats:
        if self._printed:
            return self._printed.tolerances()
        sizes: Floats = np.abs(self.values)
        return PROGRAM_ERROR * sizes + 1e-9 * float(sizes.max())

    def equals(self, exact: Floats | float) -> bool:
        if self.size != np.size(exact) or not self.is_finite:
            return False
        return bool((np.abs(self.values - np.ravel(exact)) <= self.tolerances).all())

    def is_multiple_of(self, exact: Floats) -> bool:
        """Return whether it is, by any factor. Of one number that says nothing, so it must be equal."""
        if self.size == 1 or self.size != exact.size or not self.is_finite:
            return self.equals(exact)
        return scale_between(self.values, self.tolerances, exact.ravel()) is not None

    def part(self, name: str, places: slice) -> "Block":
        printed = Numbers(self._printed.decimals[places]) if self._printed else None
        return Block(name, self.values[places], printed)

    def negated(self) -> "Block":
        printed = Numbers(tuple(-number for number in self._printed.decimals)) if self._printed else None
        return Block(f"-{self.name}", -self.values, printed)


def blocks_of(output: Output, dimension: int) -> list[Block]:
    if isinstance(output, str):
        return _printed_blocks(output, dimension)
    return _variable_blocks(output, dimension)


def _printed_blocks(text: str, dimension: int) -> list[Block]:
    blocks = []
    for name, numbers in blocks_in(text):
        blocks.append(block := Block.of(name, numbers))
        # It may be a row for each class.
        count, remainder = divmod(block.size, dimension)
        if remainder or not 2 <= count <= MAX_CLASSES:
            continue
        for row in range(count):
            blocks.append(block.part(f"{name}({row + 1},:)", slice(row * dimension, (row + 1) * dimension)))
            blocks[-1].source = name
    return blocks


def _variable_blocks(variables: Variables, dimension: int) -> list[Block]:
    """Return the variables that are small enough to be a step, and then the parts of stacked ones."""
    largest = (dimension + 1) * max(dimension + 1, MAX_CLASSES)
    blocks = [Block(name, value) for name, value in variables.items() if 0 < value.size <= largest]
    runs = [value for value in variables.values() if value.ndim == 1 and len(value) >= SHORTEST_SWEEP]
    for block in blocks:
        if block.size == 1 and says_threshold(block.name):
            block.is_swept = any(block.values[0] in run for run in runs)
    for name, value in variables.items():
        blocks += (Block(title, part, source=name) for title, part in _parts(name, value, dimension))
    return blocks


def _parts(name: str, value: Floats, dimension: int) -> Iterator[tuple[str, Floats]]:
    if value.ndim not in (2, 3):
        return
    for axis in (0, value.ndim - 1):
        count = value.shape[axis]
        if count <= max(MAX_CLASSES, dimension) and value.size in (count * dimension, count * dimension**2):
            for index in range(count):
                places = ",".join(str(index + 1) if at == axis else ":" for at in range(value.ndim))
                yield f"{name}({places})", np.moveaxis(value, axis, 0)[index]
