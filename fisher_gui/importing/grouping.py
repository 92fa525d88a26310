"""Which of several files belong together in one set, and where in the experiment each set goes."""

import contextlib
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.about_people.sexes import name_without_sex, sex_named_by
from fisher_gui.importing.data_file import DataFile
from fisher_gui.importing.label_file import paired_with_labels
from fisher_gui.importing.proposing.names import is_class_name, is_named_test
from fisher_gui.importing.proposing.roles import has_labels
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.importing.sets import first_look
from fisher_gui.model import edits
from fisher_gui.model.classes import NO_CLASS, class_finder
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.sample_set import NewRows
from fisher_gui.text import natural_order

NEW_TEST_SET = -1


class Place(NamedTuple):
    set_index: int  # or NEW_TEST_SET
    replaces: bool = False  # the training set

    def schema(self, experiment: Experiment) -> TrainingSchema:
        if not self.replaces:
            return TrainingSchema.of(experiment, takes_new_classes=self.set_index == 0)
        # Class names that were given to an empty lab are meant for what is put into it.
        is_prepared = not len(experiment.training) and any(
            known.name != known.key for known in experiment.classes
        )
        return TrainingSchema(experiment.classes if is_prepared else ())

    def put(self, experiment: Experiment, new: NewRows) -> Experiment:
        if self.replaces:
            return edits.replace_training(experiment, new)
        if self.set_index == NEW_TEST_SET:
            return edits.join_rows(experiment, None, new)
        target = experiment.sets[self.set_index]
        # A set that is named for one file is named for both once it has the other.
        is_named_for_its_file = [target.name] == [PurePath(source.file).stem for source in target.sources]
        if is_named_for_its_file and new.rows.sources[0].path:
            with contextlib.suppress(ProblemError):
                experiment = edits.rename_set(experiment, self.set_index, f"{target.name}+{new.rows.name}")
        return edits.join_rows(experiment, self.set_index, new)


def group_files(files: Sequence[DataFile]) -> list[list[DataFile]]:
    """Return the files in groups that each make one set.

    boy2009 goes with girl2009, and w2 with w3. A labelled file stands alone. Test files come last.
    """
    groups: dict[object, list[DataFile]] = {}
    paired = paired_with_labels(files).values()
    for file in sorted(paired, key=lambda file: file.stem.casefold() if is_named_test(file.stem) else ""):
        width, shared_name = _width_of_one_class(file), name_without_sex(file.stem)
        if not width:
            groups[file] = [file]
        else:
            key = (is_named_test(file.stem), width) if shared_name is None else shared_name
            groups.setdefault(key, []).append(file)
    halves = [key for key, group in groups.items() if isinstance(key, str) and len(group) == 1]
    if len(halves) == 2 and len({sex_named_by(groups[key][0].stem) for key in halves}) == 2:
        groups[halves[0]] += groups.pop(halves[1])
    return [sorted(group, key=lambda file: natural_order(file.name)) for group in groups.values()]


def _width_of_one_class(file: DataFile) -> int:
    """Return how many columns a file without classes of its own has, or 0 if it has such classes."""
    table = first_look(file)
    if table is None:
        return -1
    has_classes = len(table.segments) > 1 or (has_labels(table) and not is_class_name(file.stem))
    return 0 if has_classes else table.filled_width


def plan_import(
    experiment: Experiment, files: Sequence[DataFile], target: int | None
) -> list[tuple[list[DataFile], int]]:
    """Return each set's files, and the index that they are meant for.

    With no `target`, their names decide.
    """
    first, *others = groups = group_files(files)
    if target is None and not experiment.has_own_training and not is_named_test(first[0].stem):
        return [(first, 0)] + [(group, NEW_TEST_SET) for group in others]
    if target is None or target == NEW_TEST_SET:
        return [(group, NEW_TEST_SET) for group in groups]
    # A teacher's whole folder, picked at once, must not train on its test files.
    tests = [group for group in others if target == 0 and is_named_test(group[0].stem)]
    for_target = [file for group in groups if group not in tests for file in group]
    return [(for_target, target)] + [(group, NEW_TEST_SET) for group in tests]


def place_for(experiment: Experiment, files: Sequence[DataFile], index: int, anywhere: bool) -> Place | None:
    """Return where the files go.

    It is None if they are meant for a training set that has data already, since only the user can say.
    """
    if index == 0 and not experiment.has_own_training:
        return Place(0, replaces=True)
    if index == 0:
        return Place(0) if _completes(experiment, 0, files) else None
    if index == NEW_TEST_SET:
        last = len(experiment.sets) - 1
        for candidate in dict.fromkeys([0, last]):
            if (candidate or anywhere) and _completes(experiment, candidate, files):
                return Place(candidate)
    return Place(index)


def _completes(experiment: Experiment, index: int, files: Sequence[DataFile]) -> bool:
    """Return whether the set has one class, and these files have no labels and are named for another."""
    present = experiment.sets[index].classes_present
    if len(present) != 1 or not all(map(_width_of_one_class, files)):
        return False
    find = class_finder(experiment.classes)
    named = {find(sex_named_by(file.stem) or file.stem) for file in files}
    if index == 0 and len(experiment.classes) == 1:
        return named == {NO_CLASS}
    return not named & {NO_CLASS, *present}
