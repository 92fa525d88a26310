"""Three features in three dimensions: the samples, the line of w, and a linear rule's plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from mpl_toolkits.mplot3d.art3d import Line3D, Poly3DCollection, Text3D

from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.classifiers.linear import Linear, LinearMachine, LinearRule, PairVote
from fisher_gui.core.samples import MAX_CLASSES
from fisher_gui.i18n import _
from fisher_gui.model.experiment import Viewpoint
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.plane import Plane, feature_axes
from fisher_gui.present.figures.boundaries import clipped
from fisher_gui.present.figures.fonts import families_for
from fisher_gui.present.figures.labels import Corner
from fisher_gui.present.figures.plot import Frame, Pane, Plot, label_look, roomy_range
from fisher_gui.present.figures.scatter import Points, error_rings
from fisher_gui.present.figures.style import AREAS, LINES
from fisher_gui.present.methods import method_name
from fisher_gui.present.wording import names

# Past this ratio of the longest side to the shortest, equal scales would flatten the box.
MAX_SIDE_RATIO = 3.0


def plane_within(rule: LinearRule, plane: Plane, box: Floats) -> Floats:
    """Return the corners (n, 3) of the part of the rule's plane that lies in the box (3, 2)."""
    middle, half = box.mean(axis=1), np.ptp(box, axis=1) / 2
    # In these coordinates the box runs from −1 to 1.
    normal = plane.axes @ rule.weights * half
    if not normal.any():
        return np.empty((0, 3))
    nearest = normal * (rule.threshold - plane.axes @ rule.weights @ middle) / (normal @ normal)
    first, second = 2 * np.linalg.svd(normal[None])[2][1:]
    corners = nearest + np.array([first + second, first - second, -first - second, second - first])
    for side in (*np.eye(3), *-np.eye(3)):
        corners = clipped(corners, 1 - corners @ side)[0]
    found: Floats = middle + corners * half
    return found


def boundary_faces(classifier: Linear, plane: Plane, box: Floats) -> list[Floats]:
    """Return the corners of each pair's plane, as far as no third class beats the two."""
    faces = []
    for pair, rule in classifier.pair_rules().items():
        corners = plane_within(rule, plane, box)
        if isinstance(classifier, LinearMachine):
            for other in sorted(set(range(len(classifier.weights))) - set(pair)):
                values = classifier.discriminants(plane.sample_at(corners.T))
                corners = clipped(corners, values[pair[0]] - values[other])[0]
        faces.append(corners)
    return [corners for corners in faces if len(corners) > 2]


class SpacePlot(Plot):
    """Any turn moves everything, so it has no layers to keep."""

    points: Points | None = None

    def __init__(self, figure: Figure, layered: bool = False) -> None:
        super().__init__(figure)
        self._hint = _("拖动或按方向键可以旋转，双击复位。") if layered else ""  # an export has none
        space: Any = figure.add_axes((0, 0, 1, 1), projection="3d", proj_type="ortho", computed_zorder=False)
        self.space = space
        self.space.disable_mouse_rotation()
        self.space.patch.set_visible(False)
        self.axes.append(self.space)
        for axis in (self.space.xaxis, self.space.yaxis, self.space.zaxis):
            axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], prune="both"))
            axis.set_tick_params(pad=-1, labelsize=8.5)
            axis.labelpad = 1

    def show(self, analysis: Analysis, set_index: int, typed: Sequence[float] = ()) -> None:
        self.clear(self.data)
        experiment = analysis.experiment
        if not experiment.is_drawn_in_space or len(experiment.class_names) > MAX_CLASSES:
            self.points = None
            self.set_frame(Frame())
            return
        plane = feature_axes(experiment.drawn_features, len(experiment.features))
        points = self.points = Points(analysis, set_index, plane, with_rest=True)
        box = np.array(points.ranges())
        if typed:
            for at, value in enumerate(plane.place(np.array(typed)[:, None])):
                if not box[at, 0] < value[0] < box[at, 1]:
                    box[at] = roomy_range(np.append(box[at], value))
        sides = np.ptp(box, axis=1)
        is_to_scale = bool(sides.max() <= MAX_SIDE_RATIO * sides.min())
        rule_legend, note = self._draw_rule(points, box, is_to_scale)
        legend = [*points.legend("class"), *self._draw_samples(points, set_index), *rule_legend]
        legend += [("typed sample", _("输入的样本"))] if typed else []
        x_title, y_title, z_title = names.axis_titles(experiment, plane)
        x_range, y_range, z_range = map(tuple, box.tolist())
        pane = Pane(names.set_title(experiment, set_index), x_title, y_title, (x_range, y_range))
        self.set_frame(
            Frame((pane,), tuple(legend), " ".join(filter(None, [note, points.note(), self._hint])))
        )
        self.space.set_zlim(z_range)
        self.space.set_zlabel(z_title, family=families_for(z_title))
        self.space.set_box_aspect(sides if is_to_scale else (1, 1, 0.85), zoom=0.9)
        self.look_from(experiment.viewpoint)

    def _draw_samples(self, points: Points, set_index: int) -> list[tuple[str, str]]:
        """Return the legend's entries, beside those of the classes."""
        legend = [("rest", _("其余样本（测试）"))] if points.is_rest.any() else []
        self.line(self.data, points.places[:, points.is_rest], "rest")
        points.draw(self)
        for style, title, wrong in error_rings(points.analysis, set_index):
            self.line(self.data, points.places[:, wrong[points.shown]], style)
            legend.append((style, title))
        if points.unknown.size:
            points.draw_unknown(self, points.plane.place(points.unknown))
            legend.append(("recorded", _("待判样本")))
        return legend

    def _draw_rule(self, points: Points, box: Floats, is_to_scale: bool) -> tuple[list[tuple[str, str]], str]:
        """Return the legend's entries and a note, after drawing the first linear rule with planes here."""
        analysis, plane = points.analysis, points.plane
        for key in analysis.focus_first:
            classifier = analysis.classifiers[key]
            if (
                isinstance(classifier, Linear)
                and not isinstance(classifier, PairVote)
                and plane.shows_truly(classifier)
            ):
                break
        else:
            if not analysis.classifiers:
                return [], ""
            return [], _("恰好勾选三个特征时，才画线性判别函数的分界面；两两投票时不画。")
        self._faces(self.data, boundary_faces(classifier, plane, box), "face")
        legend = [("face", _("{method}分界面").format(method=names.spaced(method_name(key)).lstrip()))]
        if (rule := analysis.linear_rules.get(key)) is None:
            return legend, ""
        self._draw_direction(rule, plane, box)
        note = "" if is_to_scale else _("各轴的比例不同，所以 w 看上去不与分界面垂直。")
        return [*legend, ("w line", _("投影方向 w")), ("threshold", _("阈值点"))], note

    def _draw_direction(self, rule: LinearRule, plane: Plane, box: Floats) -> None:
        """Through the middle of the class means, from one side of the box to another."""
        centre, weights = plane.axes @ rule.centre, plane.axes @ rule.weights
        moving = weights != 0
        ends = np.sort((box - centre[:, None])[moving] / weights[moving, None], axis=1)
        start, end = ends[:, 0].max(), ends[:, 1].min()
        self.line(self.data, centre[:, None] + np.outer(weights, [start, end]), "w line")
        crossing = (rule.threshold - weights @ centre) / (weights @ weights)
        if start <= crossing <= end:
            self.line(self.data, (centre + crossing * weights)[:, None], "threshold")

    def _faces(self, layer: list[Artist], faces: list[Floats], style: str) -> None:
        if faces:
            self._add(layer, Poly3DCollection(faces, gid=style, **AREAS[style]), 0)

    def lay_out(self) -> None:
        """A box leaves the corners of its square empty, so the square may reach into the margins."""
        super().lay_out()
        left, bottom, width, height = self.space.get_position(original=True).bounds
        self.space.set_position((left, bottom - 0.03, width, height + 0.03))
        self.space.title.set(transform=self.figure.transFigure, position=(0.03, 0.93), ha="left")

    def look_from(self, viewpoint: Viewpoint) -> None:
        self.space.view_init(*viewpoint)

    def mark(self, typed: Sequence[float], selected: Floats, _selected_labels: Integers) -> None:
        """The typed sample (d,), and the selected samples (d, n)."""
        self.clear(self.overlay)
        if self.points:
            self.line(self.overlay, self.points.plane.place(selected), "selected")
            if typed:
                self.line(self.overlay, self.points.plane.place(np.array(typed)[:, None]), "typed sample")

    def mark_update(self, rule: Linear) -> None:
        if self.points and self.points.plane.shows_truly(rule):
            box = np.array([self.space.get_xlim(), self.space.get_ylim(), self.space.get_zlim()])
            self._faces(self.overlay, boundary_faces(rule, self.points.plane, box), "update face")

    def _add(self, layer: list[Artist], artist: Artist, pane: int) -> None:
        super()._add(layer, artist, pane)
        # The axes' own rectangle is smaller than the box when that is turned.
        artist.set_clip_on(False)

    def line(self, layer: list[Artist], points: Any, style: str, pane: int = 0, **changes: Any) -> None:
        """`points` is (3, n)."""
        if len(points[0]):
            self._add(layer, Line3D(*points, gid=style, **LINES[style] | changes), pane)

    def label(self, layer: list[Artist], place: Floats, text: str, corner: Corner) -> None:
        """Always to the right, since which corner is free changes as the figure turns."""
        self._add(layer, Text3D(*place.tolist(), f"   {text}", zdir=(0, 0, 0), **label_look(text)), 0)
