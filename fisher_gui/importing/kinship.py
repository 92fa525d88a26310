"""Whether new files have to do with an experiment's data, or belong to another lab."""

import re
from collections.abc import Sequence

from fisher_gui.columns import position_in
from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.data_file import DataFile
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.proposal import Proposal
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.importing.sets import read_set
from fisher_gui.model.experiment import Experiment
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
    known = {
        folded(word)
        for known_class in experiment.classes
        for word in (*known_class, known_class.sex or known_class.name)
    }
    if not all(map(_NUMBERED.fullmatch, classes & known)):
        return False
    # A test set's codes may stand for any classes, and a file without labels may be of any.
    is_coded = len(classes) < 2 or (for_testing and all(map(_NUMBERED.fullmatch, classes)))
    return not ((classes & known or is_coded) and _has_its_features(experiment, proposals[0]))


def _has_its_features(experiment: Experiment, proposal: Proposal) -> bool:
    reading, known = proposal.reading, TrainingSchema.of(experiment).measured_names
    names = [name for index, name in reading.names.items() if name and index not in reading.unticked]
    telling = set(filter(_tells_what_it_is, names))
    known_telling = set(filter(_tells_what_it_is, known))
    if telling and known_telling:
        return bool(telling & known_telling)
    if experiment.is_about_people and not reading.people and len(known) <= 2:
        return False
    return len(names) in (len(known), len(experiment.features))


def _tells_what_it_is(name: str) -> bool:
    return position_in(name) is None and not _NUMBERED.fullmatch(folded(name))
