"""When the training file is read in another way, the rest of the project stays true to it."""

import json

import pytest
from PySide6.QtWidgets import QApplication

from fisher_gui.model import edits
from fisher_gui.storage.project_file import encode
from tests.gui.test_rereading import shown
from tests.gui.user import choosing, picking, pressing
from tests.support import MEN, WOMEN, toy_text

THREE_KINDS = "p,q,r,kind\n" + "".join(
    f"{at % 5}.5,{at * at % 7}.25,{at % 3 + at / 8},{'ABC'[at % 3]}\n" for at in range(18)
)


def review_training(user, *answers):
    user.click_cell(user.window.data.sets, 0)
    user.command("review", *answers)


def change_settings(user, **changes):
    user.controller.adopt(edits.change_settings(user.experiment, **changes))
    user.settle()


def test_a_new_unit_converts_the_recorded_samples_but_no_set_that_has_its_own(user, write):
    user.drop([write("a.csv", toy_text("{h},{j},{s}"))], choosing(user, ("unit 1", "不换算")))
    user.drop([write("test.csv", toy_text(header="身高(cm),体重(kg),性别"))])
    user.classify("170", "130")
    user.click(user.window.form.record_button)
    review_training(user, choosing(user, ("unit 1", "斤")))
    assert shown(user, 0)[0] == shown(user, 1)[0] == ["170", "60", "男"]
    assert user.experiment.recorded == ((("身高", 170), ("体重", 65)),)


def test_a_test_set_follows_when_the_codes_change_their_meaning(user, write):
    text = toy_text(header="", labels=(1, 2))
    user.drop([write("a.txt", text), write("test.txt", text + "171,61,1\n")])
    review_training(user, choosing(user, ("class 0", "2")))
    assert shown(user, 0)[0] == shown(user, 1)[0] == ["170", "60", "女"]


def test_a_test_set_follows_when_the_people_are_switched_off(user, write):
    text = toy_text(header="", labels="MF")
    user.drop([write("a.txt", text), write("test.txt", text + "171,61,M\n")])
    errors = user.errors()

    def switching_off(dialog):
        user.qtbot.keyClick(dialog.controls["people"], " ")
        QApplication.processEvents()
        pressing("确定")(dialog)

    review_training(user, switching_off)
    assert sorted(user.experiment.class_names) == ["F", "M"] and shown(user, 1)[-1] == ["171", "61", "M"]
    assert user.errors().keys() == errors.keys()


def test_leaving_out_a_column_ticks_no_other(user, write):
    user.drop([write("a.csv", THREE_KINDS)])
    change_settings(user, features=("p",), classes=("C", "A"))
    review_training(user, choosing(user, ("role 2", "不使用")))
    assert (user.experiment.settings.features, user.experiment.class_names) == (("p",), ["C", "A"])


def test_a_file_that_has_grown_keeps_the_settings(user, write):
    user.drop([write("a.csv", THREE_KINDS)])
    change_settings(user, features=("p", "q"), classes=("C", "A"), priors=(0.3, 0.7))
    settings = user.experiment.settings
    write("a.csv", THREE_KINDS + "1,2,3,A\n")
    review_training(user, pressing("替换"), choosing(user))
    assert user.experiment.settings == settings and len(user.experiment.training) == 19


def test_a_file_that_has_become_another_is_trained_on_as_it_is_beside_a_typed_row(user, write):
    user.drop([write("a.csv", THREE_KINDS)])
    user.panel("samples").entry.setFocus()
    user.type("1\n2\n3\nA\n")
    write("a.csv", THREE_KINDS.replace("p,q,r", "u,v,w").translate(str.maketrans("ABC", "XYZ")))
    review_training(user, pressing("替换"), choosing(user))
    assert (user.experiment.settings.features, user.experiment.class_names) == (
        ("u", "v", "w"),
        ["X", "Y", "Z"],
    )
    assert shown(user, 0)[0][:3] == ["1", "2", "3"] and user.errors()


@pytest.mark.parametrize(
    ("before", "choices", "after"),
    [
        (toy_text("{h},{j},{s}"), [("unit 1", "斤")], toy_text(header="身高,体重(kg),性别")),
        (toy_text(header="", labels=(1, 2)), None, toy_text(header="", labels=(1, 0))),
    ],
    ids=["another unit", "other codes"],
)
def test_a_changed_file_is_not_read_by_what_was_true_of_the_old_one(user, write, before, choices, after):
    user.drop([write("a.csv", before)], *[choosing(user, *choices or ())] * bool(choices))
    rows = shown(user, 0)
    write("a.csv", after)
    review_training(user, pressing("替换"), choosing(user))
    assert shown(user, 0) == rows and rows[-1] == ["168", "58", "女"]


def test_classes_side_by_side_in_a_project_of_2_0_0_are_read_again_together(user, write, tmp_path):
    lines = [",".join(map(str, (*man, *woman))) for man, woman in zip(MEN, WOMEN, strict=True)]
    user.drop([write("a.csv", "\n".join(["男生身高,男生体重,女生身高,女生体重", *lines]))])
    rows, document = shown(user, 0), json.loads(encode(user.project))
    for source, sex in zip(document["sets"][0]["sources"], "男女", strict=True):
        del source["layout"], source["row_count"], source["lines"]
        source["sheet"] = sex
        source["options"] |= {"label_values": [], "class_keys": ["男"], "file_class": sex}
    user.press("Ctrl+O", picking(write("old.fisher", json.dumps(document))), pressing("不保存"))
    review_training(user, picking(tmp_path / "a.csv"), choosing(user, ("unit 1", "斤")))
    assert shown(user, 0) == [[height, f"{int(weight) / 2:g}", sex] for height, weight, sex in rows]
