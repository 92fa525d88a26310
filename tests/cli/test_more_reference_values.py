"""More classes and more rules, against R 4.2 with MASS, Octave 7.3 and published solutions."""

import numpy as np
import pytest

RULES = ["--mse", "--nearest-mean"]
# Errors in training and by leave-one-out: projection, pairs, Bayes, MSE and nearest mean.
ERRORS = {
    "": [[3, 3], [3, 3], [3, 4], [23, 26], [11, 12]],
    "sheets/iris.data": [[3, 3], [3, 3], [3, 4], [23, 27], [11, 12]],
    "sheets/sonar.all-data": [[18, 52], [18, 52], [0, 51], [20, 51], [64, 71]],
    "class328/dataset1.txt": [[27, 27], [27, 27], [29, 29], [23, 24], [38, 38]],
}


def wrong(answer, classifier):
    tables = [np.array(each["confusion"]) for each in answer["results"] if each["classifier"] == classifier]
    return [int(table.sum() - table.trace()) for table in tables]


def all_errors(cli, *options):
    projection, pairs = (
        cli("evaluate", *options, *RULES, "--scheme", scheme, "--json").json
        for scheme in ("projection", "pairs")
    )
    return [
        wrong(projection, "fisher"),
        *(wrong(pairs, key) for key in ("fisher", "bayes", "mse", "nearest-mean")),
    ]


@pytest.mark.parametrize("name", ERRORS)
def test_error_counts(cli, request, name):
    source = ["--train", request.getfixturevalue("data") / name] if name else ["--example", "iris"]
    assert all_errors(cli, *source, "--loo") == ERRORS[name]


def test_a_class_too_small_for_bayes_stops_bayes_alone(cli, data):
    path = data / "sheets/winequality-red.csv"
    assert all_errors(cli, "--train", path) == [[863], [844], [], [659], [1159]]
    assert "Bayes：“3”只有 10 个样本" in cli("evaluate", "--train", path).err


def test_fishers_own_iris(cli):
    answer = cli("evaluate", "--example", "iris", "--json").json
    first, second = answer["fisher"]["directions"]
    assert first == pytest.approx([0.8293776, 1.5344731, -2.2012117, -2.8104603], abs=1e-7)
    assert second == pytest.approx([0.0241021, 2.1645212, -0.9319212, 2.8391879], abs=1e-7)
    assert answer["fisher"]["eigenvalues"] == pytest.approx([32.191929, 0.285391], abs=1e-6)
    result = answer["results"][0]
    assert result["confusion"] == [[50, 0, 0], [0, 48, 2], [0, 1, 49]] and result["auc"] is None
    assert (result["recall"][1], result["precision"][1], result["f1"][1]) == pytest.approx(
        (0.96, 48 / 49, 96 / 99)
    )
    verdicts = cli("classify", "--example", "iris", "--values", 6, 2.8, 4.9, 1.7, "--json").json
    assert verdicts["bayes"]["posteriors"] == pytest.approx([0, 0.223546, 0.776454], abs=1e-6)
    two = cli("evaluate", "--example", "iris", "--classes", "versicolor", "virginica", "--json").json
    assert answer["fisher"]["pairs"][2]["w"] == pytest.approx(two["fisher"]["w"])


def test_sonar_against_its_number_of_features(cli, data):
    answer = cli(
        "evaluate", "--train", data / "sheets/sonar.all-data", "--curve", "features", "--loo", "--json"
    ).json
    curve = dict(zip(answer["curve"][0]["x"], answer["curve"][0]["accuracy"], strict=True))
    assert [round(208 * (1 - curve[count])) for count in (1, 10, 30, 60)] == [84, 77, 65, 52]


@pytest.mark.parametrize(
    ("name", "weights", "threshold"),
    [
        ("points-a.csv", [0.8357, 0.5492], 1.6965),
        ("points-b.csv", [0.9185, 0.3953], 0.5128),
        ("three-features.csv", [-0.436259, -0.899820, 0.001333], 0.031646),
    ],
)
def test_w_at_unit_length(cli, data, name, weights, threshold):
    fisher = cli("evaluate", "--train", data / "sheets" / name, "--json").json["fisher"]
    assert [*fisher["unit_w"], fisher["unit_threshold"]] == pytest.approx([*weights, threshold], abs=6e-5)


DUDA = {
    "w1 w2": (
        (23, [-30.4, 34.1, 34]),
        (33, [-10.2, 11.3, 13]),
        [-0.333919, 0.287857, 0.782641],
        (1, [-0.370809, 0.334698, 0.809430]),
    ),
    "w3 w4": (
        (39, [5.1, 5.2, 31]),
        (53, [2.5, 3.6, 21]),
        [0.082767, 0.126815, 0.478353],
        (6, [0.156849, 0.175246, 0.987741]),
    ),
    "w1 w3": (None, None, [0.244379, -0.172395, 0.446818], None),
}


@pytest.mark.parametrize("pair", DUDA)
def test_the_linear_rules_on_duda_hart_and_storks_table(cli, data, pair):
    batch, single, mse, ho_kashyap = DUDA[pair]
    options = [
        "--train",
        data / "sheets/four-classes.txt",
        "--classes",
        *pair.split(),
        "--mse",
        "--ho-kashyap",
    ]
    for mode, expected in (("batch", batch), ("single", single)):
        answer = cli("evaluate", *options, "--perceptron", mode, "--json").json
        found = answer["perceptron"]
        assert found["converged"] == bool(expected)
        assert not expected or (found["updates"], found["a"]) == (expected[0], pytest.approx(expected[1]))
    found = answer["ho-kashyap"]
    assert answer["mse"]["a"] == pytest.approx(mse, abs=1e-6) and found["separable"] is bool(ho_kashyap)
    assert not ho_kashyap or (found["steps"], found["a"]) == (
        ho_kashyap[0],
        pytest.approx(ho_kashyap[1], abs=1e-6),
    )


def test_a_perceptron_on_raw_heights_says_why_it_is_poor(cli, data):
    options = ["evaluate", "--train", data / "class328/dataset1.txt", "--perceptron", "batch"]
    assert "没有收敛" in cli(*options).out and "先标准化" in cli(*options).out
    assert wrong(cli(*options, "--json").json, "perceptron") == [46]
    assert wrong(cli(*options, "--standardise", "--json").json, "perceptron") == [20]


@pytest.mark.parametrize("limit", [[], ["--per-class", 12]])
def test_each_repeat_is_the_split_of_its_seed(cli, limit):
    iris = ["evaluate", "--example", "iris", "--split", 0.4, "--features", 1, 2, *limit, "--json"]
    repeats = cli(*iris, "--repeat", 4, "--seed", 7).json["repeats"]
    singles = [cli(*iris, "--seed", seed).json["results"][2:4] for seed in range(7, 11)]
    for at, own in enumerate(repeats):
        assert own["accuracies"] == [results[at]["accuracy"] for results in singles]
        assert (own["mean"], own["sd"]) == pytest.approx(
            (np.mean(own["accuracies"]), np.std(own["accuracies"], ddof=1))
        )


def test_a_curve_has_a_gap_where_a_method_cannot_be_trained(cli, tmp_path):
    exports = ["--figure", tmp_path / "a.svg", "--experiment", tmp_path / "a.csv"]
    answer = cli("evaluate", "--example", "iris", "--curve", "size", "--repeat", 5, *exports, "--json").json
    bayes = answer["curve"][1]
    assert [each is None for each in bayes["accuracy"]][:3] == [size <= 12 for size in bayes["x"]][:3]
    assert bayes["x"][-1] == 105 and bayes["accuracy"][-1] == pytest.approx(answer["repeats"][1]["mean"])
    assert f"{bayes['accuracy'][-1]:.2%}" in (tmp_path / "a.csv").read_text("utf-8").splitlines()[-1]
    assert "训练样本数" in (tmp_path / "a.svg").read_text("utf-8")


def test_the_best_feature_comes_first(cli):
    curve = cli("evaluate", "--example", "iris", "--curve", "features", "--best-first", "--json").json[
        "curve"
    ]
    alone = cli("evaluate", "--example", "iris", "--features", "花瓣长", "--loo", "--json").json
    assert curve[0]["accuracy"][0] == alone["results"][2]["accuracy"]
