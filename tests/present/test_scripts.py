import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

from fisher_gui import exports
from fisher_gui.core.classifiers.fisher import directions
from fisher_gui.core.classifiers.fisher_two import THRESHOLD
from fisher_gui.model import edits
from fisher_gui.model.results.analysis import analyse
from fisher_gui.storage.project_file import open_example
from tests.present.problems import KINDS, experiment_of, hard_experiment
from tests.support import HOSTILE_NAMES, random_experiment


def hostile():
    experiment = edits.rename_set(
        random_experiment(2, dimension=3, names=HOSTILE_NAMES[1:]), 1, HOSTILE_NAMES[3]
    )
    experiment = edits.rename_classes(experiment, HOSTILE_NAMES[0], '"\\n')
    return edits.change_settings(
        experiment, threshold="prior", priors=None, covariance="independent", losses=(1, 3)
    )


PROJECTS = {
    "example": lambda: open_example("simulated"),
    "odd names and settings": hostile,
    "Fisher alone, tested on the rest": lambda: edits.change_settings(
        random_experiment(6), methods=("fisher",), class_limit=9
    ),
    "three classes": lambda: random_experiment(4, 150, 4, classes=3),
    "four classes by pairs": lambda: edits.change_settings(
        random_experiment(5, 200, 2, classes=4),
        scheme="pairs",
        threshold="prior",
        priors=(0.1, 0.2, 0.3, 0.4),
    ),
    "a singular Sw": lambda: hard_experiment("singular", 11),
    "one feature": lambda: edits.change_settings(
        random_experiment(3, dimension=1), threshold="weighted", covariance="pooled", divisor="ml"
    ),
}
COMMANDS = {
    ".py": lambda path: [
        sys.executable,
        "-c",
        f"import runpy; runpy.run_path({str(path)!r})['plt'].savefig('figure.svg')",
    ],
    ".m": lambda path: [
        "octave-cli",
        "-q",
        "--eval",
        f"set(0, 'defaultfigurevisible', 'off'); run('{path}'); print -dsvg figure.svg",
    ],
}


def printed_errors(output):
    return [line.split(": ")[-1].split(",")[0] for line in output.splitlines() if line.endswith("%")]


def errors_of(analysis):
    counts = [outcome.confusion for each in analysis.evaluations for outcome in each.outcomes.values()]
    return [
        " + ".join(str(each.wrong(at)) for at in range(len(each.counts))) + f" = {each.errors}"
        for each in counts
    ]


def outputs_without_figures(analyses, folder, suffix):
    """Return what each analysis's script prints. One process runs them all, since it is slow to start."""
    if suffix == ".m" and not shutil.which("octave-cli"):
        pytest.skip("Octave is not installed")
    paths = [folder / f"lab{at}{suffix}" for at in range(len(analyses))]
    for analysis, path in zip(analyses, paths, strict=True):
        exports.export_script(analysis, path, 1)
        path.write_bytes(re.split(rb"identity = eye|def plain", path.read_bytes())[0])
    if suffix == ".m":
        (folder / "every.m").write_text("".join(f"clear; {path.stem}; disp('END');\n" for path in paths))
        command = ["octave-cli", "-q", "every.m"]
    else:
        program = "import runpy, sys\nfor path in sys.argv[1:]: runpy.run_path(path); print('END')"
        command = [sys.executable, "-X", "utf8", "-c", program, *(path.name for path in paths)]
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    assert result.returncode == 0, result.stderr
    return result.stdout.split("END\n")[:-1]


@pytest.mark.parametrize("suffix", COMMANDS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_script_counts_the_same_errors_on_hard_problems(tmp_path, kind, suffix):
    seeds = range(int(os.environ.get("FISHER_GUI_TEST_SEEDS", 30)))
    analyses = {seed: analyse(hard_experiment(kind, seed)) for seed in seeds}
    trained = {seed: analysis for seed, analysis in analyses.items() if "fisher" in analysis.classifiers}
    outputs = outputs_without_figures(list(trained.values()), tmp_path, suffix)
    assert len(trained) > len(seeds) / 2
    printed = dict(zip(trained, map(printed_errors, outputs), strict=True))
    assert [seed for seed in trained if printed[seed] != errors_of(trained[seed])] == []


def test_two_classes_tie_alike_in_the_results_the_thresholds_and_the_script(tmp_path):
    analysis = analyse(hard_experiment("ties", 388))
    (output,) = outputs_without_figures([analysis], tmp_path, ".py")
    assert printed_errors(output) == errors_of(analysis)
    rule = analysis.experiment.settings.options[THRESHOLD]
    assert analysis.thresholds[rule].confusions[0] == analysis.outcomes_on(0)["fisher"].confusion


def test_a_pairs_tie_goes_to_the_later_class_when_its_means_are_about_the_origin():
    shape = np.array([[1, 1], [-1, -1], [3, -3], [-3, 3]])
    experiment = experiment_of([shape + mean for mean in ([3, -1], [-3, 1], [900, 0])], scheme="pairs")
    # w is along (11, 7).
    on_the_boundary = np.outer([7.0, -11.0], np.arange(-3, 4))
    assert analyse(experiment).classifiers["fisher"].rules[0, 1].decide(on_the_boundary).tolist() == [1] * 7


@pytest.mark.parametrize("suffix", COMMANDS)
def test_the_next_class_signs_a_direction_on_which_the_first_is_at_the_mean(tmp_path, suffix):
    cross = np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
    sides = (1, -1)
    analyses = [
        analyse(experiment_of([cross + mean for mean in ([0, 3], [6 * side, 0], [-6 * side, 0])]))
        for side in sides
    ]
    outputs = outputs_without_figures(analyses, tmp_path, suffix)
    for side, analysis, output in zip(sides, analyses, outputs, strict=True):
        # Sw = 6I and N − K = 9.
        expected = pytest.approx(np.sqrt(1.5) * np.diag([side, 1]))
        assert np.array([line.split()[2:] for line in output.splitlines()[:2]], float) == expected
        assert directions(analysis.training.scatters).vectors == expected


@pytest.mark.parametrize("suffix", COMMANDS)
@pytest.mark.parametrize("name", PROJECTS)
def test_a_script_computes_the_same_results(tmp_path, name, suffix):
    if suffix == ".m" and not shutil.which("octave-cli"):
        pytest.skip("Octave is not installed")
    analysis, path = analyse(PROJECTS[name]()), tmp_path / f"lab{suffix}"
    exports.export_script(analysis, path, 1)
    environment = {**os.environ, "MPLBACKEND": "agg", "PYTHONUTF8": "1", "LC_ALL": "C.UTF-8"}
    # With a display, Octave picks a toolkit that can't print a hidden figure.
    environment.pop("DISPLAY", None)
    result = subprocess.run(
        COMMANDS[suffix](path),
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert result.returncode == 0, result.stderr
    lines = result.stdout.splitlines()
    if fisher := analysis.fisher:
        assert list(map(float, lines[0].split()[2:])) == pytest.approx(fisher.weights, rel=1e-9)
        thresholds = [each.value for each in analysis.thresholds.values()]
        assert list(map(float, lines[1].split()[2:])) == pytest.approx(thresholds, rel=1e-9)
    assert printed_errors(result.stdout) == errors_of(analysis)
    rates = [
        outcome.confusion.error_rate for each in analysis.evaluations for outcome in each.outcomes.values()
    ]
    assert re.findall(r"[0-9.]+%$", result.stdout, re.MULTILINE) == [f"{rate:.2%}" for rate in rates]
    assert any(line.startswith("classify(") for line in lines)
    assert lines[-1].startswith(
        "其余样本" if analysis.outcomes_on_rest else analysis.experiment.sets[-1].name
    )
    assert "<svg" in (tmp_path / "figure.svg").read_text("utf-8")


@pytest.mark.parametrize("name", PROJECTS)
def test_the_matlab_script_keeps_to_what_an_old_version_can_run(tmp_path, name):
    """Read as GBK and run as a section, with Octave warning of any implicit expansion."""
    path = tmp_path / "lab.m"
    exports.export_script(analyse(PROJECTS[name]()), path, 1)
    lines = path.read_bytes().decode("gbk", "replace").splitlines()
    assert len(lines) == len(path.read_bytes().splitlines())
    assert all(line.split("% ")[0].isascii() for line in lines)
    if not shutil.which("octave-cli"):
        pytest.skip("Octave is not installed")
    (tmp_path / "section.txt").write_text("\n".join(lines).split("identity = eye")[0], "utf-8")
    # Octave's own functions use its extensions, so they are loaded by a first run.
    program = "t = fileread('section.txt'); eval(t); warning('on', 'Octave:language-extension'); eval(t);"
    result = subprocess.run(["octave-cli", "-q", "--eval", program], cwd=tmp_path, capture_output=True)
    assert result.returncode == 0 and result.stdout.count(b"classify(") == 2
    assert b"broadcast" not in result.stderr
