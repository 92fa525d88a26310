"""What programs print, through fisher-cli check."""

import numpy as np
import pytest

from fisher_gui.checking.working import SYMBOLS
from tests.support import MEN, WOMEN, toy_text

# The toy set's right answers, and the steps that they hold.
OUTPUTS = {
    "MATLAB": (
        ">> lab1\n\nm1 =\n\n   176    68\n\nm2 =\n\n   162    53\n\n"
        "Sw =\n\n   1.0e+02 *\n\n    1.6000    1.3600\n"
        "    1.3600    2.0400\n\nw =\n\n    0.0577\n    0.0351\n\ny0 =\n\n   11.8716\n\nerr =\n\n  0\n",
        ["M1", "M2", "Sw", "w", "threshold", "errors"],
    ),
    "a wide matrix in pieces": (
        "Sb =\n Column 1:\n\n 196\n 210\n\n Column 2:\n\n 210\n 225\n",
        ["Sb"],
    ),
    "numpy": (
        "mean_male [176.  68.]\nmean_female [162.  53.]\nS_w:\n [[160. 136.]\n [136. 204.]]\n"
        "w: array([[0.05769231],\n       [0.03506787]])\nb = np.float64(-11.871606334841628)\naccuracy: 1.0",
        ["M1", "M2", "Sw", "w", "threshold", "errors"],
    ),
    "Chinese": (
        "男生均值：176，68\n类别 2 的均值向量为：[162 53]\n总类内离散度矩阵 Sw：\n160 136\n136 204\n"
        "最佳投影方向 w* = (0.8545, 0.5194)ᵀ, 阈值 w0 = 175.84",
        ["M1", "M2", "Sw", "w", "threshold"],
    ),
    "counted from 0": ("mu0 = [176. 68.]\nmu1 = [162. 53.]", ["M1", "M2"]),
    "no names": (
        "ans =\n 176 68\nans =\n 162 53\nans =\n 5.7692e-02\n 3.5068e-02\nans = 11.872",
        ["M1", "M2", "w", "threshold"],
    ),
    "names of its own": (
        "jz_a = 176 68\nzz = 160 136; 136 204\nfx = 0.05769 0.03507\nn = 8",
        ["M1", "Sw", "w"],
    ),
    "other things with like names": (
        "Sw = [160 136; 136 204]\nSw_inv = [0.0144 -0.0096; -0.0096 0.0113]\nw = 0.05769 0.03507\n"
        "阈值: 11.872\n该阈值下的错分数: 0\nm1 = 12.54",
        ["Sw", "w", "threshold", "errors"],
    ),
    "a dictionary": ("{'W': array([0.05769, 0.03507]), 'b': np.float64(-11.8716)}", ["w", "threshold"]),
    "w in parts": ("w1 = 0.05769, w2 = 0.03507, 偏置: -11.8716", ["w", "threshold"]),
    "an augmented vector": ("w = [0.05769, 0.03507, -11.87]", ["w", "threshold"]),
    "a formula": ("g(x) = 0.05769*x1 + 0.03507*x2 - 11.8716", ["w", "threshold"]),
    "a shape after a block": ("w: [0.05769 0.03507] (2,)\nm1 [176. 68.] 4", ["M1", "w"]),
    "a stray ans": ("w =\n 0.05769\n 0.03507\nans = 4", ["w"]),
    "the inverse called Sw": (
        "Sw = [0.0144231 -0.00961538; -0.00961538 0.0113122]\nw = 0.05769 0.03507",
        ["Sw", "w"],
    ),
    "bare numbers": ("0.05769, 0.03507, 11.87", ["w", "threshold"]),
}


@pytest.fixture
def check(cli, write):
    def check(text, training=None, encoding="utf-8"):
        training = training or write("toy.csv", toy_text())
        return cli("check", "--train", training, "--answer", write("out.txt", text, encoding), "--json").json

    return check


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
@pytest.mark.parametrize(("text", "symbols"), OUTPUTS.values(), ids=OUTPUTS)
def test_each_step_is_found_and_is_right(check, text, symbols, encoding):
    answer = check(text.replace("\n", "\r\n"), encoding=encoding)
    assert [(step["symbol"], step["right"]) for step in answer["steps"]] == [(each, True) for each in symbols]
    assert answer["verdict"] == ("right" if "w" in symbols else "incomplete")
    assert ("正确。" in answer["message"].splitlines()[0]) == ("w" in symbols)
    assert set(answer["unchecked"]) == {*SYMBOLS, "errors"} - set(symbols)


@pytest.mark.parametrize("text", ["hello", "error: 'x' undefined near line 3", "__import__('os')"])
def test_text_with_nothing_to_check_says_so(check, text):
    answer = check(text)
    assert not answer["steps"] and "没有找到可以核对的数" in answer["message"]


@pytest.mark.parametrize(
    ("text", "cause"), [("w = [nan nan]\ny0 = NaN", "step_not_finite"), ("w = 1 2; 3 4", "step_size")]
)
def test_a_step_that_cannot_be_compared_is_wrong(check, text, cause):
    answer = check(f"m1 = 176 68\n{text}")
    assert (answer["first_wrong"], answer["cause"], answer["steps"][0]["right"]) == ("w", cause, True)


def test_a_mistake_comes_with_its_cost_and_the_right_lines(check):
    answer = check("Sw = [160 136; 136 204]\nw = 0.05769 0.03507\ny0 = 23.743")
    assert (answer["first_wrong"], answer["cause"], answer["errors"]) == ("threshold", "not_halved", 4)
    assert all(
        text in answer["message"] for text in ("没有除以 2", "错分 4 个", "w' * (M1 + M2) / 2", "w @ (M1")
    )


# On class328: w and the threshold, the first wrong step, and the cause or the other definition.
STUDENTS = [
    ("0.971458 0.237213 177.916", None, None),
    ("0.403135 0.0984384 73.8313", None, None),
    ("0.000558023 0.000136259 0.102198", None, None),
    ("0.00123661 0.000301958 0.222904", None, None),
    ("0.208857 0.0742986 39.6328", None, "covariances"),
    ("0.00189507 0.000383966 0.342395", None, "weighted_scatters"),
    ("-0.0000285555 0.000484708 0.0169597", "w", "wrong_count"),
    ("0.00109794 0.000338099 0.204402", "w", "integer_division"),
    ("0.00156272 0.000285006 0.280472", "w", "one_scatter"),
    ("210279 500824 65173700", "w", "no_inverse"),
    ("0.00396425 0.00260436 0.823092", "w", "elementwise_inverse"),
    ("12.6755 15.8302 3076.85", "w", "mean_gap"),
    ("0.00123661 0.000301958 0.452953", "threshold", "not_halved"),
    ("0.00123661 0.000301958 0.0102273", "threshold", "half_difference"),
    ("0.00123661 0.000301958 0.221113", "threshold", "crossed_weights"),
    ("0.00123661 0.000301958 0.230049", "threshold", "logarithm_added"),
]


@pytest.mark.parametrize(("scale", "order", "form"), [(1, 1, ".6g"), (-7.3, -1, ".4g")])
@pytest.mark.parametrize(("numbers", "first_wrong", "cause"), STUDENTS)
def test_the_answers_that_students_get(check, data, numbers, first_wrong, cause, scale, order, form):
    *weights, threshold = (format(scale * float(word), form) for word in numbers.split())
    answer = check(
        f"w = {' '.join(weights[::order])}\nthreshold = {threshold}", data / "class328/dataset1.txt"
    )
    assert answer["first_wrong"] == first_wrong
    assert [answer["cause"] or (answer["other_definitions"] or [None])[0]] == [cause]


def test_four_decimals_are_a_mistake_when_copied_but_not_when_displayed(check, data):
    copied = check("w = 0.0012 0.0003\ny0 = 0.2318", data / "class328/dataset1.txt")
    assert (copied["first_wrong"], copied["cause"]) == ("w", "rounded")
    shown = check("m1 = 174.9960 67.2340\nw = 0.0012 0.0003\ny0 = 0.2265", data / "class328/dataset1.txt")
    assert shown["first_wrong"] is None and "多保留几位" in shown["message"]


def test_a_published_answer_is_right(check, data):
    assert check("w = 0.9185 0.3953\ny0 = 0.5128", data / "sheets/points-b.csv")["first_wrong"] is None


@pytest.mark.parametrize(
    ("rule", "verdict", "cause"),
    [
        ("0.05769231 0.03506787 11.871606", "right", None),
        ("-5.769231 -3.506787 -1187.1606", "right", None),
        ("0.05769231 0.03506787 -11.871606", "wrong", "negated"),
        ("0.05769231 0.03506787 13", "wrong", None),
    ],
)
def test_a_rule_is_reported_as_check_reports_it(cli, toy, check, rule, verdict, cause):
    answer = cli("evaluate", "--train", toy, "--rule", *rule.split(), "--json").json["answer"]
    *weights, threshold = rule.split()
    checked = check(f"w = {' '.join(weights)}\nthreshold = {threshold}")
    assert (answer["verdict"], answer["cause"]) == (verdict, cause)
    assert answer.keys() == checked.keys() and answer["message"] == checked["message"]


def test_a_w_that_may_be_of_other_rows_is_not_blamed_until_a_mean_shows_the_same_rows(check):
    alone = check("w = 0.06123 0.02987")
    assert (alone["verdict"], alone["first_wrong"]) == ("incomplete", None) and "加一行" in alone["message"]
    assert check("m1 = 176 68\nw = 0.06123 0.02987")["verdict"] == "wrong"


def test_a_block_that_could_be_w_is_listed_and_the_rest_does_not_pass(check):
    answer = check("m1 = 176 68\nm2 = 162 53\nfx = 0.06123 0.02987")
    assert (answer["verdict"], answer["unread"]) == ("incomplete", ["fx"])


def test_the_a_of_least_squares_must_be_its_own_and_have_enough_digits(cli, toy, write):
    def verdict(text, *data):
        answer = write("a.txt", text)
        return cli("check", *data, "--methods", "mse", "--answer", answer, "--json").json

    separating = verdict("a = 1 0 -169", "--train", toy)
    assert (separating["verdict"], separating["errors"]) == ("wrong", 0)
    assert "有效数字不足三位" in verdict("a = 0.1 0.0 -15", "--example")["message"]


def test_a_perceptron_may_call_the_other_class_first_and_is_not_blamed_without_a_solution(cli, toy, write):
    def verdict(*data):
        answer = write("a.txt", "a = -1 0 169")
        return cli("check", *data, "--methods", "perceptron", "--answer", answer, "--json").json["verdict"]

    assert (verdict("--train", toy), verdict("--example")) == ("right", "incomplete")


def test_with_one_feature_a_w_alone_proves_nothing(cli, toy, write):
    arguments = "--train", toy, "--features", "身高", "--answer", write("w.txt", "w = 0.123")
    assert cli("check", *arguments, "--json").json["verdict"] == "incomplete"


def test_a_vector_may_have_its_constant_first(cli, toy, write):
    signs = np.repeat([1, -1], 4)
    vector = np.linalg.lstsq(np.column_stack([np.ones(8), MEN + WOMEN]), signs)[0]
    answer = write("a.txt", f"a = {vector.round(6).tolist()}")
    assert (
        cli("check", "--train", toy, "--methods", "mse", "--answer", answer, "--json").json["verdict"]
        == "right"
    )


def test_a_threshold_without_w_may_be_of_the_pooled_covariance(check):
    # Sw / (N − 2) makes w, and so the threshold, 6 times as large.
    answer = check(f"m1 = 176 68\nm2 = 162 53\nthreshold = {6 * 11.871606:.4f}")
    assert {step["symbol"]: step["mark"] for step in answer["steps"]}["threshold"] == "right"


def test_a_classs_error_rate_is_over_its_own_samples(cli, write):
    result = cli("evaluate", "--example", "--json").json
    (_right, wrong), w = result["results"][0]["confusion"][0], result["fisher"]["w"]
    text = (
        f"w = {w}\nthreshold = {result['fisher']['thresholds']['midpoint']}\nerror_rate = {wrong / 250:.6f}"
    )
    steps = cli("check", "--example", "--answer", write("a.txt", text), "--json").json["steps"]
    assert (steps[-1]["symbol"], steps[-1]["mark"]) == ("errors", "right")
