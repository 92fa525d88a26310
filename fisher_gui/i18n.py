"""The interface language. The source strings are Chinese, and a gettext catalogue holds the English."""

import gettext

from fisher_gui.places import resource

LANGUAGES = {"zh": "中文", "en": "English"}

_language = "zh"
_catalogue = gettext.NullTranslations()


def set_language(code: str) -> None:
    global _language, _catalogue
    _language = code
    if code == "zh":
        _catalogue = gettext.NullTranslations()
    else:
        with resource(f"locale/{code}.mo").open("rb") as file:
            _catalogue = gettext.GNUTranslations(file)


def language() -> str:
    return _language


def _(text: str) -> str:
    return _catalogue.gettext(text) if text else ""


def N_(text: str) -> str:
    """Marks a string for the catalogue; it is translated where it is shown."""
    return text
