"""The steps of Fisher for more than two classes: the means, Sw, Sb, the eigenvalues and the directions."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from fisher_gui.checking import names
from fisher_gui.checking.blocks import Block
from fisher_gui.checking.diagnosis import AFTER_WRONG, WRONG
from fisher_gui.checking.right_values import RightValues
from fisher_gui.checking.working import OTHER_DEFINITION, RIGHT
from fisher_gui.core.arrays import Floats
from fisher_gui.core.scatter import ClassScatters, pseudo_inverse
from fisher_gui.model.classes import SampleClass

EIGENVALUES, DIRECTIONS = "eigenvalues", "directions"
# Other definitions, and mistakes.
MULTIPLE, OTHER_WEIGHTS, BY_PAIRS, SINGULAR_VECTORS = (
    "multiple",
    "other_weights",
    "by_pairs",
    "singular_vectors",
)
ROWS_FOR_COLUMNS, NOT_SYMMETRIC, WRONG_PRODUCT, NOT_LEADING = (
    "eigenvector_rows",
    "eigh_not_symmetric",
    "wrong_product",
    "not_leading",
)
NOT_EIGENVECTORS, STANDARDISED = "not_eigenvectors", "standardised"


def symbols_of_many(class_count: int) -> tuple[str, ...]:
    return *(f"M{number}" for number in range(1, class_count + 1)), "Sw", "Sb", EIGENVALUES, DIRECTIONS


def could_be(symbol: str, size: int, dimension: int) -> bool:
    """Return whether a block of that size could be the step."""
    if symbol == EIGENVALUES:
        return size <= dimension or size == dimension**2
    if symbol == DIRECTIONS:
        return size % dimension == 0 and size <= dimension**2
    return size == (dimension if symbol[0] == "M" else dimension**2)


class ManyDiagnosis(NamedTuple):
    marks: dict[str, str]
    first_wrong: str | None
    cause: str | None
    definitions: list[str]  # the codes of the other definitions that it uses


class _Reference(RightValues):
    @property
    def rank(self) -> int:
        return min(len(self.classes) - 1, pseudo_inverse(self.classes.within).rank)

    @cached_property
    def products(self) -> list[Floats]:
        """Sw⁻¹Sb by each definition, the textbook's first."""
        found: dict[bytes, Floats] = {}
        for inverse, between in product(self.inverses, self.between):
            matrix = inverse @ between
            found.setdefault((matrix / (np.abs(matrix).max() or 1)).round(9).tobytes(), matrix)
        return list(found.values())

    @cached_property
    def solutions(self) -> list[tuple[Floats, Floats]]:
        """Each product's eigenvalues from the largest, and its eigenvectors as rows."""
        return [_sorted(*np.linalg.eig(matrix)) for matrix in self.products]

    @cached_property
    def pairs(self) -> list[RightValues]:
        """Each two classes, and each class against all the others."""
        classes = self.classes
        rests = [ClassScatters(classes[:at] + classes[at + 1 :]).total for at in range(len(classes))]
        pairs = [*combinations(classes, 2), *zip(classes, rests, strict=True)]
        return [RightValues(ClassScatters(pair)) for pair in pairs]

    def definition(self, symbol: str, block: Block) -> str | None:
        """Return "" if the block is the textbook's value, the code of another right way, or None."""
        if not (block.is_finite and could_be(symbol, block.size, self.classes.dimension)):
            return None
        if symbol == EIGENVALUES:
            return self._eigenvalues(block)
        if symbol == DIRECTIONS:
            return self._directions(block)
        if symbol[0] == "M":
            return "" if self.holds(symbol, block) else None
        textbook = (self.within if symbol == "Sw" else self.between)[0]
        if block.is_multiple_of(textbook):
            return "" if block.equals(textbook) else MULTIPLE
        if self.holds(symbol, block):
            return OTHER_WEIGHTS
        return BY_PAIRS if any(pair.holds(symbol, block) for pair in self.pairs) else None

    def _eigenvalues(self, block: Block) -> str | None:
        dimension = self.classes.dimension
        places = np.arange(0, block.size, dimension + 1 if block.size > dimension else 1)
        places = places[np.argsort(-block.values[places])]
        count = min(len(places), self.rank)
        leading = Block("", block.values[places[:count]])
        leading.tolerances = block.tolerances[places[:count]]
        others = np.delete(block.values, places[:count])
        if (np.abs(others) > 1e-4 * abs(leading.values[0])).any():
            return None
        for at, (values, _vectors) in enumerate(self.solutions):
            if leading.is_multiple_of(values[:count]) and leading.values[0] > 0:
                if at:
                    return OTHER_WEIGHTS
                return "" if leading.equals(values[:count]) else MULTIPLE
        return None

    def _directions(self, block: Block) -> str | None:
        for at, (_values, vectors) in enumerate(self.solutions):
            if self._holds_leading(block, vectors):
                return OTHER_WEIGHTS if at else ""
        if self._holds_leading(block, self.solutions[0][1] * np.sqrt(self.classes.total.matrix.diagonal())):
            return STANDARDISED
        if any(self._holds_leading(block, np.linalg.svd(matrix)[0].T) for matrix in self.products):
            return SINGULAR_VECTORS
        for given in self._vectors_in(block):
            if all(any(pair.holds("w", vector) for pair in self.pairs) for vector in given):
                return BY_PAIRS
        return None

    def _vectors_in(self, block: Block) -> Iterator[list[Block]]:
        """Yield its rows, and then its columns."""
        dimension = self.classes.dimension
        count = block.size // dimension
        yield [block.part("", slice(at * dimension, (at + 1) * dimension)) for at in range(count)]
        yield [block.part("", slice(at, None, count)) for at in range(count)]

    def _holds_leading(self, block: Block, vectors: Floats) -> bool:
        return any(
            all(
                any(candidate.is_multiple_of(vector) for candidate in given)
                for vector in vectors[: min(len(given), self.rank)]
            )
            for given in self._vectors_in(block)
        )

    def picked_from(self, whole: Block, blocks: Sequence[Block]) -> list[Block]:
        """Return the blocks that hold as many of that matrix's vectors as there are directions."""
        dimension = self.classes.dimension
        if whole.size != dimension**2 or self.rank == dimension:
            return []
        vectors = [vector for way in self._vectors_in(whole) for vector in way]
        return [
            block
            for block in blocks
            if block.size == self.rank * dimension
            and any(
                all(any(candidate.equals(vector.values) for vector in vectors) for candidate in way)
                for way in self._vectors_in(block)
            )
        ]

    def mistakes(self, block: Block) -> Iterator[str]:
        """Yield the known ways to these wrong directions."""
        within, between, vectors = self.within[0], self.between[0], self.solutions[0][1]
        inverse = self.inverses[0]
        if self._holds_leading(block, _sorted(*np.linalg.eigh(self.products[0]))[1]):
            yield NOT_SYMMETRIC
        for matrix in (between @ inverse, inverse * between, within @ between, between @ within):
            with suppress(np.linalg.LinAlgError):
                if self._holds_leading(block, _sorted(*np.linalg.eig(matrix))[1]):
                    yield WRONG_PRODUCT
        columns = (*self.products[0].T, *self.products[0])
        if any(
            all(any(map(vector.is_multiple_of, columns)) for vector in given)
            for given in self._vectors_in(block)
        ):
            yield NOT_EIGENVECTORS
        # Row j of the matrix of eigenvectors begins with entry j of each leading one.
        starts = np.abs(vectors[: self.rank]).T
        gaps = self.classes.means - self.classes.total.mean
        for given in self._vectors_in(block):
            rows = [Block("", np.abs(vector.values[: self.rank])) for vector in given]
            if all(any(np.allclose(row.values, start, atol=1e-3) for start in starts) for row in rows):
                yield ROWS_FOR_COLUMNS
            spreads = [
                np.abs(gaps @ vector.values).max() / (np.abs(gaps) @ np.abs(vector.values)).max()
                for vector in given
                if vector.values.any()
            ]
            if len(given) <= self.rank and min(spreads, default=1) < 1e-3:
                yield NOT_LEADING


def _sorted(values: Floats, columns: Floats) -> tuple[Floats, Floats]:
    order = np.argsort(-values.real)
    return values.real[order], columns.real.T[order]


def assign_many(
    blocks: Sequence[Block], scatters: ClassScatters, classes: Sequence[SampleClass]
) -> dict[str, Block]:
    """Return the blocks by symbol: one with a right value, or else the last with the step's name."""
    reference, from_0 = _Reference(scatters), names.are_counted_from_0(block.name for block in blocks)
    said = {
        block: None if block.is_part else names.step_named(block.name, classes, from_0) for block in blocks
    }
    taken: dict[str, Block] = {}
    wrong: dict[str, Block] = {}
    for symbol in symbols_of_many(len(scatters)):
        free = [
            block
            for block in blocks
            if could_be(symbol, block.size, scatters.dimension) and block not in taken.values()
        ]
        named = [block for block in free if said[block] == ("w" if symbol == DIRECTIONS else symbol)]
        strong = [block for block in named if not names.is_weak(block.name)]
        # The whole matrix of eigenvectors is right even if the wrong ones are then picked out of it.
        if symbol == DIRECTIONS and strong:
            rivals = named
        else:
            rivals = [block for block in free if not block.is_part or symbol[0] == "M"] + named
        definitions = {block: reference.definition(symbol, block) for block in rivals}
        if right := [block for block in rivals if definitions[block] is not None]:
            taken[symbol] = [*right, *(block for block in right if definitions[block] == "")][-1]
        elif strong:
            wrong[symbol] = strong[-1]
    if (whole := taken.get(DIRECTIONS)) and (picked := reference.picked_from(whole, blocks)):
        right = [block for block in picked if reference.definition(DIRECTIONS, block) is not None]
        taken[DIRECTIONS] = (right or picked)[-1]
    # Right directions were made of right steps, so a name alone can't blame those.
    if DIRECTIONS not in taken:
        taken |= {symbol: block for symbol, block in wrong.items() if block not in taken.values()}
    return {symbol: taken[symbol] for symbol in symbols_of_many(len(scatters)) if symbol in taken}


def diagnose_many(steps: Mapping[str, Block], scatters: ClassScatters) -> ManyDiagnosis:
    reference, marks, definitions = _Reference(scatters), dict[str, str](), []
    found = {symbol: reference.definition(symbol, block) for symbol, block in steps.items()}
    for symbol, definition in found.items():
        # Two classes' scatter is right only for those two classes' direction.
        if definition == BY_PAIRS and found.get(DIRECTIONS, BY_PAIRS) != BY_PAIRS:
            definition = None
        if definition is None:
            marks[symbol] = AFTER_WRONG if WRONG in marks.values() else WRONG
        else:
            marks[symbol] = RIGHT if definition in ("", MULTIPLE) else OTHER_DEFINITION
            definitions.append(definition)
    first_wrong = next((symbol for symbol, mark in marks.items() if mark == WRONG), None)
    mistakes: set[str] = set()
    if (
        first_wrong in (EIGENVALUES, DIRECTIONS)
        and marks.get(DIRECTIONS) in (WRONG, AFTER_WRONG)
        and steps[DIRECTIONS].is_finite
        and could_be(DIRECTIONS, steps[DIRECTIONS].size, scatters.dimension)
    ):
        mistakes = set(reference.mistakes(steps[DIRECTIONS]))
    return ManyDiagnosis(
        marks,
        first_wrong,
        mistakes.pop() if len(mistakes) == 1 else None,
        list(dict.fromkeys(filter(None, definitions))),
    )
