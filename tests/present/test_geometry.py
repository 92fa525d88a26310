"""What the figures draw, measured."""

import warnings
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.path import Path

from fisher_gui.columns import Column
from fisher_gui.core.classifiers import METHODS
from fisher_gui.model import edits
from fisher_gui.model.experiment import Experiment, Exploration, Viewpoint
from fisher_gui.model.results.analysis import analyse
from fisher_gui.model.results.plane import feature_axes
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.present.figures.export import draw, render
from fisher_gui.present.figures.fonts import families_for
from fisher_gui.present.figures.space import boundary_faces
from fisher_gui.storage.project_file import open_example
from tests.support import new_rows, random_experiment


def drawn(experiment, view="decision"):
    analysis = analyse(experiment)
    plot = draw(analysis, view, 0)
    shapes = {}
    for artist in plot.data + plot.overlay:
        if artist.axes is plot.axes[0] and artist.get_gid() != "label":
            shapes.setdefault(artist.get_gid(), artist.get_path().vertices)
    return analysis, plot, shapes


def unit(line):
    return (line[-1] - line[0]) / np.linalg.norm(line[-1] - line[0])


def cross(vectors, direction):
    return vectors @ [direction[1], -direction[0]]


@pytest.mark.parametrize("turn", [0, 30, -75])
@pytest.mark.parametrize("dimension", [2, 5])
def test_each_sample_drops_onto_the_w_line_at_a_right_angle(dimension, turn):
    experiment = replace(random_experiment(2, 40, dimension), exploration=Exploration(turn, 0.1))
    analysis, plot, shapes = drawn(experiment, "projection")
    # With more than two features the axes are in the units of wᵀx.
    scale = np.linalg.norm(analysis.fisher.weights) if dimension > 2 else 1
    line, along = shapes["w line"], unit(shapes["w line"])
    (crossing,), rule = shapes["threshold"], plot.projection.rule(0.1)
    assert cross(crossing - line[0], along) == pytest.approx(0, abs=1e-9)
    assert unit(shapes["fisher"]) @ along == pytest.approx(0, abs=1e-9)
    assert cross(crossing - shapes["fisher"][0], unit(shapes["fisher"])) == pytest.approx(0, abs=1e-9)
    for label in (0, 1):
        points, feet = shapes[f"class{label}"], shapes[f"foot{label}"]
        assert cross(feet - line[0], along) == pytest.approx(0, abs=1e-9)
        assert (points - feet) @ along == pytest.approx(0, abs=1e-9)
        scores = rule.score(experiment.training.values[:, experiment.training.labels == label])
        assert (feet - crossing) @ along == pytest.approx(scale * scores / np.linalg.norm(rule.weights))
    across, up = np.diff(plot.axes[0].transData.transform([[0, 0], [1, 1]]), axis=0)[0]
    assert across == pytest.approx(up)


@pytest.mark.parametrize(("dimension", "classes"), [(1, 2), (2, 2), (6, 2), (1, 3), (2, 3), (4, 3), (2, 5)])
def test_each_point_lies_in_the_region_of_its_verdict(dimension, classes):
    analysis, plot, shapes = drawn(random_experiment(7, 150, dimension, classes=classes))
    decided = analysis.outcomes_on(0)["fisher"].decided
    for label in set(decided.tolist()):
        corners = shapes[f"region{label}"]
        assert np.array_equal(Path(corners).contains_points(plot.points.places.T), decided == label)
    assert len(shapes.get("wrong", ())) == (decided != analysis.training.labels).sum()


def test_a_boundary_that_would_mislead_is_not_drawn():
    iris = open_example("iris")
    for experiment in (
        replace(iris, axes=iris.settings.features[:2]),
        random_experiment(1, 200, 5, classes=4),
    ):
        _analysis, plot, shapes = drawn(experiment)
        assert not shapes.keys() & {*METHODS, "region0"} and "不画它的分界线" in plot.frame.note
    assert "fisher" in drawn(iris)[2] and "bayes" not in drawn(iris)[2]


def test_the_legend_lists_only_what_is_drawn():
    experiment = open_example("simulated")
    for each in (experiment, replace(experiment, recorded=(experiment.named_values([165, 56]),))):
        _analysis, plot, shapes = drawn(each)
        assert {style for style, _title in plot.frame.legend} - {"mean"} <= shapes.keys()
        assert ("recorded" in shapes) == bool(each.recorded)
    assert [(each.get_text(), each.xy) for each in plot.data if each.get_gid() == "label"] == [
        ("待判 1", (165, 56))
    ]
    men = experiment.training.values[:, experiment.training.labels == 0]
    assert shapes["recorded"].tolist() == [[165, 56]] and shapes["mean0"][0] == pytest.approx(
        men.mean(axis=1)
    )


def test_the_kl_axis_is_the_principal_one_and_its_boundary_crosses_it():
    experiment = edits.change_settings(open_example("simulated"), methods=("fisher", "bayes", "kl"))
    principal = np.linalg.eigh(np.cov(experiment.training.values))[1][:, -1]
    assert abs(unit(drawn(experiment, "projection")[2]["kl axis"]) @ principal) == pytest.approx(1)
    _analysis, plot, shapes = drawn(experiment)
    assert (
        unit(shapes["kl"]) @ principal == pytest.approx(0, abs=1e-9)
        and ("kl", "K-L 分界线") in plot.frame.legend
    )


def test_parzens_densities_are_drawn_for_one_feature_and_each_has_area_one():
    experiment = edits.change_settings(
        open_example("simulated"), features=("身高",), methods=("fisher", "bayes", "parzen")
    )
    shapes = drawn(experiment)[2]
    for style in ("windows0", "windows1", "density0", "density1"):
        assert np.trapezoid(shapes[style][:, 1], shapes[style][:, 0]) == pytest.approx(1, abs=0.03)


def test_a_rare_character_is_drawn_in_one_of_the_systems_fonts():
    if len(families_for("䶮")) == len(families_for("")):
        pytest.skip("no font on this system has the character")
    experiment = edits.rename_classes(random_experiment(1, names=["䶮", "x"]), "刘䶮", "b")
    with warnings.catch_warnings(action="error"):
        assert render(analyse(experiment), "decision", 0, "png")


@pytest.mark.parametrize("seed", range(8))
def test_the_planes_in_three_dimensions_are_where_the_best_two_classes_tie(seed):
    experiment = random_experiment(seed, 120, 3, classes=2 + seed % 3)
    analysis, plane = analyse(experiment), feature_axes((2, 0, 1), 3)
    fisher, box = analysis.classifiers["fisher"], np.array([[-5.0, 6], [-9, 7], [-4, 8]])
    faces = boundary_faces(fisher, plane, box)
    corners = np.vstack(faces)
    assert len(faces) >= analysis.training.class_count - 1
    assert np.diff(
        np.sort(fisher.discriminants(plane.sample_at(corners.T)), axis=0)[-2:], axis=0
    ) == pytest.approx(0, abs=1e-9)
    assert ((box[:, 0] - 1e-9 <= corners) & (corners <= box[:, 1] + 1e-9)).all()
    # One plane reaches the box's edges at every corner.
    assert len(faces) > 1 or (np.isclose(corners[:, :, None], box).sum(axis=(1, 2)) == 2).all()


def figure_of_countries(view):
    """One feature is in thousands, and two samples to classify lie just left of and below a class."""
    known = [[76, 99, 5374], [79.5, 99, 5359], [78, 99, 5372], [72.1, 95.9, 5242], [73.8, 77.7, 5370]]
    known += [[71.2, 93, 4250], [75.3, 94.9, 3412], [70, 91.2, 3390], [72.8, 99, 2300], [62.9, 80.6, 3799]]
    rows = SampleSet.typed([Column(name) for name in "abc"], np.array(known), [0] * 5 + [1] * 5)
    experiment = edits.set_training(Experiment(), new_rows(rows))
    recorded = tuple(map(experiment.named_values, ([77.6, 93.8, 5233], [69.3, 90.3, 5158])))
    figure = draw(analyse(replace(experiment, recorded=recorded)), view, 0).figure
    FigureCanvasAgg(figure).draw()
    return figure.axes[0]


def test_a_label_covers_no_sample():
    axes = figure_of_countries("decision")
    labels = [text.get_window_extent() for text in axes.findobj(lambda artist: artist.get_gid() == "label")]
    samples = [line.get_xydata() for line in axes.findobj(lambda artist: artist.get_gid() == "class0")]
    assert len(labels) == 2 and len(samples[0]) == 5
    assert not any(label.count_contains(axes.transData.transform(samples[0])) for label in labels)


def test_a_feature_in_thousands_does_not_put_the_projected_samples_on_one_line():
    axes = figure_of_countries("projection")
    (samples,) = axes.findobj(lambda artist: artist.get_gid() == "class1" and artist.axes is axes)
    assert np.ptp(samples.get_xdata()) > np.ptp(axes.get_xlim()) / 4


@pytest.mark.parametrize("features", [(0, 1, 2), (2, 0, 1), (1, 3, 0)])
@pytest.mark.parametrize("viewpoint", [(20, -60), (35, -45), (60, 30), (-30, 120)])
def test_the_axis_titles_of_three_dimensions_stay_on_the_figure(features, viewpoint):
    iris = open_example("iris")
    three = tuple(iris.settings.features[index] for index in features)
    iris = edits.change_settings(iris, classes=("versicolor", "virginica"), features=three)
    plot = draw(analyse(replace(iris, axes=three, viewpoint=Viewpoint(*viewpoint))), "decision", 0)
    plot.figure.canvas.draw()
    for axis in (plot.space.xaxis, plot.space.yaxis, plot.space.zaxis):
        assert plot.figure.bbox.padded(2).count_contains(axis.label.get_window_extent().get_points()) == 2
