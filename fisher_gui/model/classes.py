"""The classes of an experiment, and which of them a word means."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fisher_gui.people.sexes import SEXES, sex_of
from fisher_gui.text import clean, folded

NO_CLASS = -1
# More than can be ticked at once, so that a file with many classes still lets the user choose among them.
MAX_KNOWN_CLASSES = 100


class SampleClass(NamedTuple):
    key: str  # the name that it was first read under, which a rename leaves alone
    name: str

    @classmethod
    def named(cls, name: str) -> "SampleClass":
        return cls(name, name)

    @property
    def sex(self) -> str | None:
        """By one letter alone, a class is a sex only if the reader has called it one."""
        for word in (self.name, self.key):
            if not (word.isascii() and len(word) == 1) and (sex := sex_of(clean(word))):
                return sex
        return None


SEX_CLASSES = tuple(map(SampleClass.named, SEXES))


def class_finder(classes: Sequence[SampleClass]) -> Callable[[str], int]:
    """Return a function from a word to its class's index, or NO_CLASS.

    The nearest spelling wins, and a name comes before a key.
    """
    backwards = list(enumerate(classes))[::-1]
    spellings = [(known.key, at) for at, known in backwards] + [(known.name, at) for at, known in backwards]
    exact = {word: at for word, at in spellings if word}
    alike = {folded(word): at for word, at in spellings if word}
    sexes = {known.sex: at for at, known in backwards if known.sex}

    def find(word: str) -> int:
        if word in exact:
            return exact[word]
        return alike.get(folded(word), sexes.get(sex_of(clean(word)) or "", NO_CLASS))

    return find
