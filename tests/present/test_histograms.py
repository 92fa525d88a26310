"""Where the figures put a threshold, and that no bar lies across one."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from fisher_gui.model import edits
from fisher_gui.model.experiment import Exploration
from fisher_gui.model.results.analysis import analyse
from fisher_gui.present.figures.export import draw
from tests.present.problems import experiment_of
from tests.support import random_experiment, simulated_people

THRESHOLDS = ("fisher", "midpoint", "weighted", "prior")


def shapes_on(plot, pane):
    artists = [artist for artist in plot.data + plot.overlay if artist.axes is plot.axes[pane]]
    return {artist.get_gid(): artist.get_path().vertices for artist in artists}


def bars_of(corners):
    """Return the left side, right side and height of each bar that has any."""
    steps = [(start[0], end[0], start[1]) for start, end in pairwise(corners) if start[0] < end[0]]
    return np.array([step for step in steps if step[2] > 0])


def assert_no_bar_crosses(bars, place):
    slack = 1e-6 * np.ptp(bars[:, :2])
    assert not ((bars[:, 0] + slack < place) & (place < bars[:, 1] - slack)).any()


def count_above(bars, place):
    return bars[bars[:, :2].mean(axis=1) > place, 2].sum()


@pytest.mark.parametrize("dimension", [3, 5])
def test_both_panes_put_the_threshold_at_the_stated_number(dimension):
    analysis = analyse(random_experiment(2, 60, dimension))
    plot, stated = draw(analysis, "projection", 0), analysis.fisher.threshold
    points, histograms = shapes_on(plot, 0), shapes_on(plot, 1)
    assert points["threshold"][0, 0] == pytest.approx(stated)
    assert points["fisher"][:, 0] == pytest.approx([stated, stated])
    assert histograms["fisher"][:, 0] == pytest.approx([stated, stated])
    assert plot.axes[0].get_xlabel() == plot.axes[1].get_xlabel() == "y = wᵀx"
    assert points["class0"] == pytest.approx(shapes_on(draw(analysis, "decision", 0), 0)["class0"])


@pytest.mark.parametrize("dimension", [2, 3])
def test_turned_both_panes_put_the_threshold_as_far_from_the_midpoint(dimension):
    experiment = replace(random_experiment(2, 60, dimension), exploration=Exploration(35, 0.2))
    plot = draw(analyse(experiment), "projection", 0)
    points = shapes_on(plot, 0)
    middle = (points["mean0"][0] + points["mean1"][0]) / 2
    distance = np.linalg.norm(points["threshold"][0] - middle)
    assert shapes_on(plot, 1)["fisher"][0, 0] == pytest.approx(distance)


@pytest.mark.parametrize("turn", [0, 40])
@pytest.mark.parametrize("dimension", [1, 2, 3])
def test_the_bars_on_each_side_of_a_dragged_threshold_hold_its_verdicts(dimension, turn):
    experiment = edits.change_settings(random_experiment(3, 120, dimension), priors=(0.8, 0.2))
    analysis = analyse(replace(experiment, exploration=Exploration(turn, 0)))
    plot = draw(analysis, "projection", 0)
    frame = plot.frame
    for shift in [*np.linspace(-1.5, 1.5, 31), 1e20]:
        plot.cut(shift)
        shapes, rule = shapes_on(plot, plot.histogram_pane), plot.projection.rule(shift)
        for label in (0, 1):
            bars, values = bars_of(shapes[f"bars{label}"]), analysis.training.values_of(label)
            for style in shapes.keys() & THRESHOLDS:
                assert_no_bar_crosses(bars, shapes[style][0, 0])
            assert count_above(bars, shapes["fisher"][0, 0]) == (rule.weights @ values > rule.threshold).sum()
            assert bars[:, 2].sum() == values.shape[1]
            assert bars[:, 2].max() <= frame.panes[-1].box[1][1]
    # A new frame would be drawn in full at each step of the drag.
    assert plot.frame == frame


@pytest.mark.parametrize("view", ["projection", "decision"])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_sample_on_the_threshold_is_in_a_bar_on_the_second_classes_side(view, sign):
    first, second = sign * np.array([[1.7], [1.8], [2.2]]), sign * np.array([[1.2], [1.6], [1.7]])
    plot = draw(analyse(experiment_of([first, second])), view, 0)
    shapes = shapes_on(plot, 0)
    place = shapes["fisher"][0, 0]
    is_first_above = view == "projection" or sign > 0
    for label, share_called_first in enumerate([2 / 3, 0]):
        bars = bars_of(shapes[f"bars{label}"])
        above = count_above(bars, place) / bars[:, 2].sum()
        assert (above if is_first_above else 1 - above) == pytest.approx(share_called_first)


def whole_heights():
    people, labels = simulated_people(1, 300)
    return experiment_of([people[labels == 0, :1], people[labels == 1, :1]], priors=(0.8, 0.2))


ONE_FEATURE = {
    "whole numbers": whole_heights,
    "two classes": lambda: random_experiment(3, 200, 1),
    "four classes": lambda: random_experiment(5, 400, 1, classes=4),
}


@pytest.mark.parametrize("name", ONE_FEATURE)
def test_no_bar_of_one_feature_crosses_a_boundary_and_they_are_still_a_density(name):
    analysis = analyse(ONE_FEATURE[name]())
    shapes = shapes_on(draw(analysis, "decision", 0), 0)
    places = np.concatenate([shapes["fisher"][:, 0], shapes["bayes"][:, 0]])
    for label in range(analysis.training.class_count):
        bars = bars_of(shapes[f"bars{label}"])
        for place in places[~np.isnan(places)]:
            assert_no_bar_crosses(bars, place)
        assert (bars[:, 1] - bars[:, 0]) @ bars[:, 2] == pytest.approx(1, abs=0.08)
