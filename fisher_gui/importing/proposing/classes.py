"""Which class each label stands for, and which labels mean that the class is unknown."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.importing.formats.cells import looks_numeric
from fisher_gui.importing.layout.column import label_word
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.profiles import code_pair
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model.classes import MAX_KNOWN_CLASSES
from fisher_gui.text import folded, natural_order

MAX_LISTED_VALUES = 20
_UNKNOWN = re.compile(
    r"(待[判定测]|[待未]分类|未[知定])(别|类|类别|组|样本|样品)? ?[0-9]*"
    r"|unknown|unlabell?ed|null|n/a|\?+|\.|--+|[—/]"
)
# These may just as well be a class: North America, or the negative cases.
_UNKNOWN_OR_CLASS = ("na", "-")


class Classes(NamedTuple):
    meanings: dict[str, str]  # from a label to its class's key, in the classes' order
    doubts: Sequence[Problem] = ()


def propose_unknown(
    counts: Counter[str], answers: Answers, schema: TrainingSchema
) -> tuple[tuple[str, ...], list[Problem]]:
    """Return the labels that mean "class unknown", and a doubt if one of them is as common as a class."""
    if answers.unknown is not None:
        marks = {folded(label_word(mark)) for mark in answers.unknown}
        return tuple(word for word in counts if folded(word) in marks), []
    given = {folded(label_word(value)) for value in answers.label_values}
    free = [word for word in counts if folded(word) not in given and not schema.key_for(word)]
    plain = [word for word in free if _UNKNOWN.fullmatch(folded(word))]
    unclear = [word for word in free if folded(word) in _UNKNOWN_OR_CLASS]
    sizes = [count for word, count in counts.items() if word not in plain + unclear]
    # Beside a single + or yes, a - can only be the other class.
    if len(sizes) == 1:
        unclear = [word for word in unclear if word != "-"]
    common = [word for word in unclear if counts[word] >= max(min(sizes, default=0) / 2, 3)]
    return (*plain, *unclear), [Problem("ask_unknown", {"values": common})] if common else []


def listed_labels(counts: Counter[str]) -> list[str]:
    return [word for word, _count in counts.most_common(MAX_LISTED_VALUES)]


def given_values(counts: Counter[str], answers: Answers, schema: TrainingSchema) -> list[str]:
    """Return the labels that the user put in order. An option for every file need not suit this one."""
    values = [label_word(value) for value in answers.label_values]
    has_the_first = any(folded(value) in map(folded, counts) for value in values[:1])
    are_class_names = len(values) > 1 and values == schema.keys[: len(values)]
    return values if len(counts) == 1 or has_the_first or are_class_names else []


def propose_classes(
    counts: Counter[str], answers: Answers, schema: TrainingSchema, are_names: bool
) -> Classes:
    """Return the class that each label means, and any doubt.

    `counts` has no unknown labels. They `are_names` if they name files or parts, and not cells.
    """
    if len(counts) > 10 * MAX_KNOWN_CLASSES:
        raise ProblemError("too_many_labels", limit=MAX_KNOWN_CLASSES)
    if answers.class_keys:
        found = Classes(
            _with_spellings(dict(zip(answers.label_values, answers.class_keys, strict=False)), counts)
        )
    elif not are_names and (values := given_values(counts, answers, schema)):
        found = Classes(_with_spellings(_in_given_order(values, counts, schema), counts))
    else:
        found = _by_name(counts, schema, are_names)
    if len(set(found.meanings.values())) > MAX_KNOWN_CLASSES:
        raise ProblemError("too_many_labels", limit=MAX_KNOWN_CLASSES)
    return found


def _with_spellings(meanings: dict[str, str], counts: Counter[str]) -> dict[str, str]:
    """Return the meanings, with those of the labels that differ from them only in case or width."""
    alike = {folded(word): key for word, key in meanings.items()}
    others = {word: alike[folded(word)] for word in counts if word not in meanings and folded(word) in alike}
    return {word: key for word, key in (meanings | others).items() if word}


def _in_given_order(values: list[str], counts: Counter[str], schema: TrainingSchema) -> dict[str, str]:
    if len(values) == 1:
        values = values + sorted(
            (word for word in counts if folded(word) != folded(values[0])), key=natural_order
        )
    new_keys = values[len(schema.keys) :] if schema.takes_new_classes else []
    return dict(zip(values, [*schema.keys, *new_keys], strict=False))


def _by_name(counts: Counter[str], schema: TrainingSchema, are_names: bool) -> Classes:
    """Return the classes that the labels name. Of two codes, 1 is the first."""
    words = list(counts) if are_names else sorted(counts, key=natural_order)
    if not are_names and (codes := code_pair(counts)) and set(words) == set(codes):
        words = list(codes)
    meanings = {word: schema.key_for(word) for word in words}
    new = [word for word in words if not meanings[word]]
    # Only bare codes can be proposed as other classes, and only as classes that have names.
    are_codes = all(map(looks_numeric, words)) and not all(map(looks_numeric, schema.keys))
    if schema.takes_new_classes and not are_codes:
        commonest_first = sorted(new, key=lambda word: -counts[word])
        spelling = {folded(word): word for word in reversed(commonest_first)}
        return Classes(meanings | {word: spelling[folded(word)] for word in new})
    if are_names:
        meanings |= {name: class_within(name, schema) for name in new}
        new = [word for word in words if not meanings[word]]

    absent, doubts = [key for key in schema.keys if key not in meanings.values()], []
    if new and (are_names or (absent and 10 * sum(counts[word] for word in new) > counts.total())):
        doubts = [Problem("ask_classes", {"values": listed_labels(counts)})]
        if are_codes:
            meanings |= dict(zip(new, absent, strict=False))
    return Classes({word: key for word, key in meanings.items() if key}, doubts)


def class_within(name: str, schema: TrainingSchema) -> str:
    """Return the one class whose name is part of this one, as w2 is of w2_test, or nothing."""
    within = [known.key for known in schema.classes if any(folded(word) in folded(name) for word in known)]
    return within[0] if len(within) == 1 else ""
