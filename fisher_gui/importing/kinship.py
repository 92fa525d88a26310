"""Whether new files have to do with an experiment's data, or belong to another lab."""

import re
from collections.abc import Sequence

from fisher_gui.columns import position_in
from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.about_people.sexes import sex_named_by
from fisher_gui.importing.data_file import DataFile
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.classes import class_within
from fisher_gui.importing.proposing.names import is_class_name
from fisher_gui.importing.proposing.proposal import Proposal, propose
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.importing.sets import read_set
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.reading import NO_LABEL
from fisher_gui.text import folded

# Such names as 1, ω2 and x₃ fit any data.
_NUMBERED = re.compile(r"\D{0,5}\d+|-?\d+(\.\d+)?")


def is_unrelated(experiment: Experiment, files: Sequence[DataFile], for_testing: bool) -> bool:
    """Return whether the files, read on their own, plainly have other features or other classes."""
    try:
        proposals = read_set(files, TrainingSchema(), lambda _file, propose: propose(Answers()))
    except ProblemError:
        return False
    if any(proposal.found_table is None for proposal in proposals):
        return False
    classes = {folded(key) for proposal in proposals for key in proposal.reading.classes}
    known = {folded(word) for each in experiment.classes for word in (*each, each.sex or each.name)}
    if not all(map(_NUMBERED.fullmatch, classes & known)):
        return False
    # A test set's codes may stand for any classes, and a file without labels may be of any.
    is_coded = len(classes) < 2 or (for_testing and all(map(_NUMBERED.fullmatch, classes)))
    return not ((classes & known or is_coded) and _has_its_features(experiment, proposals[0]))


def is_to_classify(experiment: Experiment, file: DataFile) -> bool:
    """Return whether the file has the training data's columns and no other, and names no class."""
    if len(experiment.training.classes_present) < 2:
        return False
    schema = TrainingSchema.of(experiment, needs_labels=False)
    try:
        proposal = propose(file, Answers(), schema)
    except ProblemError:
        return False
    reading = proposal.reading
    if (
        proposal.found_table is None
        or reading.label != NO_LABEL
        or any(part.class_name for part in reading.parts)
    ):
        return False
    if (
        sex_named_by(file.stem, proposal.table.sheet.name)
        or is_class_name(file.stem)
        or class_within(file.stem, schema)
    ):
        return False
    names = {name for index, name in reading.names.items() if name and index not in reading.unticked}
    return set(dict(schema.features)) <= names <= set(schema.column_order)


def _has_its_features(experiment: Experiment, proposal: Proposal) -> bool:
    reading, known = proposal.reading, TrainingSchema.of(experiment).measured_names
    names = [name for index, name in reading.names.items() if name and index not in reading.unticked]
    telling, known_telling = (set(filter(_tells_what_it_is, each)) for each in (names, known))
    if telling and known_telling:
        return bool(telling & known_telling)
    if experiment.is_about_people and not reading.people and len(known) <= 2:
        return False
    return len(names) in (len(known), len(experiment.features))


def _tells_what_it_is(name: str) -> bool:
    return position_in(name) is None and not _NUMBERED.fullmatch(folded(name))
