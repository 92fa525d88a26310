"""Tables about anything, written in every way: the same table comes back, or a question."""

import csv
import io
import random

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import savemat

from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.data_file import open_data_file
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.importing.sets import combine, read_set
from fisher_gui.model import edits
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.usable import UsableRows
from tests.support import MEN, TOY_W, WOMEN, simulated_people, toy_text

CLASS_NAMES = [
    ("cat", "dog", "fox"),
    ("1", "2", "3"),
    ("ω1", "ω2", "ω3"),
    ("B", "M", "R"),
    ("甲", "乙", "丙"),
]


def random_table(chance):
    """Headings, values (n, d), and each row's class."""
    count, seed = chance.choice([14, 30, 150]), chance.randrange(10**6)
    if chance.random() < 0.35:
        values, labels = simulated_people(seed, count, chance.randrange(2))
        labels[:6] = 0, 0, 0, 1, 1, 1
        return ["身高", "体重"], values, ["男女"[label] for label in labels]
    generator, dimension = np.random.default_rng(seed), chance.randint(2, 6)
    labels = generator.permutation(count) % chance.randint(2, 3)
    values = (generator.normal(size=(count, dimension)) + labels[:, None]) * chance.choice([1, 10, 400])
    names = chance.choice(CLASS_NAMES)
    headings = [chance.choice(["f", "指标", "size "]) + str(at) for at in range(dimension)]
    return headings, values.round(chance.randint(1, 3)), [names[label] for label in labels]


def cells_of(chance, headings, values, classes):
    """With the label first or last, and perhaps a header, a row number and a remark."""
    rows = [[*line, name] for line, name in zip(values.tolist(), classes, strict=True)]
    header = [*headings, chance.choice(["label", "类别", "outcome"])]
    if chance.random() < 0.3:
        header, *rows = ([line[-1], *line[:-1]] for line in [header, *rows])
    if chance.random() < 0.3:
        header, rows = ["", *header], [[at, *line] for at, line in enumerate(rows, 1)]
    if chance.random() < 0.3:
        header, rows = [*header, "备注"], [[*line, f"B {200 + at}, east"] for at, line in enumerate(rows)]
    return [header, *rows] if chance.random() < 0.7 else rows


def as_text(chance, folder, *table):
    output, delimiter = io.StringIO(), chance.choice(",;\t| ")
    rows = cells_of(chance, *table)
    if delimiter == ";" and chance.random() < 0.5:
        rows = [[str(cell).replace(".", ",") for cell in line] for line in rows]
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC])
    ending = chance.choice(["\n", "\r\n"])
    csv.writer(output, delimiter=delimiter, quoting=quoting, lineterminator=ending).writerows(rows)
    encoding = chance.choice(["utf-8", "utf-8-sig", "gb18030", "utf-16"])
    (folder / "data.csv").write_bytes(output.getvalue().encode(encoding))


def as_workbook(chance, folder, *table):
    book = openpyxl.Workbook()
    for line in cells_of(chance, *table):
        book.active.append(line)
    book.save(folder / "data.xlsx")


def by_class(values, classes):
    return {f"c{at}": values[np.equal(classes, name)] for at, name in enumerate(dict.fromkeys(classes))}


def as_notation(chance, folder, _headings, values, classes):
    def matlab(rows):
        return "[" + chance.choice(["; ", ";\n"]).join(" ".join(map(str, line)) for line in rows) + "];"

    def textbook(rows):
        return "{" + ", ".join(str(tuple(line)) for line in rows) + "}"

    written = chance.choice([matlab, textbook, str, "np.array({})".format])
    lines = [f"{name} = {written(rows.tolist())}" for name, rows in by_class(values, classes).items()]
    (folder / "data.txt").write_text("\n".join(lines), "utf-8")


def as_files(_chance, folder, _headings, values, classes):
    for name, rows in by_class(values, classes).items():
        np.savetxt(folder / f"{name}.txt", rows)


def as_mat(_chance, folder, _headings, values, classes):
    savemat(folder / "data.mat", by_class(values, classes))


def load(paths):
    """The training samples, or None if there is a question."""
    files = list(map(open_data_file, paths))
    readings = read_set(files, TrainingSchema(), lambda _file, propose: propose(Answers()))
    if any(reading.doubts for reading in readings):
        return None
    experiment = edits.set_training(Experiment(), combine(readings))
    return UsableRows.of(experiment, experiment.training).samples


@settings(max_examples=250)
@given(st.integers(0, 10**9))
def test_a_table_comes_back_the_same_or_as_a_question(tmp_path_factory, seed):
    chance, folder = random.Random(seed), tmp_path_factory.mktemp("table")
    headings, values, classes = random_table(chance)
    write = chance.choices([as_text, as_notation, as_files, as_workbook, as_mat], [40, 8, 5, 1, 1])[0]
    write(chance, folder, headings, values, classes)
    if (samples := load(sorted(folder.iterdir()))) is not None:
        found = [samples.values_of(label).T.tolist() for label in range(samples.class_count)]
        assert sorted(found) == sorted(rows.tolist() for rows in by_class(values, classes).values())


def scaled(row, header, labels=("a", "b")):
    """The toy set in numbers that are no one's height and weight."""
    people = enumerate(MEN + WOMEN)
    lines = [row.format(n=at + 1, p=h / 10, q=w / 10, s=labels[at // 4]) for at, (h, w) in people]
    return "\n".join(filter(None, [header, *lines])) + "\n"


ODD_FILES = {
    "row names": ("a.csv", scaled("{n},{p},{q},{s}", ",p,q,kind"), ["a", "b"], "note_identifiers"),
    "IDs": ("a.csv", scaled("90{n}7,{p},{q},{s}", "sample_id,p,q,kind"), ["a", "b"], "note_identifiers"),
    "bare numbering": ("a.txt", scaled("{n} {p} {q} {s}", ""), ["a", "b"], "note_identifiers"),
    "a constant": ("a.csv", scaled("{p},1,{q},{s}", "p,bias,q,kind"), ["a", "b"], "note_constant"),
    "R's row names": ("a.txt", scaled('"{n}" {p} {q} "{s}"', '"p" "q" "kind"'), ["a", "b"], None),
    "a space in a cell": ("a.csv", scaled("C 30{n},{p},{q},{s}", "room,p,q,kind"), ["a", "b"], None),
    "times": ("a.csv", scaled("2024/3/1 9:1{n},{p},{q},{s}", "when,p,q,kind"), ["a", "b"], None),
    "codes": ("a.csv", scaled("{p},{q},{s}", "p,q,sick", "10"), ["1", "0"], None),
    "M is no man": ("a.csv", scaled("{p},{q},{s}", "", "MR"), ["M", "R"], "note_label"),
    "an f in the name": ("fold_f2.csv", scaled("{p},{q},{s}", "p,q,kind"), ["a", "b"], None),
    "Greek": ("a.csv", scaled("{p},{q},{s}", "", ("ω1", "ω2")), ["ω1", "ω2"], None),
}


@pytest.mark.parametrize(("name", "text", "classes", "note"), ODD_FILES.values(), ids=ODD_FILES)
def test_an_odd_file_gives_the_clean_result_and_says_what_it_assumed(cli, write, name, text, classes, note):
    answer = cli("evaluate", "--train", write(name, text), "--json").json
    assert answer["classes"] == classes and answer["fisher"]["w"] == pytest.approx(np.multiply(TOY_W, 10))
    assert note in (None, *(each["code"] for each in answer["notes"]))


def test_a_label_column_beats_the_files_name(cli, write):
    assert cli("evaluate", "--train", write("李男.csv", toy_text()), "--json").json["counts"] == [4, 4]


def test_several_possible_labels_are_a_question(cli, write):
    text = scaled("{p},{q},{s},{s}x", "p,q,shape,ripe")
    assert "--label" in cli("evaluate", "--train", write("a.csv", text)).err


def test_a_column_of_student_numbers_in_a_batch_is_not_a_height(cli, write, toy, tmp_path):
    batch, output = write("b.txt", toy_text("20240{n} {h} {w}", "")), tmp_path / "out.csv"
    result = cli("classify", "--train", toy, "--input", batch, "--output", output)
    assert result.code == 0 and [
        line.split(",")[3] for line in output.read_text("utf-8").split()[-8:]
    ] == list("男男男男女女女女")
    points, wider = (
        write("p.csv", scaled("{p},{q},{s}", "p,q,kind")),
        write("w.txt", scaled("{q} {p} {q}", "")),
    )
    result = cli("classify", "--train", points, "--input", wider, "--output", output)
    assert result.code == 1 and "--column" in result.err


def test_a_batch_keeps_an_empty_first_row_and_long_numbers(cli, write, toy, tmp_path):
    batch = write("b.csv", "202400000001,,\n202400000002,180,70\n202400000003,160,50\n")
    cli("classify", "--train", toy, "--input", batch, "--output", tmp_path / "out.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)[1:]
    assert [(row[0], row[3]) for row in rows] == [
        ("202400000001", None),
        ("202400000002", "男"),
        ("202400000003", "女"),
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [('[{"p": 1}]', "JSON"), ("@relation a\n@attribute p numeric\n@data\n{0 1}\n", "ARFF")],
)
def test_another_format_is_refused_by_its_name(write, text, name):
    with pytest.raises(ProblemError) as raised:
        open_data_file(write("a.txt", text))
    assert raised.value.problem.arguments["name"].endswith(name)


def test_generated_samples_follow_their_recipe_and_read_back(cli, tmp_path):
    recipe = ["--gaussian", "[-5 0]", "[1 0; 0 1]", 4000, "--gaussian", "[0 5]", "[2 1; 1 2]", 3000]
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        assert (
            "模拟"
            in (result := cli("generate", *recipe, "--seed", seed, "--output", tmp_path / f"{name}.csv")).out
            + result.err
        )
    a, b, c = ((tmp_path / f"{name}.csv").read_bytes() for name in "abc")
    answer = cli("evaluate", "--train", tmp_path / "a.csv", "--json").json
    first = np.loadtxt(
        tmp_path / "a.csv", delimiter=",", usecols=(0, 1), skiprows=1, max_rows=1, encoding="utf-8"
    )
    assert first == pytest.approx(np.random.RandomState(1).standard_normal(2) - (5, 0), abs=1e-4)
    assert a == b != c and answer["counts"] == [4000, 3000] and answer["classes"] == ["ω1", "ω2"]
    assert np.allclose(answer["bayes"]["means"], [[-5, 0], [0, 5]], atol=0.1)
    assert np.allclose(answer["bayes"]["covariances"], [np.eye(2), [[2, 1], [1, 2]]], atol=0.15)
    refused = cli("generate", *recipe[:6], "[1 2; 2 1]", 5, "--output", tmp_path / "d.csv")
    assert refused.code and "正定" in refused.err and not (tmp_path / "d.csv").exists()
