"""One feature: each class's histogram and estimated densities, over a row of its points."""

import numpy as np

from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.classifiers.bayes import Bayes
from fisher_gui.core.classifiers.parzen import Parzen
from fisher_gui.i18n import _
from fisher_gui.model.results.plane import Box
from fisher_gui.present.figures.bins import Bins
from fisher_gui.present.figures.boundaries import boundaries
from fisher_gui.present.figures.plot import Plot, bar_corners, roomy_range
from fisher_gui.present.figures.scatter import Points

CURVE_POINTS = 300


class Histograms:
    """It moves the `points` into their rows."""

    def __init__(self, points: Points) -> None:
        self._points, samples = points, points.samples
        bins, span = Bins.of(samples.values[0]), points.box()[0]
        self._edges = bins.edges(self._cuts(bins))
        self._heights = {
            label: bins.density(samples.values_of(label)[0], self._edges) for label in points.classes
        }
        # At the means too, since a narrow peak may fall between the other places.
        curves = self._curves(np.append(np.linspace(*span, 60), points.means))
        peaks = [float(values.max()) for values in (*self._heights.values(), *curves.values())]
        self._top = roomy_range(np.array([0, *peaks]))[1]
        self._row_height = self._top * min(0.08, 0.5 / max(samples.class_count, 1))
        self.box: Box = span, (-(samples.class_count + 0.5) * self._row_height, self._top)
        points.places = self.in_rows(points.places, points.labels)

    def _cuts(self, bins: Bins) -> list[float]:
        """Return where the classifiers' verdicts change, Fisher's first. The slow ones are drawn later."""
        analysis, cuts = self._points.analysis, []
        box = (bins.low - bins.width, bins.high + bins.width), (0.0, 1.0)
        hair = 1e-7 * bins.width
        for key, line in boundaries(analysis, self._points.plane, box, slow=False).items():
            for x in np.unique(line[0, ~np.isnan(line[0])]).tolist():
                # A sample on the boundary goes to the later class, and so must its bar.
                left, right = analysis.classifiers[key].decide(np.array([[x - hair, x + hair]]))
                cuts.append(x + hair if left > right else x - hair)
        return cuts

    def in_rows(self, places: Floats, labels: Integers | None) -> Floats:
        """Return the places (1, n) as (2, n), with a row for each class.

        Samples of no known class lie between the first two rows.
        """
        rows = np.full(places.shape[1], 0.5) if labels is None else labels
        return np.array([places[0], -(rows + 0.75) * self._row_height])

    def _curves(self, x: Floats) -> dict[str, Floats]:
        """Return p(x | class) for each class, by the style to draw it in."""
        classifiers, curves = self._points.analysis.classifiers, {}
        if isinstance(bayes := classifiers.get("bayes"), Bayes):
            log_densities = [density.log_density(x[None]) for density in bayes.densities]
            curves["density"] = np.exp(log_densities) / np.sqrt(2 * np.pi)
        if isinstance(parzen := classifiers.get("parzen"), Parzen):
            curves["windows"] = np.exp(parzen.log_densities(x[None]))
        return curves

    def legend(self) -> list[tuple[str, str]]:
        titles = {"bayes": ("density", _("正态密度")), "parzen": ("windows", _("Parzen 窗密度"))}
        bars = self._points.legend("bars") if len(self._heights) <= 5 else []
        return bars + [entry for key, entry in titles.items() if key in self._points.analysis.classifiers]

    def draw(self, plot: Plot, box: Box) -> None:
        for label, heights in self._heights.items():
            plot.area(plot.data, bar_corners(heights, self._edges), f"bars{label}")
        x = np.linspace(*box[0], CURVE_POINTS)
        for style, curves in self._curves(x).items():
            for label, curve in enumerate(curves):
                plot.line(plot.data, (x, curve), f"{style}{label}")
