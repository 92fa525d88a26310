"""Data and short cuts that many tests share."""

from pathlib import Path

import numpy as np

from fisher_gui.columns import Column
from fisher_gui.core.samples import Samples
from fisher_gui.importing.data_file import open_data_file
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.proposal import propose
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model import edits
from fisher_gui.model.classes import SEX_CLASSES, SampleClass
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.sample_set import NewRows, SampleSet
from fisher_gui.people.measures import BODY_COLUMNS

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared" / "data"

MEN = [(170, 60), (174, 70), (178, 66), (182, 76)]
WOMEN = [(156, 48), (160, 56), (164, 50), (168, 58)]
TOY_LABELS = [0] * 4 + [1] * 4
TOY_W = [0.05769231, 0.03506787]
FIRST_ROW = np.array([0])
HOSTILE_NAMES = ["=1+1", "$x_$", "<b>", "'); quit; %"]


def toy_text(row="{h},{w},{s}", header="身高,体重,性别", labels=("男", "女")):
    people = enumerate(zip(MEN + WOMEN, TOY_LABELS, strict=True), 1)
    lines = [row.format(n=n, h=h, w=w, s=labels[label], m=h / 100, j=2 * w) for n, ((h, w), label) in people]
    return "\n".join([header] * bool(header) + lines) + "\n"


def toy_samples():
    return Samples(np.array(MEN + WOMEN, float).T.copy(), np.array(TOY_LABELS))


def toy_experiment():
    return Experiment(sets=(SampleSet.typed(BODY_COLUMNS, MEN + WOMEN, TOY_LABELS),))


def random_samples(seed, count=60, dimension=2, classes=2):
    """Correlated classes of unequal size and spread."""
    generator = np.random.default_rng(seed)
    labels = (generator.permutation(count) * (classes - 1 / 3) / count).astype(np.int8)
    mixing = np.eye(dimension) + 0.3 * generator.normal(size=(dimension, dimension))
    noise = generator.normal(size=(dimension, count)) * np.where(labels == 0, 1.4, 1)
    means = generator.normal(size=(dimension, classes)) * 1.5 if classes > 2 else np.array([[1.2, 0]])
    return Samples(mixing @ noise + means[:, labels], labels, classes)


def new_rows(sample_set, *names):
    return NewRows(sample_set, tuple(map(SampleClass.named, names)) or SEX_CLASSES)


def random_experiment(seed, count=80, dimension=2, names=None, classes=2):
    columns = [Column(name) for name in names or [f"f{index}" for index in range(dimension)]]
    samples = random_samples(seed, count, dimension, classes)
    rows = SampleSet.typed(columns, samples.values.T, samples.labels)
    named = new_rows(rows, *([f"c{label}" for label in range(classes)] if classes > 2 else ()))
    return edits.split_training(edits.set_training(Experiment(), named), 0.3, seed)


def simulated_people(seed, count, decimals=0):
    """Heights and weights (count, 2), and labels."""
    generator = np.random.default_rng(seed)
    male = generator.random(count) < 0.6
    height = generator.normal(162 + 12 * male, 5.5)
    weight = generator.normal(52 + 14 * male + 0.5 * (height - 162 - 12 * male), 6).clip(35)
    return np.column_stack([height, weight]).round(decimals), 1 - male


def read(path, expected=None, **answers):
    """The proposal for a file. One that finds no table raises what stands in the way."""
    proposal = propose(open_data_file(path), Answers(**answers), expected or TrainingSchema())
    assert proposal.table is not None
    return proposal


def codes(problems):
    return [problem.code for problem in problems]


def errors(answer, classifier):
    """From the JSON of two classes: "class 1 wrong+class 2 wrong" for each set."""
    tables = [each["confusion"] for each in answer["results"] if each["classifier"] == classifier]
    return [f"{table[0][1]}+{table[1][0]}" for table in tables]
