"""Values from R (MASS's lda and qda) for the real class files, through the command line."""

import pytest

from tests.support import errors

CLASS328 = "--train class328/dataset1.txt --test shoe/boy2009.txt shoe/girl2009.txt"
CLASSIC = "--train classic/MALE.TXT classic/FEMALE.TXT --test classic/test1.txt --test classic/test2.txt"
TEN = "--train ten-features/dataset3.txt --test ten-features/dataset4.txt"

# class328: training, leave-one-out, shoe 2009; classic: training, leave-one-out, test1, test2
ERRORS = [
    ("fisher", "", "21+6 21+6 14+2 8+4 9+4 0+1 27+2"),
    ("fisher", "--threshold weighted", "69+2 69+2 33+0 8+4 8+4 0+1 27+2"),
    ("fisher", "--threshold prior --prior 0.75", "11+13 11+13 5+6 3+12 3+12 0+2 12+6"),
    ("bayes", "--covariance pooled --prior 0.75", "11+13 11+13 5+6 3+12 3+12 0+2 12+6"),
    ("bayes", "", "23+6 23+6 15+2 6+6 6+6 1+0 31+1"),
    ("bayes", "--prior 0.75", "12+12 12+12 9+8 3+13 3+13 0+3 8+6"),
    ("bayes", "--prior 0.9", "6+20 6+20 4+10 0+24 1+24 0+4 4+13"),
    ("bayes", "--loss 1 3", "40+2 40+4 19+1 14+1 14+1 5+0 60+1"),
    ("bayes", "--covariance independent", "25+5 25+6 14+2 8+4 8+4 0+1 27+2"),
]
PARAMETERS = {
    CLASS328: {
        "counts": [250, 78],
        "means": [174.996, 67.234, 162.3205128205, 51.4038461538],
        "scatters": [7078.496, 5662.234, 24496.561, 1630.987179487, 647.403846154, 2088.528846154],
        "w": [0.001236610652403, 0.000301958297649],
        "criterion": 0.0204546887775,
        "thresholds": [0.226476437523, 0.231839557142, 0.223106461178],
        "projected": [0.220950422315, 0.241253776963],
        "full": [0.104726307858, 0.999698576295],
        "pooled": [0.141670884466, 0.991977200178],
        "auc": [0.951945412311],
    },
    CLASSIC: {
        "counts": [50, 50],
        "means": [173.920, 65.502, 162.840, 52.596],
        "scatters": [1037.68, 1152.908, 2994.9098, 2196.72, 776.268, 1556.4392],
        "w": [0.00232117671838, 0.00185176781283],
        "criterion": 0.049617553432,
        "thresholds": [0.50018477342, 0.50018477342, 0.488974443944],
        "projected": [0.486693156051, 0.542793202769],
        "full": [0.187574366402, 0.994365712612],
        "pooled": [0.210456075816, 0.984866959152],
        "auc": [1, 0.97984],
    },
}


@pytest.fixture
def run(cli, data, monkeypatch):
    monkeypatch.chdir(data)
    return lambda line: cli(*line.split(), "--json").json


@pytest.mark.parametrize(("classifier", "options", "expected"), ERRORS)
def test_errors(run, classifier, options, expected):
    answers = [run(f"evaluate {files} --loo {options}") for files in (CLASS328, CLASSIC)]
    assert [cell for answer in answers for cell in errors(answer, classifier)] == expected.split()


def test_the_typed_rule(run):
    rounded = "--rule 0.0012 0.0003 0.2318 --lang en"
    answer = run(f"evaluate {CLASS328} --loo {rounded}")
    assert errors(answer, "typed") == ["151+0", "62+0"]
    assert all(
        text in answer["answer"]["message"] for text in ("weighted threshold", "151 errors", "71 with")
    )
    fields = [answer["answer"][key] for key in ("verdict", "cause", "errors", "midpoint_errors")]
    assert fields == ["wrong", "rounded", 151, 27]
    assert errors(run(f"evaluate {CLASSIC} {rounded}"), "typed")[1:] == ["9+0", "151+0"]


@pytest.mark.parametrize("files", PARAMETERS)
def test_parameters(run, files):
    answer = run(f"evaluate {files} --prior 0.75")
    fisher = answer["fisher"]
    classify = f"classify {files.split(' --test')[0]} --values"
    verdicts = {
        covariance: [run(f"{classify} {person} --covariance {covariance}") for person in ("165 56", "178 70")]
        for covariance in ("full", "pooled")
    }
    found = {
        "counts": answer["counts"],
        "means": [value for mean in fisher["means"] for value in mean],
        "scatters": [value for each in fisher["scatters"] for value in (*each[0], each[1][1])],
        "w": fisher["w"],
        "criterion": fisher["criterion"],
        "thresholds": list(fisher["thresholds"].values()),
        "projected": [
            each["fisher"]["score"] + fisher["thresholds"]["midpoint"] for each in verdicts["full"]
        ],
        **{key: [each["bayes"]["posterior"] for each in found] for key, found in verdicts.items()},
        "auc": [each["auc"] for each in answer["results"] if each["classifier"] == "fisher"][1:],
    }
    for key, expected in PARAMETERS[files].items():
        assert found[key] == pytest.approx(expected, rel=1e-10), key
    assert [each["fisher"]["class"] for each in verdicts["full"]] == ["女", "男"]


def test_ten_features(run):
    answer = run(f"evaluate {TEN} --loo")
    assert errors(answer, "fisher") == ["37+53", "38+54", "30+3"]
    assert errors(answer, "bayes") == ["67+24", "69+25", "51+1"]
    chosen = run("evaluate --train ten-features/dataset4.txt --features 5 3")
    assert chosen["fisher"]["w"] == pytest.approx(PARAMETERS[CLASS328]["w"], rel=0.01)


def test_a_singular_class_stops_only_bayes(run):
    answer = run("evaluate --train ten-features/dataset3_10.txt")
    assert [each["classifier"] for each in answer["results"]] == ["fisher"]
    assert answer["problems"][-1]["code"] == "class_too_small"


@pytest.mark.parametrize(
    ("files", "repeated"),
    [
        (CLASS328, False),
        (CLASSIC, False),
        ("--train class328/dataset1.txt --test classic/test2.txt", True),
        ("--train shoe/boy2009.txt shoe/girl2009.txt --test shoe/boy2011.txt shoe/girl2011.txt", True),
        ("--train shoe/boy2011.txt shoe/girl2011.txt --test shoe/boy2009.txt shoe/girl2009.txt", True),
        ("--train shoe/boy2011.txt shoe/girl2011.txt --test shoe/boy2017.txt shoe/girl2017.txt", False),
        ("--train surveys/dirty921.xlsx --test class328/dataset1.txt", False),
    ],
)
def test_repeats_are_told_from_chance(run, files, repeated):
    assert ("repeats_training" in [each["code"] for each in run(f"evaluate {files}")["problems"]]) == repeated


def test_sixteen_against_seventeen_is_too_close_to_call(cli, run):
    assert (
        "16 errors and Bayes 17: no significant difference"
        in cli("evaluate", *CLASS328.split(), "--lang", "en").out
    )
