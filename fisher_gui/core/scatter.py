"""Class means and scatter matrices, and their inverses."""

from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import BLOCK_VALUES, EPSILON, Flags, Floats
from fisher_gui.core.problems import ProblemError

# The least eigenvalue of a correlation matrix that still leaves w about six good digits.
SINGULAR = 1e-10


class Scatter(NamedTuple):
    """One class: Nᵢ, Mᵢ (d,) and Sᵢ (d, d), which has no divisor."""

    size: int
    mean: Floats
    matrix: Floats

    def merged(self, other: "Scatter") -> "Scatter":
        """Return the scatter of both groups about their common mean."""
        size = self.size + other.size
        gap = other.mean - self.mean
        between = gap[:, None] * (gap * (self.size * other.size / size))
        return Scatter(size, self.mean + gap * (other.size / size), self.matrix + other.matrix + between)


class Inverse(NamedTuple):
    """The Moore–Penrose inverse of a scatter S, as WᵀW, and the columns that make S singular."""

    whitener: Floats  # W (rank, d)
    constant: list[int]
    tied: list[int]  # linearly, to others

    @property
    def rank(self) -> int:
        return len(self.whitener)

    @property
    def is_singular(self) -> bool:
        return bool(self.constant or self.tied)


class ClassScatters(tuple[Scatter, ...]):
    """A scatter for each class. Fisher and Bayes need nothing else of the samples."""

    @property
    def counts(self) -> list[int]:
        return [scatter.size for scatter in self]

    @property
    def dimension(self) -> int:
        return len(self[0].mean)

    @cached_property
    def means(self) -> Floats:
        """(K, d)."""
        return np.array([scatter.mean for scatter in self])

    @cached_property
    def within(self) -> Scatter:
        """Sw = Σ Sᵢ. Its mean is the middle of the class means."""
        size, mean, matrix = self[0]
        for scatter in self[1:]:
            size, mean, matrix = size + scatter.size, mean + scatter.mean, matrix + scatter.matrix
        return Scatter(size, mean / len(self), matrix)

    @cached_property
    def total(self) -> Scatter:
        """The scatter of all samples about their mean M."""
        return reduce(Scatter.merged, self)

    @cached_property
    def _inverse(self) -> Inverse:
        return pseudo_inverse(self.within)

    @property
    def is_singular(self) -> bool:
        return self._inverse.is_singular

    @cached_property
    def differ_where_none_varies(self) -> bool:
        """Whether the means differ within Sw's null space, as they do with fewer samples than features."""
        return self.is_singular and pseudo_inverse(self.total).rank > self._inverse.rank

    @cached_property
    def within_inverse(self) -> Inverse:
        """Sw⁻¹, or the pseudo-inverse of a singular Sw, unless that drops what separates the classes."""
        if self.within.size <= len(self):
            raise ProblemError("too_few", count=self.within.size, needed=len(self) + 1)
        inverse = self._inverse
        if inverse.is_singular:
            self.refuse_separating_constants()
            gaps = (self.means - self.within.mean).T
            remaining = np.linalg.norm(inverse.whitener @ gaps)
            if gaps.any() and remaining <= 1e-9 * np.linalg.norm(np.abs(inverse.whitener) @ np.abs(gaps)):
                code = "zero_direction" if inverse.tied else "equal_means"
                raise ProblemError(code, columns=inverse.tied)
        return inverse

    def refuse_separating_constants(self) -> None:
        """Raise if a column is constant within each class and differs between them, or if none varies."""
        constant = constant_columns(self.within)
        if separating := sorted(set(constant) - set(constant_columns(self.total))):
            raise ProblemError("separates_alone", columns=separating)
        if len(constant) == self.dimension:
            raise ProblemError("constant", columns=constant)

    def nested_within_whitener(self) -> Floats:
        """Return `nested_whitener` of Sw, with a row of zeros for each constant column but the first."""
        within = self.within
        if not (constant := constant_columns(within)):
            return nested_whitener(within)
        if constant[0] == 0:
            raise ProblemError("constant", columns=constant)
        self.refuse_separating_constants()
        varying = np.delete(np.arange(self.dimension), constant)
        whitening, block = np.zeros_like(within.matrix), np.ix_(varying, varying)
        whitening[block] = nested_whitener(Scatter(within.size, within.mean[varying], within.matrix[block]))
        return whitening

    def require_per_class(self, needed: int, code: str) -> None:
        for label, scatter in enumerate(self):
            if scatter.size < needed:
                raise ProblemError(code, class_index=label, count=scatter.size, needed=needed)


def class_scatter(values: Floats, members: Flags, class_count: int) -> Scatter | None:
    """Return the scatter of the `members` (n,) among `values` (d, n), or None if there are none."""
    total = None
    size = max(BLOCK_VALUES // len(values), 16_384) * class_count // 2
    for start in range(0, len(members), size):
        block = values.take(members[start : start + size].nonzero()[0] + start, axis=1)
        count = block.shape[1]
        if count:
            # Centring before squaring is what survives a large offset.
            mean = np.add.reduce(block, axis=1) / count
            block -= mean[:, None]
            # A matrix product only pays for its set-up with many features.
            matrix = block @ block.T if len(block) > 8 else np.vecdot(block[:, None], block)
            part = Scatter(count, mean, matrix)
            total = total.merged(part) if total else part
    return total


def constant_columns(scatter: Scatter) -> list[int]:
    """Return those that vary by no more than their own rounding."""
    spreads, means = scatter.matrix.diagonal().tolist(), scatter.mean.tolist()
    return [
        column
        for column, (spread, mean) in enumerate(zip(spreads, means, strict=True))
        if spread <= scatter.size * (64 * EPSILON * mean) ** 2 + 1e-100
    ]


def root_diagonal(scatter: Scatter) -> Floats:
    """Return √diag(S), shape (d,). Refuses a constant column."""
    if constant := constant_columns(scatter):
        raise ProblemError("constant", columns=constant)
    return np.sqrt(scatter.matrix.diagonal())


def pseudo_inverse(scatter: Scatter) -> Inverse:
    """Return S⁺, which is S⁻¹ if there is one. The rank is judged on correlations, in any units."""
    constant, root = constant_columns(scatter), np.sqrt(scatter.matrix.diagonal())
    if constant:
        # They are then correlated with nothing, themselves included, and get no weight.
        root[constant] = np.inf
    eigenvalues, eigenvectors = np.linalg.eigh(scatter.matrix / root / root[:, None])
    if eigenvalues[0] >= SINGULAR:
        return Inverse(eigenvectors.T / root / np.sqrt(eigenvalues)[:, None], [], [])
    is_kept = eigenvalues >= SINGULAR
    whitening = eigenvectors.T[is_kept] / root / np.sqrt(eigenvalues[is_kept])[:, None]
    null_space = eigenvectors[:, ~is_kept]
    is_tied = np.linalg.norm(null_space, axis=1) > 1e-4
    is_tied[constant] = False
    if is_tied.any():
        # Moore–Penrose's inverse is the one that is blind to S's null space in the features' own units.
        root[constant] = 1.0
        basis = np.linalg.qr(null_space / root[:, None])[0]
        whitening -= whitening @ basis @ basis.T
        whitening[:, constant] = 0.0
    return Inverse(whitening, constant, is_tied.nonzero()[0].tolist())


def whitener(scatter: Scatter) -> Floats:
    """Return W (d, d) with WᵀW = S⁻¹. Refuses a singular S, and names the columns that make it so."""
    inverse = pseudo_inverse(scatter)
    if inverse.is_singular:
        raise ProblemError(
            "constant" if inverse.constant else "collinear", columns=inverse.constant or inverse.tied
        )
    return inverse.whitener


def nested_whitener(scatter: Scatter) -> Floats:
    """Return a lower triangular W with WᵀW = S⁻¹, so its first k rows whiten the first k features.

    It refuses all that `whitener` does, and a little more.
    """
    root = root_diagonal(scatter)
    try:
        inverse = np.linalg.inv(np.linalg.cholesky(scatter.matrix / root / root[:, None]))
    except np.linalg.LinAlgError:
        raise ProblemError("collinear") from None
    if np.vdot(inverse, inverse) > 1 / SINGULAR:
        raise ProblemError("collinear")
    whitening: Floats = inverse / root
    return whitening
