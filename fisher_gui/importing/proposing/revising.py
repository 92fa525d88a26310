"""The answers that each change in the preview gives. A change reopens only what depends on it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fisher_gui.columns import positional_name
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.proposal import Proposal
from fisher_gui.model.reading import NO_LABEL, Part
from fisher_gui.text import unused_name

# From the file's bytes to its table. Each depends on those before it.
_LAYOUT = ("encoding", "separator", "turned", "sheet", "parts", "header_row")


def with_layout(proposal: Proposal, name: str, value: Any) -> Answers:
    """Return the answers with one choice of the layout changed.

    Another table has other columns, so all that was said of those is forgotten.
    """
    old, reading = proposal.answers, proposal.reading
    kept = {earlier: getattr(old, earlier) for earlier in _LAYOUT[: _LAYOUT.index(name)]}
    if name in ("turned", "header_row") and reading.parts:
        # The same sheets, unless their columns are the classes.
        has_columns = any(part.column is not None for part in reading.parts)
        kept |= {"sheet": reading.parts[0].sheet, "parts": ()} if has_columns else {"parts": reading.parts}
    if name == "sheet":
        kept["turned"] = None
    if name == "parts":
        kept |= {"header_row": old.header_row}
    return Answers(
        **kept | {name: value}, people=old.people, file_class=old.file_class if name != "parts" else ""
    )


def with_parts(proposal: Proposal, parts: Sequence[Part]) -> Answers:
    return with_layout(proposal, "parts", tuple(parts))


def with_people(proposal: Proposal, people: bool) -> Answers:
    """Return the answers with the file taken to be about people, or not.

    The names, the units and the classes all follow from this choice.
    """
    old, reading = proposal.answers, proposal.reading
    left_out = {index: "" for index, name in old.names.items() if not name}
    label = None if old.label is None else reading.label
    return replace(
        old,
        people=people,
        label=label,
        names=left_out,
        unticked=frozenset(),
        units={},
        label_values=(),
        class_keys=(),
    )


def _as_shown(proposal: Proposal) -> Answers:
    """Return answers under which every column keeps the name that it shows."""
    reading = proposal.reading
    return replace(
        proposal.answers,
        one_hot=reading.one_hot,
        names=dict(reading.names),
        unticked=frozenset(reading.unticked),
    )


def with_label(proposal: Proposal, index: int) -> Answers:
    """Return the answers with that column as the label.

    The column that was the label is proposed anew, since it may be a feature after all.
    """
    old, reading = proposal.answers, proposal.reading
    if index in reading.label_columns:
        return replace(old, label=reading.label)
    names = {at: name for at, name in old.names.items() if at not in (index, *reading.label_columns)}
    return replace(
        old,
        label=index,
        one_hot=None,
        names=names,
        file_class="",
        unknown=None,
        label_values=(),
        class_keys=(),
    )


def with_name(proposal: Proposal, index: int, name: str, is_ticked: bool = True) -> Answers:
    """Return the answers with that column under the name.

    An empty name leaves the column out. A column that had this name gets one that is free.
    """
    shown, reading = _as_shown(proposal), proposal.reading
    names = dict(shown.names)
    for other, known in names.items():
        if known == name != "" and other != index:
            names[other] = unused_name(
                names[index] or positional_name(other), {*names.values()} - {names[index]}
            )
    names[index] = name
    answers = replace(
        shown,
        names=names,
        unticked=shown.unticked - {index} if is_ticked else shown.unticked | {index},
        units={at: unit for at, unit in shown.units.items() if names[at] == reading.names[at]},
    )
    if index in reading.one_hot:
        answers = replace(answers, label=reading.label, one_hot=(), label_values=(), class_keys=())
    if index == reading.label:
        return replace(
            answers, label=None if proposal.file.labels_from else NO_LABEL, label_values=(), class_keys=()
        )
    return answers


def with_file_class(proposal: Proposal, name: str) -> Answers:
    return replace(proposal.answers, label=NO_LABEL, file_class=name, label_values=(), class_keys=())


def with_unknown(proposal: Proposal, marks: Sequence[str]) -> Answers:
    return replace(proposal.answers, unknown=tuple(marks), label_values=(), class_keys=())


def label_of(proposal: Proposal, key: str) -> str:
    """Return the first label that means the class, or nothing."""
    return next((word for word, meant in proposal.reading.meanings.items() if meant == key), "")


def with_label_value(proposal: Proposal, position: int, word: str) -> Answers:
    """Return answers under which the label means the class at `position`. Two labels may change places."""
    keys, meanings = proposal.reading.classes, proposal.reading.meanings
    values = [label_of(proposal, key) for key in keys]
    if word in meanings:
        values[keys.index(meanings[word])] = values[position]
    values[position] = word
    # A training set's classes follow its labels. Another file's labels follow those classes.
    class_keys = keys if proposal.schema.features else ()
    return replace(
        proposal.answers, label=proposal.reading.label, label_values=tuple(values), class_keys=class_keys
    )
