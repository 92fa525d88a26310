"""The interface language. The source strings are Chinese, and a gettext catalogue holds the English."""

import gettext
from functools import cache

from fisher_gui.places import resource

LANGUAGES = {"zh": "中文", "en": "English"}

_language = "zh"


@cache
def _english() -> gettext.GNUTranslations:
    with resource("locale/en.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def set_language(code: str) -> None:
    global _language
    _language = code


def language() -> str:
    return _language


def in_english(text: str) -> str:
    return _english().gettext(text) if text else ""


def _(text: str) -> str:
    return text if _language == "zh" else in_english(text)


def N_(text: str) -> str:
    """Return the text unchanged. This marks it for the catalogue, and it is translated where it is shown."""
    return text
