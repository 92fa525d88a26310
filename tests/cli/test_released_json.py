"""What release 1.0.0 printed. Later releases may add fields and reword messages."""

import json
from pathlib import Path

import pytest

from tests.support import ROOT

EVERY_FIELD = ROOT / "tests" / "projects" / "version-1-every-field.fisher"
NHANES = (
    "evaluate --example nhanes --loo --folds 5 --seed 2 --split 0.2 --kl --knn --parzen --loss 2 1 "
    "--prior 0.6 --rule 0.002 0.0001 0.34"
)
COMMANDS = {
    "nhanes": NHANES.split(),
    "every-field": ["evaluate", "--project", EVERY_FIELD],
    "classify": ["classify", "--project", EVERY_FIELD, "--values", "168", "60"],
}
# 3.0.0 gives the object of `check` in their place; the changelog has the upgrade step.
OLD_ANSWER_FIELDS = {"direction", "threshold_rule", "scale", "decimals", "shift", "slip", "matched_errors"}


def assert_holds(now, released, place="top"):
    if isinstance(released, dict):
        for key in released.keys() - {"message"} - (OLD_ANSWER_FIELDS if place == "top.answer" else set()):
            assert_holds(now[key], released[key], f"{place}.{key}")
    elif isinstance(released, list):
        assert len(now) == len(released), place
        for at, pair in enumerate(zip(now, released, strict=True)):
            assert_holds(*pair, f"{place}[{at}]")
    elif isinstance(released, float):
        assert now == pytest.approx(released, rel=1e-8, abs=1e-12), place
    else:
        assert now == released, place


def released(name):
    return json.loads((Path(__file__).with_name("released") / f"{name}.json").read_bytes())


@pytest.mark.parametrize("name", COMMANDS)
def test_the_released_json_still_holds(cli, name):
    assert_holds(cli(*COMMANDS[name], "--json").json, released(name))


def test_a_released_project_saved_again_gives_the_same_json(cli, tmp_path):
    cli("evaluate", "--project", EVERY_FIELD, "--save", tmp_path / "again.fisher")
    answer = cli("evaluate", "--project", tmp_path / "again.fisher", "--json").json
    assert_holds(answer, released("every-field"))
