"""The words for 男 and 女: in a cell, in a heading, and in a file's name."""

import re

from fisher_gui.i18n import N_
from fisher_gui.text import folded

MALE, FEMALE = N_("男"), N_("女")
SEXES = (MALE, FEMALE)
SEX_HEADINGS = ("性别", "性別", "男女", "sex", "gender", "xingbie")

_WORDS = {
    MALE: "男 男生 男性 男士 m male males boy boys man men nan nansheng",
    FEMALE: "女 女生 女性 女士 f female females famale girl girls woman women nv nvsheng",
}
_SEX_OF = {word: sex for sex, words in _WORDS.items() for word in words.split()}
# As the English interface shows them. And GBK's 女 is valid UTF-8 too, where it reads as Ů.
_SPELLINGS = {**_SEX_OF, "男 male": MALE, "女 female": FEMALE, "ů": FEMALE}
# Longest first, since "female" and "women" contain the men's words.
_IN_ORDER = sorted(_SEX_OF, key=len, reverse=True)
# A short Latin word counts only where it stands alone: "human" and "height(m)" name no sex.
_ANY_WORD = "|".join(
    rf"(?<![a-z(]){word}(?![a-z])" if word.isascii() and len(word) < 4 else word for word in _IN_ORDER
)
# In a name, these may be written against a word for a sex. Any other letters make another word, as in Boyd.
_NAME_WORDS = "and|train|ing|test|data|set|samples?|new|all|height|weight|list|info"
_YES, _NO = ("1", "是", "yes", "y", "true"), ("0", "否", "no", "n", "false")


def sex_of(word: str) -> str | None:
    """Return the sex that the word means, or None. It may have a survey site's letter before it: `A.男`."""
    word = word.casefold()
    return _SPELLINGS.get(word[2:].lstrip() if word[1:2] in (".", "、") else word)


def other_sex(sex: str) -> str:
    return FEMALE if sex == MALE else MALE


def split_name(name: str) -> tuple[str, str]:
    """Return the one sex that a file's or a sheet's name speaks of, if any, and the rest of the name."""
    sexes, rest = set(), folded(re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", name))
    # One letter is a sex only if it is all there is: not in f1, or in run_f.
    is_one_letter = re.fullmatch(rf"(?:{_NAME_WORDS}|[ _-])*[mf](?:{_NAME_WORDS}|[ _-])*", rest)
    words = "|".join(word for word in _IN_ORDER if is_one_letter or word not in ("m", "f"))
    for run in re.findall("[a-z]+|[^a-z]+", rest):
        if not run[0].isascii() or not run[0].isalpha() or not re.sub(f"{_NAME_WORDS}|{words}", "", run):
            found = re.findall(f"{_NAME_WORDS}|({words})", run)
            sexes |= {_SEX_OF[word] for word in found if word}
    if sexes:
        rest = re.sub(f"({_NAME_WORDS})|{words}", lambda found: found[1] or "", rest)
    return (sexes.pop() if len(sexes) == 1 else ""), rest.strip(" _-.")


def sex_in_name(name: str) -> str:
    return split_name(name)[0]


def sex_codes(heading: str) -> dict[str, str]:
    """Return the sex of each code that a heading explains.

    Such headings are `性别 男1女0`, `sex (1=male, 2=female)`, `是否男生` and `male`.
    """
    text = folded(heading)
    flag = re.sub(r"^(是否[是为]?|is[ _]?|sex[ _]|gender[ _])|\?$", "", text)
    if (sex := _SEX_OF.get(flag)) and (flag != text or len(flag) > 3 or not flag.isascii()):
        return dict.fromkeys(_YES, sex) | dict.fromkeys(_NO, other_sex(sex))
    word = rf"(?:{_ANY_WORD}|\b[mf]\b)"
    word_first = re.findall(rf"({word})\s*(?:[=:为是]\s*(?=-?[0-9]))?(-?[0-9])", text)
    code_first = re.findall(rf"(-?[0-9])\s*(?:[=:.、\-—为是]|代表|表示)?\s*({word})", text)
    for codes in ({code: word for word, code in word_first}, dict(code_first)):
        if sorted(_SEX_OF[word] for word in codes.values()) == sorted(SEXES):
            # In 男-1女-0 the dashes are dashes; in 男1女-1 it is a minus.
            dashes = all(code.startswith("-") for code in codes)
            return {code.lstrip("-") if dashes else code: _SEX_OF[word] for code, word in codes.items()}
    return {}
