"""What the user types: a number in a column's unit, a class, or a whole row."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fisher_gui.columns import MAX_ROWS, UNITS, Column, unit_ratio
from fisher_gui.core.arrays import Floats
from fisher_gui.core.gaussians import GaussianClass
from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.formats.cells import looks_numeric, read_quantity
from fisher_gui.model.classes import NO_CLASS, class_finder
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.sample_set import LABEL, SampleSet
from fisher_gui.text import clean, visible


def typed_value(text: str, column: Column) -> float:
    quantity = read_quantity(text)
    ratio = unit_ratio(quantity.unit, column.unit) if quantity else None
    if quantity is None or ratio is None or (quantity.unit and column.unit not in UNITS):
        raise ProblemError("not_a_number", text=visible(text))
    return quantity.value if ratio == 1 else round(quantity.value * ratio, 9)


def typed_words(text: str) -> list[str]:
    """Return the parts of `[5.1, 3.5]`, or of a row copied from a spreadsheet."""
    return re.findall(r"[^\s,;、\[\](){}]+", clean(text))


def _codes_by_key(experiment: Experiment) -> dict[str, str]:
    """Return a code for every class, ticked or not, so that a tick never changes what a code means."""
    names = [known.name for known in experiment.classes]
    endings = [name[len(name.rstrip("0123456789")) :] for name in map(clean, names)]
    keys = [known.key for known in experiment.classes]
    if any(map(looks_numeric, names)):
        codes = names
    elif all(map(looks_numeric, keys)):
        codes = keys
    elif all(endings) and len(set(endings)) == len(names):
        codes = endings
    elif len(names) == 2:
        codes = ["1", "0"]
    else:
        codes = [str(number) for number in range(1, len(names) + 1)]
    return dict(zip(keys, codes, strict=True))


def class_codes(experiment: Experiment) -> list[str]:
    """Return what can be typed for each ticked class, so that no input method is needed."""
    codes = _codes_by_key(experiment)
    return [codes[key] for key in experiment.settings.classes]


def typed_label(text: str, experiment: Experiment) -> int:
    """Return an index into the experiment's classes, from a class's name, M or F, or its code."""
    find, word = class_finder(experiment.classes), clean(text)
    codes = list(_codes_by_key(experiment).values())
    for name in (visible(text), word.replace("w", "ω")):
        if find(name) != NO_CLASS:
            return find(name)
    if word in codes:
        return codes.index(word)
    # Files write the second of two classes in these ways too.
    is_named_pair = len(codes) == 2 and codes[0] == "1" and not looks_numeric(experiment.classes[0].key)
    if is_named_pair and word in ("0", "2", "-1"):
        return 1
    raise ProblemError("not_a_class", text=word, values=class_codes(experiment))


def typed_row(texts: Sequence[str], label_text: str, experiment: Experiment) -> SampleSet:
    """Return a set of the one typed row. A cell that can't be read keeps its text, as one in a file does."""
    values, label, unread = np.full(len(texts), np.nan), NO_CLASS, {}
    for at, (text, column) in enumerate(zip(texts, experiment.features, strict=True)):
        try:
            values[at] = typed_value(text, column)
        except ProblemError:
            unread[column.name] = np.array([visible(text) or 0], object)
    try:
        label = typed_label(label_text, experiment)
    except ProblemError:
        unread[LABEL] = np.array([visible(label_text) or 0], object)
    return replace(SampleSet.typed(experiment.features, values, [label]), unread=unread)


def typed_matrix(text: str) -> Floats:
    """Return the matrix that is written as `[1 0; 0 1]`, `[[1, 0], [0, 1]]` or `1 0; 0 1`."""
    lines = [typed_words(line) for line in re.split(r"[;\]\n]", clean(text.replace("\n", ";")))]
    rows = [[typed_value(word, Column("")) for word in words] for words in lines if words]
    if len(set(map(len, rows))) != 1:
        raise ProblemError("not_a_matrix", text=visible(text))
    return np.array(rows)


def typed_whole(text: str, least: int = 0, most: int = MAX_ROWS) -> int:
    value = typed_value(text, Column(""))
    if value % 1 or not least <= value <= most:
        raise ProblemError("not_whole", low=least, limit=most)
    return int(value)


def typed_gaussian(mean: str, covariance: str, size: str) -> GaussianClass:
    return GaussianClass(typed_matrix(mean).ravel(), typed_matrix(covariance), typed_whole(size, 1))
