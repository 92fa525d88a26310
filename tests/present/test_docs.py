"""The docs name what a program can meet in the JSON and in a project file."""

from msgspec import Struct

from fisher_gui.checking.causes import CAUSES
from fisher_gui.storage import saved_form
from tests.support import ROOT


def missing_from(page, names):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return sorted({name for name in names if f"`{name}`" not in text})


def test_every_cause_is_listed():
    assert not missing_from("cli.md", [cause.code for cause in CAUSES])


def test_every_saved_field_is_listed():
    structs = [
        kind for kind in vars(saved_form).values() if isinstance(kind, type) and issubclass(kind, Struct)
    ]
    assert not missing_from("project-file.md", [name for kind in structs for name in kind.__struct_fields__])
