"""Which side of its point a label goes, so that it covers no sample and no other label."""

from collections.abc import Sequence

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.model.results.plane import Box
from fisher_gui.text import text_width

Corner = tuple[int, int]  # 1 or -1: to the right or the left, and above or below
CORNERS: tuple[Corner, ...] = ((1, 1), (1, -1), (-1, 1), (-1, -1))

# In points. The pane is a small one, since a label that is free there is free in a larger one.
PANE_SIZE = np.array([260.0, 220.0])
LABEL_GAP, LETTER_WIDTH, LABEL_HEIGHT, MARKER_RADIUS = 4, 4.5, 10, 3


def free_corners(places: Floats, titles: Sequence[str], others: Floats, box: Box) -> list[Corner]:
    """Return, for each of the `places` (2, n), the corner at which its title covers the fewest things."""
    low, spans = np.array(box)[:, 0], np.ptp(box, axis=1)
    anchors, samples = ((points.T - low) / spans * PANE_SIZE for points in (places, others))
    centres = np.vstack([anchors, samples])
    half_sizes = np.full_like(centres, MARKER_RADIUS)
    chosen = []
    for anchor, title in zip(anchors, titles, strict=True):
        half_size = np.array([LETTER_WIDTH * text_width(title), LABEL_HEIGHT]) / 2
        candidates = anchor + np.array(CORNERS) * (LABEL_GAP + half_size)
        overlaps = (np.abs(candidates[:, None] - centres) < half_size + half_sizes).all(axis=2).sum(axis=1)
        is_outside = ((candidates < half_size) | (candidates > PANE_SIZE - half_size)).any(axis=1)
        best = int(np.argmin(overlaps + is_outside))
        chosen.append(CORNERS[best])
        centres, half_sizes = np.vstack([centres, candidates[best]]), np.vstack([half_sizes, half_size])
    return chosen
