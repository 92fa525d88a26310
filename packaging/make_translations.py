"""Bring resources/locale/en.po into line with the source, and compile it. Run it again after translating."""

import ast
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
CATALOGUE = ROOT / "resources" / "locale" / "en.po"


def source_strings() -> list[str]:
    """Not Babel's extractor, which looks inside f-strings on some versions of Python only."""
    calls = (
        node
        for path in sorted((ROOT / "fisher_gui").rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_")
    )
    return list(dict.fromkeys(call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)))


def translations() -> dict[str, str]:
    with CATALOGUE.open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id}


def main() -> None:
    known = translations()
    catalogue = Catalog("en", project="fisher-gui", fuzzy=False, header_comment="")
    for text in source_strings():
        catalogue.add(text, known.get(text, "")).flags.clear()
        if not known.get(text):
            print(f"untranslated: {text!r}")
    with CATALOGUE.open("wb") as file:
        write_po(file, catalogue, width=None, omit_header=True)
    with CATALOGUE.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)


if __name__ == "__main__":
    main()
