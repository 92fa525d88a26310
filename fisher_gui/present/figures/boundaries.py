"""Where a classifier's verdict changes, within a box of a plane that shows it truly."""

from functools import lru_cache
from typing import TYPE_CHECKING, cast

import numpy as np
from contourpy import contour_generator
from matplotlib.path import Path

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.classifiers.base import Classifier
from fisher_gui.core.classifiers.linear import Linear, LinearRule
from fisher_gui.core.progress import steps
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.plane import Box, Plane

if TYPE_CHECKING:
    from contourpy._contourpy import FillReturn_ChunkCombinedCode

BREAK = np.full((2, 1), np.nan)
PROBES = 600  # along a line, to find which parts of it are boundary


def shown_methods(analysis: Analysis, plane: Plane, slow: bool) -> list[str]:
    classifiers = analysis.classifiers.items()
    return [
        key for key, classifier in classifiers if METHODS[key].slow == slow and plane.shows_truly(classifier)
    ]


def boundaries(analysis: Analysis, plane: Plane, box: Box, slow: bool) -> dict[str, Floats]:
    """Return the boundaries by method: of the slow methods, or else of the others."""
    return {
        key: boundary(analysis.classifiers[key], plane, box)
        for key in steps(shown_methods(analysis, plane, slow))
    }


def boundary(classifier: Classifier, plane: Plane, box: Box) -> Floats:
    """Return the boundary's points (2, n), with NaN between the pieces.

    With one feature the pieces are upright lines.
    """
    pieces = (
        _straight(classifier, plane, box)
        if isinstance(classifier, Linear)
        else _curved(classifier, plane, box)
    )
    return np.hstack([part for piece in pieces for part in (piece, BREAK)][:-1] or [np.empty((2, 0))])


def regions(classifier: Linear, plane: Plane, box: Box, class_count: int) -> list[Floats]:
    """Return the corners (n, 2) of where each class beats every other. A vote by pairs may leave a gap."""
    found = [_corners(box)] * class_count
    for (first, second), rule in classifier.pair_rules().items():
        found[first] = clipped(found[first], _scores(rule, plane, found[first].T))[0]
        found[second] = clipped(found[second], -_scores(rule, plane, found[second].T))[0]
    return found


def _corners(box: Box) -> Floats:
    (left, right), (bottom, top) = box
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top]], dtype=float)


def _samples(plane: Plane, places: Floats) -> Floats:
    return plane.sample_at(places[: len(plane.axes)])


def _scores(rule: LinearRule, plane: Plane, places: Floats) -> Floats:
    return rule.weights @ _samples(plane, places) - rule.threshold


def clipped(corners: Floats, scores: Floats) -> tuple[Floats, Floats]:
    """Return the part of a convex polygon where a linear score is above 0, and the ends of the cut."""
    kept, crossings = [], []
    for at in range(len(corners)):
        before, now = scores[at - 1], scores[at]
        if (before > 0) != (now > 0):
            crossings.append(corners[at - 1] + (corners[at] - corners[at - 1]) * before / (before - now))
            kept.append(crossings[-1])
        if now > 0:
            kept.append(corners[at])
    shape = -1, corners.shape[1]
    return np.reshape(kept, shape), np.reshape(crossings, shape)


def _straight(classifier: Linear, plane: Plane, box: Box) -> list[Floats]:
    corners, rules, pieces = _corners(box), classifier.pair_rules(), []
    for rule in rules.values():
        ends = clipped(corners, _scores(rule, plane, corners.T))[1]
        if len(ends) == 2 and len(rules) == 1:
            pieces.append(ends.T)
        elif len(ends) == 2:
            # A pair's line is boundary only where the verdict differs on its two sides.
            places = np.linspace(ends[0], ends[1], PROBES).T
            spans = np.ptp(box, axis=1)
            along = (ends[1] - ends[0]) / spans
            aside = (np.array([-along[1], along[0]]) * spans * 1e-6)[:, None]
            sides = [classifier.decide(_samples(plane, places + sign * aside)) for sign in (1, -1)]
            changes = np.diff(np.r_[False, sides[0] != sides[1], False]).nonzero()[0]
            pieces += (
                places[:, [max(start - 1, 0), min(end, PROBES - 1)]] for start, end in changes.reshape(-1, 2)
            )
    return pieces


# The boundary and the shading ask in turn, and a slow classifier should answer once.
@lru_cache(maxsize=len(METHODS))
def _on_grid(classifier: Classifier, plane: Plane, box: Box) -> tuple[Floats, Floats, Floats]:
    """Return a grid's x and y, and the discriminants (K, n) at its places."""
    shape = (1000, 2) if len(plane.axes) == 1 else (130, 90)
    x, y = np.meshgrid(np.linspace(*box[0], shape[0]), np.linspace(*box[1], shape[1]))
    return x, y, classifier.discriminants(_samples(plane, np.array([x.ravel(), y.ravel()])))


def curved_regions(classifier: Classifier, plane: Plane, box: Box) -> dict[int, Path]:
    """Return the outline of where each class is decided for."""
    x, y, discriminants = _on_grid(classifier, plane, box)
    decided, outlines = classifier.choose(discriminants), {}
    for label in np.unique(decided).tolist():
        lead = np.abs(discriminants[label] - np.delete(discriminants, label, axis=0).max(axis=0))
        # The sign is the verdict's, so that a tie is shaded as it is decided.
        field = np.where(decided == label, 1, -1) * lead.clip(1e-300, 1e300)
        contours = contour_generator(x, y, field.reshape(x.shape), fill_type="ChunkCombinedCode")
        (corners,), (codes,) = cast("FillReturn_ChunkCombinedCode", contours.filled(0, np.inf))
        if corners is not None:
            outlines[label] = Path(corners, codes)
    return outlines


def _curved(classifier: Classifier, plane: Plane, box: Box) -> list[Floats]:
    """Return each class's contour against the later classes, where no earlier class has won."""
    x, y, discriminants = _on_grid(classifier, plane, box)
    decided, pieces = classifier.choose(discriminants), []
    for label in range(len(discriminants) - 1):
        lead = discriminants[label] - discriminants[label + 1 :].max(axis=0)
        field = np.ma.masked_where(decided < label, lead).reshape(x.shape)
        (lines,) = contour_generator(x, y, field, line_type="ChunkCombinedNan").lines(classifier.rounding)[0]
        if lines is not None:
            pieces.append(np.asarray(lines, dtype=float).T)
    return pieces
