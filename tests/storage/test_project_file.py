import json
import os
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fisher_gui.columns import Column
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.trials import Plan
from fisher_gui.model.experiment import Experiment, Exploration, Pinned
from fisher_gui.model.project import Author, Project
from fisher_gui.model.results.analysis import analyse
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.model.settings import Settings
from fisher_gui.storage.project_file import decode, encode, open_project, save_project
from tests.support import ROOT, TOY_W, toy_experiment

VERSION_1 = ROOT / "tests" / "projects" / "version-1.fisher"
numbers = st.floats(-1e15, 1e15)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX resource limits")


@st.composite
def projects(draw):
    names = draw(st.lists(st.text(min_size=1, max_size=5), min_size=1, max_size=3, unique=True))
    rows = draw(
        st.lists(st.lists(numbers | st.just(np.nan), min_size=len(names), max_size=len(names)), max_size=6)
    )
    labels = [draw(st.integers(-1, 1)) for _row in rows]
    sample_set = SampleSet.typed([Column(name, draw(st.text(max_size=2))) for name in names], rows, labels)
    settings = st.builds(
        Settings().changed,
        priors=st.none() | st.tuples(numbers, numbers),
        losses=st.tuples(numbers, numbers),
        features=st.just(tuple(names)),
        rule=st.lists(numbers, max_size=3).map(tuple),
        leave_one_out=st.booleans(),
    )
    experiment = Experiment(
        sets=(sample_set, replace(sample_set, name=draw(st.text(min_size=1)), split=(0.3, 5))),
        settings=draw(settings),
        pinned=tuple(draw(st.lists(st.builds(Pinned, settings, st.text(max_size=3)), max_size=2))),
        plan=Plan(0.25, 7, draw(st.booleans()), draw(st.booleans())),
        workings={(tuple(names), ("男", "女")): {"w": draw(st.text())}},
        recorded=(tuple((name, draw(numbers)) for name in names),),
        exploration=Exploration(draw(st.floats(-90, 90)), draw(numbers)),
        axes=tuple(names[:2]),
        name=draw(st.text()),
    )
    return Project((experiment,), author=Author(draw(st.text()), draw(st.text()), draw(st.text())))


@given(projects())
def test_what_is_saved_opens_the_same(project):
    again, experiment = decode(encode(project)), project.experiment
    opened = again.experiment
    assert again.author == project.author
    for field in (
        "classes",
        "settings",
        "pinned",
        "recorded",
        "axes",
        "exploration",
        "name",
        "plan",
        "workings",
    ):
        assert getattr(opened, field) == getattr(experiment, field)
    for new, old in zip(opened.sets, experiment.sets, strict=True):
        assert (new.name, new.columns, new.split) == (old.name, old.columns, old.split)
        assert all(np.array_equal(*pair, equal_nan=True) for pair in zip(new.arrays, old.arrays, strict=True))
    # However odd the data, the analysis has a problem to report rather than a NaN.
    for evaluation in analyse(opened).evaluations:
        assert all(np.isfinite(outcome.scores).all() for outcome in evaluation.outcomes.values())


def test_a_version_1_file_opens_whole():
    project = open_project(VERSION_1)
    (experiment,) = project.experiments
    assert experiment.settings == Settings().changed(
        threshold="weighted",
        priors=(0.75, 0.25),
        covariance="pooled",
        divisor="ml",
        losses=(1, 3),
        window=0.8,
        neighbours=3,
        rule=(1, 0.5, 200),
        methods=("fisher", "bayes", "parzen", "knn", "kl"),
        leave_one_out=True,
        folds=2,
        seed=7,
    )
    assert (project.author, experiment.exploration) == (("示例", "001", "一班"), (15, 0.25))
    assert (experiment.recorded, experiment.axes) == (((("身高", 165), ("体重", 56)),), ("体重", "身高"))
    assert experiment.pinned == (Pinned(experiment.settings),) and [
        each.name for each in experiment.sets
    ] == [
        "",
        "check",
    ]
    analysis = analyse(experiment)
    assert analysis.fisher.weights == pytest.approx(TOY_W, abs=1e-8)
    assert analysis.sets[0].problem(8).arguments == {
        "column": "体重",
        "text": "不详",
        "file": "class.csv",
        "row": 10,
    }
    assert experiment.training.sources[0].notes[0].code == "note_converted"


def _paths(node, path=()):
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    return [path] * bool(path) + [each for key, child in children for each in _paths(child, (*path, key))]


@pytest.mark.parametrize("junk", [None, "x", -7, 1e300, [], {}, [[1]]])
def test_junk_anywhere_is_refused_or_harmless(junk):
    original = VERSION_1.read_bytes()
    for path in _paths(json.loads(original)):
        document = node = json.loads(original)
        document["settings"] |= {"extra_methods": ["kl"] * 3, "leave_one_out": False}
        for key in path[:-1]:
            node = node[key]
        node[path[-1]] = junk
        try:
            experiment = decode(json.dumps(document).encode()).experiment
        except ProblemError as error:
            assert error.problem.code == "damaged_project"
        else:
            assert len(analyse(experiment).sets) == 2


def test_newer_and_cut_files_are_refused_by_name(write):
    whole = encode(Project.of(toy_experiment()))
    for content, code in (
        (whole.replace(b'"version":3', b'"version":4'), "newer_project"),
        (whole[:-20], "damaged_project"),
    ):
        with pytest.raises(ProblemError, match=code) as raised:
            open_project(write("lab.fisher", content))
        assert raised.value.problem.arguments["file"] == "lab.fisher"


def test_a_read_only_file_and_a_missing_folder_are_refused(write, tmp_path):
    path = write("lab.fisher", b"old")
    path.chmod(0o444)
    for target, code in ((path, "write_denied"), (tmp_path / "gone" / "lab.fisher", "folder_missing")):
        with pytest.raises(ProblemError, match=code):
            save_project(Project.of(toy_experiment()), target)
    assert path.read_bytes() == b"old"


@posix_only
def test_a_write_that_really_fails_leaves_the_old_file(write, tmp_path):
    path = write("lab.fisher", b"old")
    program = (
        "import resource, sys; from fisher_gui.cli import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)); sys.exit(main(sys.argv[1:]))"
    )
    command = [sys.executable, "-B", "-c", program, "evaluate", "--example", "--lang", "en", "--save", path]
    result = subprocess.run(command, capture_output=True)
    assert result.returncode == 1 and b"disk is full" in result.stderr
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"old"


def test_a_kill_in_mid_save_leaves_a_whole_file(tmp_path):
    path = tmp_path / "lab.fisher"
    save_project(Project.of(toy_experiment()), path)
    program = (
        "import pathlib, sys; from fisher_gui.storage.access import write_whole\n"
        "path = pathlib.Path(sys.argv[1])\n"
        "content = path.read_bytes() + b' ' * 30_000_000\nwhile True: write_whole(path, content)"
    )
    with subprocess.Popen([sys.executable, "-c", program, path]) as process:
        while process.poll() is None and not list(tmp_path.glob(".*.part")):
            time.sleep(0.001)
        assert process.poll() is None
        process.kill()
    assert len(open_project(path).experiment.training) == 8


@posix_only
def test_a_read_only_folder_leaves_the_old_file(write, tmp_path):
    path = write("lab.fisher", b"old")
    # Root may write anywhere, so the child stops being root first.
    program = (
        "import os, pathlib; from fisher_gui.storage.access import write_whole\n"
        "if os.getuid() == 0: os.setuid(65534)\n"
        "write_whole(pathlib.Path('lab.fisher'), b'new')"
    )
    tmp_path.chmod(0o555)
    result = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    tmp_path.chmod(0o755)
    assert b"write_denied" in result.stderr and path.read_bytes() == b"old"


def test_twin_names_in_a_version_1_file_are_told_apart():
    document = json.loads(VERSION_1.read_bytes())
    document["classes"] = ["男", "男"]
    for column in document["sets"][1]["columns"]:
        column["name"] = "身高"
    experiment, before = decode(json.dumps(document).encode()).experiment, open_project(VERSION_1).experiment
    assert len(set(experiment.class_names)) == len(set(experiment.sets[1].column_names)) == 2
    assert experiment.sets[1].values.tolist() == before.sets[1].values.tolist()
    assert analyse(experiment).training.counts == (4, 4)


def test_a_version_2_file_opens_whole():
    path = VERSION_1.with_name("version-2.fisher")
    project = open_project(path)
    experiment, named = project.experiments
    saved, again = json.loads(path.read_bytes()), json.loads(encode(project))
    for document in (saved, again):
        for source in (source for each in document["sets"] for source in each["sources"]):
            # These only served to read the file again, and a reading's layout has taken their place.
            for field in ("fingerprints", "turned", "layout", "row_count", "lines", "row_names"):
                source.pop(field, None)
            if name := source["options"]["file_class"]:
                source["options"] |= {"label_values": [name], "class_keys": [name]}
    first = again["experiments"][0]
    assert again["sets"] == saved.pop("sets") and first["sets"] == again["experiments"][1]["sets"]
    assert {*again["report_parts"], *first["reported_trials"]} == set(saved.pop("report_parts"))
    assert [row.pop("in_report") for row in saved["pinned"]][-1] and saved.pop("version") == 2
    for settings in (saved["settings"], *saved["pinned"]):
        settings["methods"] = ["fisher", "bayes", *settings.pop("extra_methods")]
    assert {key: (again | first)[key] for key in saved} == saved
    assert experiment.reported_trials and not named.reported_trials
    assert (named.name, named.settings, named.pinned) == ("全部", experiment.pinned[-1].settings, ())
    assert (experiment.pinned[-1].name, experiment.sets[-1].split, experiment.plan.best_first) == (
        "全部",
        (0.2, 7),
        True,
    )
    assert list(experiment.other_answers.values()) == [(1, 168)] and experiment.training.corrected["体重"][0]
    assert len(analyse(experiment).classifiers) == 10 and experiment.settings.class_limit == 9
