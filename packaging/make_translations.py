"""Bring resources/locale/en.po into line with the source, and compile it. Run it again after translating."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
CATALOGUE = ROOT / "resources" / "locale" / "en.po"


def source_strings() -> list[str]:
    return list(dict.fromkeys(found[2] for found in extract_from_dir(ROOT / "fisher_gui") if found[2]))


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
