"""Whole programs, run with the one line added, and then checked by what they saved."""

import shutil
import subprocess
import sys

import numpy as np
import pytest

from fisher_gui.importing.answer_files import MATLAB_LINE, NUMPY_LINE

START = """import numpy as np
data = np.loadtxt('train.csv', delimiter=',', skiprows=1)
X, y = data[:, :-1], data[:, -1]
"""
SPLIT = "A, B = X[y == 1], X[y == 2]\n"
STEPS = """
u1, u2 = A.mean(0), B.mean(0)
s1, s2 = (A - u1).T @ (A - u1), (B - u2).T @ (B - u2)
within = s1 + s2
w = np.linalg.solve(within, u1 - u2)
y0 = w @ (u1 + u2) / 2
"""
MANY = """
parts = [X[y == k] for k in (1, 2, 3)]
Sw = sum((len(p) - 1) * np.cov(p.T) for p in parts)
Sb = sum(len(p) * np.outer(p.mean(0) - X.mean(0), p.mean(0) - X.mean(0)) for p in parts)
eigenvalues, V = np.linalg.eig(np.linalg.inv(Sw) @ Sb)
order = np.argsort(-eigenvalues.real)
W = V[:, order[:2]].real
"""


def write_set(path, seed, sizes):
    random = np.random.default_rng(seed)
    labels = np.repeat(np.arange(1, len(sizes) + 1), sizes)
    centres = np.array([[170, 60, 25, 9], [164, 55, 24, 9], [166, 66, 21, 12]])[labels - 1]
    values = (centres + random.normal(size=(len(labels), 4)) * [5, 7, 2, 3]).round(2)
    np.savetxt(path, np.column_stack([values, labels]), "%g", ",", header="a,b,c,d,class", comments="")


@pytest.fixture
def run(cli, tmp_path):
    def run(program, sizes=(40, 31), language="python", with_test=False):
        write_set(tmp_path / "train.csv", 1, sizes)
        write_set(tmp_path / "test.csv", 2, (53, 44))
        if language == "octave":
            if not shutil.which("octave-cli"):
                pytest.skip("Octave is not installed")
            command, name = ["octave-cli", "-q", "--eval", f"{program}\n{MATLAB_LINE}"], "answer.mat"
        else:
            source = program.replace("LINE", NUMPY_LINE) if "LINE" in program else f"{program}\n{NUMPY_LINE}"
            command, name = [sys.executable, "-c", START + source], "answer.npz"
        subprocess.run(command, cwd=tmp_path, check=True, timeout=60, capture_output=True)
        tests = ["--test", tmp_path / "test.csv"] if with_test else []
        arguments = ["--train", tmp_path / "train.csv", "--label", "class", *tests]
        return cli("check", *arguments, "--answer", tmp_path / name, "--json").json

    return run


def taken(answer):
    return {step["symbol"]: step["name"] for step in answer["steps"]}


def test_the_steps_are_found_among_everything_else(run):
    clutter = "from numpy import *\nimport os\nfile, name, ragged = 3, 'x', [[1], [1, 2]]\nintercept = 7.25\n"
    answer = run(clutter + SPLIT + STEPS + "mean_3, t = [1, 2, 3, 4], np.linspace(0, 1)")
    assert (answer["verdict"], answer["rows"], answer["unchecked"]) == ("right", "loaded", ["Sb", "errors"])
    assert list(taken(answer).values()) == ["u1", "u2", "s1", "s2", "within", "w", "y0"]


def test_the_line_works_in_a_function_and_reaches_an_object_of_another_module(run, tmp_path):
    (tmp_path / "model.py").write_text("class Model: pass")
    body = (SPLIT + STEPS + "fitted = Model(); fitted.w = w; del w\nLINE").replace("\n", "\n    ")
    answer = run(f"from model import Model\ndef main():\n    {body}\nmain()")
    assert (answer["verdict"], taken(answer)["w"]) == ("right", "fitted.w")


def test_a_number_called_y0_is_not_blamed_for_its_name(run):
    answer = run(SPLIT + STEPS + "x0, y0 = 4.5, 0.123")
    assert (answer["verdict"], "threshold" in answer["unchecked"], "y0" in answer["unread"]) == (
        "right",
        True,
        True,
    )
    assert run(SPLIT + STEPS + "y0 = w @ (u1 + u2) / 3")["first_wrong"] == "threshold"


def test_a_threshold_of_zero_after_standardising_is_right(run):
    answer = run("X = (X - X.mean(0)) / X.std(0)\n" + SPLIT + STEPS, sizes=(35, 35))
    assert (answer["verdict"], answer["rows"], taken(answer)["threshold"]) == ("right", "own", "y0")


def test_rows_that_were_jumbled_do_not_pass(run):
    answer = run(SPLIT + "A = A.T.reshape(A.shape)" + STEPS)
    assert answer["verdict"] == "incomplete" and "reshape" in answer["message"]


def test_a_feature_of_whole_numbers_is_not_taken_for_labels(cli, data, tmp_path):
    files = [data / "classic" / name for name in ("MALE.TXT", "FEMALE.TXT")]
    a, b = map(np.loadtxt, files)
    s1, s2 = a.T @ a, 49 * np.cov(b.T)
    np.savez(tmp_path / "answer.npz", A=a, B=b, m1=a.mean(0), m2=b.mean(0), S1=s1, S2=s2, Sw=s1 + s2)
    answer = cli("check", "--train", *files, "--answer", tmp_path / "answer.npz", "--json").json
    assert (answer["first_wrong"], answer["cause"], answer["rows"]) == ("S1", "not_centred", "loaded")


def test_the_line_takes_a_dict_and_leaves_a_plotting_grid(run, tmp_path):
    answer = run(SPLIT + STEPS + "found, grid = {'w': w}, np.zeros((2000, 2000)); del w")
    assert taken(answer)["w"] == "found.w" and "grid" not in np.load(tmp_path / "answer.npz")


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (
            "kept = np.random.default_rng(0).permutation(71)[:50]; X, y = X[kept], y[kept]\n",
            "71 个样本中的 50 个",
        ),
        ("X = X + np.random.default_rng(0).normal(size=X.shape)\n", "都不相同"),
    ],
)
@pytest.mark.parametrize(("mistake", "cause"), [("", None), ("w = within @ (u1 - u2); del y0", "no_inverse")])
def test_a_program_is_checked_against_its_own_rows(run, rows, said, mistake, cause):
    answer = run(rows + SPLIT + STEPS + mistake)
    assert (answer["verdict"], answer["cause"], answer["rows"]) == (
        "wrong" if mistake else "right",
        cause,
        "own",
    )
    assert said in answer["message"]


@pytest.mark.parametrize("keeps_rows", [True, False])
@pytest.mark.parametrize(
    ("reading", "cause", "row"),
    [
        ("A, B = X[:40], X[40:70]\n", "row_left_out", 72),
        ("A, B = X[1:40], X[40:]\n", "row_left_out", 2),
        ("A, B = X[:41], X[41:]\n", "row_in_other_class", 42),
        ("X[6, 1] += 9\n" + SPLIT, "value_mistyped", 8),
    ],
)
def test_a_mistake_in_the_rows_is_named_with_its_line_of_the_file(run, reading, cause, row, keeps_rows):
    answer = run(reading + STEPS + ("" if keeps_rows else "del A, B, X, data"))
    assert (answer["verdict"], answer["cause"], answer["row"]) == ("wrong", cause, row)
    assert f"train.csv 第 {row} 行" in answer["message"]


TESTING = (
    "test = np.loadtxt('test.csv', delimiter=',', skiprows=1); T, first = test[:, :4], test[:, 4] == 1\n"
)


@pytest.mark.parametrize(
    ("counting", "cause"),
    [
        ("test_error = np.mean((T @ w > y0) != first)", None),
        ("test_accuracy = 100 * np.mean((T @ w > y0) == first)", None),
        ("test_error = np.mean((T @ w < y0) != first)", "comparison_flipped"),
        ("test_error = np.mean((T @ w > 0) != first)", "threshold_unused"),
        ("test_accuracy = np.mean((X @ w > y0) == (y == 1))", "training_as_test"),
        ("n = np.sum(T @ w > y0); err1, err2 = abs(n - 53) / 53, abs(n - 53) / 44", "count_deviation"),
        ("test_error = np.mean((T @ w.round(4) > round(y0, 4)) != first)", "rounded_w_reused"),
    ],
)
def test_the_count_of_errors_is_the_last_step(run, counting, cause):
    scaled = "w, y0 = w / 15, y0 / 15\n" if cause == "rounded_w_reused" else ""
    answer = run(SPLIT + STEPS + scaled + TESTING + counting, with_test=True)
    assert (answer["first_wrong"], answer["cause"]) == ("errors" if cause else None, cause)
    assert answer["steps"][-1]["mark"] == ("wrong" if cause else "right")


def test_a_share_that_is_called_a_rate_is_no_error_rate(run):
    assert run(SPLIT + STEPS + "train_rate = 0.83")["verdict"] == "right"


@pytest.mark.parametrize(
    ("old", "new", "first_wrong", "cause"),
    [
        ("", "", None, None),
        ("(len(p) - 1) * np.cov(p.T)", "p.T @ p", "Sw", None),
        ("inv(Sw) @ Sb", "inv(Sw) * Sb", "eigenvalues", "wrong_product"),
        ("linalg.eig(", "linalg.eigh(", "eigenvalues", "eigh_not_symmetric"),
        ("order[:2]", "order[1:3]", "directions", "not_leading"),
        ("W = V[:, order[:2]]", "chosen = V[:, order[1:3]]", "directions", "not_leading"),
        ("np.cov(p.T) for p in parts", "np.cov(p.T) for p in parts[:2]", "Sw", None),
    ],
)
def test_three_classes(run, old, new, first_wrong, cause):
    answer = run(MANY.replace(old, new), sizes=(20, 31, 25))
    assert (answer["first_wrong"], answer["cause"]) == (first_wrong, cause)
    assert answer["verdict"] == ("wrong" if first_wrong else "right")


def test_three_classes_of_a_random_split_with_no_mean_kept(run):
    split = "kept = np.random.default_rng(0).permutation(76)[:60]; X, y = X[kept], y[kept]\n"
    answer = run(split + MANY + "del parts", sizes=(20, 31, 25))
    assert (answer["verdict"], answer["rows"]) == ("right", "own")


@pytest.mark.parametrize(("column", "cause"), [("k(end)", None), ("k(1)", "not_leading")])
def test_octave_with_an_eigenvector_for_w(run, column, cause):
    program = f"""
        D = dlmread('train.csv', ',', 1, 0); A = D(1:40, 1:4)'; B = D(41:end, 1:4)'; title = 'lab';
        m1 = mean(A, 2); m2 = mean(B, 2); Sw = 39 * cov(A') + 30 * cov(B'); Sb = (m1 - m2) * (m1 - m2)';
        [V, L] = eig(Sb, Sw); [~, k] = sort(diag(L)); v = V(:, {column});
    """
    answer = run(program, language="octave")
    assert (answer["verdict"], answer["cause"], taken(answer)["w"]) == (
        "wrong" if cause else "right",
        cause,
        "v",
    )


def test_nothing_in_the_file_is_unpickled(cli, toy, tmp_path):
    np.savez(tmp_path / "answer.npz", w=[0.05769231, 0.03506787], thing=np.array([{"a": 1}], object))
    answer = cli("check", "--train", toy, "--answer", tmp_path / "answer.npz", "--json").json
    assert (answer["verdict"], taken(answer)) == ("right", {"w": "w"})


@pytest.mark.parametrize("name", ["answer.mat", "answer.npz"])
def test_a_damaged_file_says_to_run_the_program_again(cli, toy, tmp_path, name):
    (tmp_path / name).write_bytes(b"PK\x03\x04" if name.endswith("z") else b"MATLAB 5.0 MAT-file" * 9)
    result = cli("check", "--train", toy, "--answer", tmp_path / name)
    assert result.code == 1 and "重新运行程序" in result.err


def test_the_parameters_of_a_simulation_are_not_taken_for_its_rows(run):
    program = "mu, Sigma = np.array([[-1, 0, 0, 0], [1, 0, 0, 0.]]), np.eye(4)\n"
    answer = run(program + "m1, m2 = mu; w = np.linalg.solve(2 * Sigma, m1 - m2); y0 = 0.0; del X, data")
    assert (answer["verdict"], answer["rows"]) == ("incomplete", "loaded")


def test_a_row_that_only_the_scatters_loop_leaves_out_is_named(run):
    answer = run(SPLIT + STEPS.replace("(B - u2).T @ (B - u2)", "(B[:-1] - u2).T @ (B[:-1] - u2)"))
    assert (answer["first_wrong"], answer["cause"], answer["row"]) == ("S2", "row_left_out", 72)


FIT = "def fit(A, B):" + STEPS.replace("\n", "\n    ") + "return w\n"


@pytest.mark.parametrize(
    "picking",
    [
        "kept = np.random.default_rng(0).permutation(71)[:50]\n"
        "w = fit(X[kept][y[kept] == 1], X[kept][y[kept] == 2])",
        "held = np.arange(71) % 4 == 0\nw = fit(X[~held & (y == 1)], X[~held & (y == 2)])",
        "rows = [[*x, 'MF'[int(k) - 1]] for x, k in zip(X[::2], y[::2])]\nw = fit(X[:40:2], X[40::2])",
        "a, b = ([dict(zip('pqrs', x)) for x in part] for part in (X[:30], X[45:]))\nw = fit(X[:30], X[45:])",
    ],
)
def test_rows_are_found_by_index_by_mask_beside_words_and_in_dicts(run, picking):
    answer = run(FIT + picking)
    assert (answer["verdict"], answer["rows"]) == ("right", "own")


def test_the_line_in_a_function_also_keeps_its_callers_variables(run):
    inner = "def fit(within, gap):\n    w = np.linalg.solve(within, gap)\n    LINE\n"
    outer = "def main():" + ("\nA, B = X[:30], X[45:]" + STEPS + "fit(within, u1 - u2)").replace(
        "\n", "\n    "
    )
    answer = run(f"{inner}{outer}\nmain()")
    assert (answer["verdict"], answer["rows"], taken(answer)["M1"]) == ("right", "own", "u1")


def test_octave_saves_beside_a_function_handle(run):
    program = "D = dlmread('train.csv', ',', 1, 0); A = D(1:40, 1:4); B = D(41:end, 1:4); f = @(x) x;"
    assert (
        run(program + "w = (39 * cov(A) + 30 * cov(B)) \\ (mean(A) - mean(B))';", language="octave")[
            "verdict"
        ]
        == "right"
    )


def test_one_loop_that_misses_both_classes_last_rows_is_named(run):
    answer = run(SPLIT + STEPS.replace("(A - u1)", "(A - u1)[:-1]").replace("(B - u2)", "(B - u2)[:-1]"))
    assert (answer["cause"], answer["row"]) == ("row_left_out", 41) and "另有 1 个" in answer["message"]


@pytest.mark.parametrize(("mistake", "cause"), [("", None), ("y0 *= 2", "not_halved")])
def test_a_program_of_pairs_is_checked_on_its_last_pair(run, mistake, cause):
    answer = run("A, B = X[y == 2][:20], X[y == 3][:20]" + STEPS + mistake, sizes=(30, 31, 32))
    assert (answer["classes"], answer["cause"], answer["verdict"]) == (
        ["2", "3"],
        cause,
        "wrong" if mistake else "right",
    )


def test_columns_of_the_matrix_are_no_eigenvectors(run):
    answer = run(MANY + "W = (np.linalg.inv(Sw) @ Sb)[:, :2]", sizes=(30, 31, 32))
    assert answer["cause"] == "not_eigenvectors"


def test_what_a_search_over_thresholds_leaves_is_not_blamed(run):
    answer = run(SPLIT + STEPS + "del y0; tried = np.linspace(-50, 50.5, 40); threshold = tried[-1]")
    assert (answer["verdict"], "threshold" in answer["unchecked"]) == ("right", True)


def test_directions_of_standardised_features_are_right(run):
    answer = run(MANY + "W = W * X.std(0)[:, None]", sizes=(30, 31, 32))
    assert (answer["verdict"], "standardised" in answer["other_definitions"]) == ("right", True)


def test_a_simulations_own_mean_does_not_outrank_its_estimate(run):
    steps = "mu1, mu2 = [170, 60, 25, 9], [164, 55, 24, 9]\nmu1_hat, mu2_hat = A.mean(0), B.mean(0)\n"
    answer = run(SPLIT + steps + "w = mu1_hat - mu2_hat")
    assert (answer["first_wrong"], answer["cause"]) == ("w", "mean_gap")


def test_a_number_taken_from_every_entry_of_a_scatter_is_an_inner_product(run):
    steps = STEPS.replace(
        "(A - u1).T @ (A - u1), (B - u2).T @ (B - u2)", "A.T @ A - u1 @ u1, B.T @ B - u2 @ u2"
    )
    assert run(SPLIT + steps)["cause"] == "inner_product"
