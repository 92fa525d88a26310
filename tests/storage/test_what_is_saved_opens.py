"""The model's rules are all that opening a file asks, and every field survives."""

import dataclasses
import json
from dataclasses import replace

import numpy as np
import pytest

from fisher_gui.core.classifiers import OPTIONS, TICKABLE_METHODS
from fisher_gui.core.options import Choice, Number, Numbers, Switch
from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.core.trials import Plan
from fisher_gui.model import edits
from fisher_gui.model.classes import SampleClass
from fisher_gui.model.experiment import Experiment, Exploration, Pinned, Viewpoint
from fisher_gui.model.project import Author, Program, Project
from fisher_gui.model.reading import Header, Part, Reading
from fisher_gui.model.results.analysis import analyse
from fisher_gui.model.sample_set import Mark
from fisher_gui.model.selection import Selection, SelectionStep
from fisher_gui.model.settings import Settings
from fisher_gui.model.source import Source
from fisher_gui.present.wording.messages import sentence
from fisher_gui.storage import project_file
from fisher_gui.storage.project_file import decode, encode, open_project, save_project
from tests.support import ROOT, toy_experiment

VERSION_2 = ROOT / "tests" / "projects" / "version-2.fisher"
# They may name the station, its user or other people.
NEVER_SAVED = {"path", "label_path", "text"}


def another_value(option):
    if isinstance(option, Choice):
        return option.choices[-1]
    if isinstance(option, Switch):
        return not option.default
    if isinstance(option, Number):
        return 3 if option.is_whole else 0.25
    return 0.25, 0.75


def project_with_nothing_at_its_default():
    options = {key: another_value(option) for key, option in OPTIONS.items()}
    settings = Settings(("体重",), ("b", "a"), Settings().options, ("knn",), True, 3, 7, 9).changed(**options)
    source = Source(
        file="a.xlsx",
        sheet="二班",
        checksum=12,
        reading=Reading(
            encoding="gb18030",
            separator=";",
            turned=True,
            parts=(Part("二班", "a", "体重", 3),),
            headers={"二班": Header(2, 4)},
            titles=("重量", "类"),
            label=1,
            one_hot=(0, 1),
            names={1: "", 0: "体重"},
            unticked=(0,),
            units={0: "斤"},
            decimal="comma",
            file_class="a",
            meanings={"1": "a", "2": "b"},
            classes=("b", "a"),
            unknown=("待判",),
            people=False,
        ),
        notes=(Problem("note_titles", {"count": 2}),),
        row_count=9,
        row_names={4: "福建"},
        lines=(1, 1, 2, 2),
        label_file="y.csv",
        pasted=True,
    )
    rows = replace(
        toy_experiment().training.take(np.array([0, 7])),
        name="rows",
        marks=np.array([Mark.KEPT, Mark.SUMMARY], np.int8),
        origins=np.array([0, -1], np.int32),
        file_rows=np.array([4, 0], np.int32),
        sources=(source,),
        example="iris",
        unread={"体重": np.array([0, "不详"], object)},
        corrected={"身高": np.array([True, False])},
        split=(0.25, 3),
    )
    question = ("身高",), ("a", "b")
    experiment = Experiment(
        sets=(rows,),
        classes=(SampleClass("a", "甲"), SampleClass("b", "乙")),
        settings=settings,
        pinned=(Pinned(settings, "一"),),
        recorded=((("体重", 60.5),),),
        other_answers={question: (1.5, 2.5)},
        axes=("体重", "身高"),
        exploration=Exploration(10.0, 0.5),
        plan=Plan(0.25, 7, True, True),
        workings={question: {"w": "1.5"}},
        reported_trials=("size",),
        name="第二问",
        focus="knn",
        viewpoint=Viewpoint(5.0, 15.0),
        last_selection=Selection(
            "stepwise",
            ("身高", "体重"),
            ("体重",),
            (SelectionStep("体重", True, 4.5, 0.25),),
            ("甲", "乙"),
            (3, 4),
            77,
        ),
    )
    author, program = Author("张三", "001", "一班"), Program("a.m", "w = 1")
    return Project((Experiment(), experiment), 1, author, ("roc",), (program,))


def fields_of(value):
    """A record's fields, each with its default or MISSING."""
    if dataclasses.is_dataclass(value):
        return {
            field.name: field.default_factory() if callable(field.default_factory) else field.default
            for field in dataclasses.fields(value)
        }
    defaults = getattr(value, "_field_defaults", {})
    return {name: defaults.get(name, dataclasses.MISSING) for name in getattr(value, "_fields", ())}


def leaves(value, path=()):
    """Every plain value inside, by its path."""
    if fields := fields_of(value):
        parts = {name: getattr(value, name) for name in fields if name not in NEVER_SAVED}
    elif isinstance(value, dict):
        parts = value
    elif isinstance(value, tuple | list | np.ndarray):
        parts = dict(enumerate(value))
    else:
        return {path: value}
    return {at: leaf for name, part in parts.items() for at, leaf in leaves(part, (*path, name)).items()}


def test_every_field_survives_saving():
    project = project_with_nothing_at_its_default()
    experiment = project.experiment
    rows, source = experiment.training, experiment.training.sources[0]
    records = (
        experiment,
        experiment.settings,
        experiment.pinned[0],
        experiment.plan,
        rows,
        source,
        source.reading,
    )
    for record in (*records, project, project.author, experiment.exploration):
        for name, default in fields_of(record).items():
            is_set = leaves(getattr(record, name)) != leaves(default)
            assert is_set or name in NEVER_SAVED, f"give {name} a value in this test"
    assert experiment.settings.options.values.keys() == OPTIONS.keys()
    assert leaves(decode(encode(project))) == leaves(project)


BROKEN = {
    "a class ticked twice": lambda experiment: edits.change_settings(experiment, classes=("男", "男")),
    "a tick for no class": lambda experiment: edits.change_settings(experiment, classes=("男", "M")),
    "a feature ticked twice": lambda experiment: edits.change_settings(experiment, features=("身高", "身高")),
    "an infinite prior": lambda experiment: edits.change_settings(experiment, priors=(np.inf, 0.5)),
    "a rule that is not a number": lambda experiment: edits.change_settings(
        experiment, rule=(np.nan, 1.0, 1.0)
    ),
    "an unknown choice": lambda experiment: edits.change_settings(experiment, threshold="median"),
    "a huge sample": lambda experiment: edits.set_values(experiment, 0, np.array([0]), 0, -1e31),
    "a label of no class": lambda experiment: edits.set_labels(experiment, 0, np.array([0]), 2),
    "no repeats": lambda experiment: replace(experiment, plan=Plan(repeats=0)),
}


@pytest.mark.parametrize("edit", BROKEN.values(), ids=BROKEN)
def test_an_edit_that_breaks_a_rule_is_refused_in_a_sentence(edit):
    with pytest.raises(ProblemError) as raised:
        edit(toy_experiment())
    assert sentence(raised.value.problem).endswith("。")


@pytest.mark.parametrize("changes", [{"rule": (1.0, 1.0, 1.5e35)}, {"priors": (1e40, -1e40)}])
def test_a_very_large_typed_number_is_saved_and_opens(changes):
    experiment = edits.change_settings(toy_experiment(), **changes)
    assert decode(encode(Project.of(experiment))).experiment.settings == experiment.settings


def test_a_save_that_would_not_open_fails_and_leaves_the_old_file(write, monkeypatch):
    path = write("lab.fisher", b"old")
    with pytest.raises(ProblemError, match="would_not_open"):
        save_project(replace(Project(), author=Author("\udcff")), path)
    monkeypatch.setattr(project_file, "encode", lambda project: encode(project)[:-9])
    with pytest.raises(ProblemError, match="would_not_open"):
        save_project(Project(), path)
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize(
    ("changes", "ticked"),
    [
        ({"classes": ["男", "女", "男"]}, ["男", "女"]),
        ({"classes": ["M", "R"]}, ["M", "R"]),
        ({"options": {"priors": [None, None], "rule": [1, 1, 1e200]}}, ["男", "女"]),
    ],
)
def test_settings_that_version_2_could_save_are_repaired(changes, ticked):
    document = json.loads(VERSION_2.read_bytes())
    labels = document["sets"][0]["labels"]
    document["classes"] = [{"key": name, "name": name} for name in "男女"]
    document["settings"] |= {"classes": ["男", "女"], **changes}
    document["pinned"] = [document["settings"]]
    experiment = decode(json.dumps(document).encode()).experiment
    assert experiment.class_names == ticked and experiment.training.labels.tolist() == labels


def test_every_released_project_opens_with_every_row(cli, data):
    paths = sorted((data.parent / "released").glob("*.fisher"))
    assert len(paths) >= 5
    for path in paths:
        saved = json.loads(path.read_bytes())
        assert list(map(len, open_project(path).experiment.sets)) == [
            len(each["labels"]) for each in saved["sets"]
        ]
        # Some have too few rows to train on, and then the cause is said.
        result = cli("evaluate", "--project", path, "--json")
        assert result.json or "样本" in result.err


def test_a_comparison_row_with_no_classes_has_its_json(cli, tmp_path):
    experiment = toy_experiment()
    save_project(
        Project.of(edits.pin(experiment, [experiment.settings.changed(classes=())])), tmp_path / "lab.fisher"
    )
    (row,) = cli("evaluate", "--project", tmp_path / "lab.fisher", "--json").json["comparison"]
    assert row["results"] == [] and row["problems"][0]["code"] == "too_few_classes"


def test_a_saved_curve_keeps_its_repeats(cli, tmp_path):
    path = tmp_path / "lab.fisher"
    options = ["--repeat", 5, "--curve", "features", "--save", path, "--json"]
    saved = cli("evaluate", "--example", "iris", *options).json["curve"]
    assert cli("evaluate", "--project", path, "--view", "features", "--json").json["curve"] == saved
    assert saved[0]["sd"][0] > 0


@pytest.mark.parametrize("option", [each for each in OPTIONS.values() if isinstance(each, Number | Numbers)])
def test_every_options_bad_value_gives_a_sentence(option):
    bad = (-1.0,) * 7 if isinstance(option, Numbers) else -1
    experiment = edits.change_settings(toy_experiment(), methods=TICKABLE_METHODS, **{option.key: bad})
    said = [
        sentence(each) for each in analyse(experiment).problems if each.arguments.get("setting") == option.key
    ]
    assert said and all(text.endswith("。") for text in said)


def test_a_hundred_classes_load(cli, write):
    def run(count):
        lines = [f"{at % 7}.5,{at % 11}.5,c{at % count}" for at in range(count * 4)]
        path = write("a.csv", "\n".join(["p,q,label", *lines]))
        return cli("evaluate", "--train", path, "--classes", "c0", "c99", "--json")

    assert run(100).json["counts"] == [4, 4]
    assert run(101).code == 1
