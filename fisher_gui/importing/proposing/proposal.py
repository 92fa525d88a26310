"""`propose`: the likeliest reading of a file that agrees with the user's answers, and the doubts about it."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.importing.about_people import evidence, measures, sexes
from fisher_gui.importing.applying import apply_reading, count_labels
from fisher_gui.importing.data_file import DataFile
from fisher_gui.importing.formats.notation import NOTATION
from fisher_gui.importing.layout.headings import Says
from fisher_gui.importing.layout.table import Table
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.arrangement import arrange
from fisher_gui.importing.proposing.classes import propose_classes, propose_unknown
from fisher_gui.importing.proposing.features import Features, name_the_rest
from fisher_gui.importing.proposing.names import is_class_name
from fisher_gui.importing.proposing.profiles import one_hot_columns
from fisher_gui.importing.proposing.roles import Evidence, Role, Roles, is_settled
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model.classes import SampleClass
from fisher_gui.model.reading import NO_LABEL, Reading
from fisher_gui.model.sample_set import NewRows

MAX_LISTED_RIVALS = 5


@dataclass
class Proposal:
    file: DataFile
    answers: Answers
    schema: TrainingSchema
    own_name: str  # the class that the file would be without labels, if it is one of several
    reading: Reading
    tables: dict[str, Table]  # each sheet on its own
    found_table: Table | None  # None until a doubt about the layout is settled
    doubts: list[Problem]
    notes: list[Problem]  # what was assumed
    reasons: dict[int, str] = field(default_factory=dict)  # the code of a sentence, for some columns' roles

    @property
    def table(self) -> Table:
        if self.found_table is None:
            raise ProblemError(self.doubts[-1].code, **self.doubts[-1].arguments)
        return self.found_table

    @cached_property
    def rows(self) -> NewRows:
        """The samples under this reading."""
        new = apply_reading(self.file, self.table, self.reading, self.notes)
        known = {sample_class.key: sample_class for sample_class in self.schema.classes}
        return new._replace(
            classes=tuple(known.get(sample_class.key, sample_class) for sample_class in new.classes)
        )

    @property
    def classes(self) -> tuple[SampleClass, ...]:
        return self.rows.classes

    def answered(self, answers: Answers) -> "Proposal":
        return propose(self.file, answers, self.schema, self.own_name)

    def require_expected_features(self) -> None:
        for column in self.schema.features:
            if column.name not in self.reading.names.values():
                raise ProblemError("feature_absent", column=column.name, file=self.file.name)


def propose(file: DataFile, answers: Answers, schema: TrainingSchema, own_name: str = "") -> Proposal:
    try:
        found = arrange(file, answers, schema)
        proposal = Proposal(
            file,
            answers,
            schema,
            own_name,
            found.reading,
            found.tables,
            found.table,
            found.doubts,
            found.notes,
        )
        if found.table is not None:
            roles = Roles(found.table, schema)
            _propose_label(proposal, roles)
            _propose_one_hot(proposal)
            _propose_people(proposal, roles)
            _propose_features(proposal, roles)
            _propose_units(proposal)
            _propose_classes(proposal)
    except ProblemError as error:
        raise error.at(file=file.name) from None
    proposal.doubts = [doubt.at(file=file.name) for doubt in proposal.doubts]
    return proposal


def _named_sex(proposal: Proposal) -> str:
    if proposal.answers.people is False:
        return ""
    return sexes.sex_named_by(
        proposal.table.sheet.name if len(proposal.table.segments) == 1 else "", proposal.file.stem
    )


def _propose_label(proposal: Proposal, roles: Roles) -> None:
    """A label column beats the names of the parts, and those beat the name of the file."""
    answers, table, schema = proposal.answers, proposal.table, proposal.schema
    has_class_parts = bool(table.class_segments)
    name = "" if has_class_parts else _named_sex(proposal) or proposal.own_name
    label, file_class = NO_LABEL, answers.file_class
    if answers.label is not None:
        label = answers.label if answers.label < len(table.columns) else NO_LABEL
    elif file_class or (has_class_parts and answers.parts):
        pass
    elif proposal.file.labels_from:
        label = len(table.columns) - 1
    else:
        label = _likeliest_label(proposal, roles, has_other_classes=has_class_parts or bool(name))
        if label == NO_LABEL and schema.needs_labels:
            file_class = name
            if name:
                proposal.notes.append(Problem("note_named", {"class_name": name}))
            elif not has_class_parts:
                proposal.doubts.append(Problem("ask_label"))
    if proposal.file.labels_from:
        proposal.notes.append(Problem("note_label_file", {"name": proposal.file.labels_from.name}))
    proposal.reading = replace(
        proposal.reading, label=label, file_class=file_class if label == NO_LABEL else ""
    )


def _likeliest_label(proposal: Proposal, roles: Roles, has_other_classes: bool) -> int:
    """Return the column or NO_LABEL, and note a doubt if it has rivals."""
    candidates, named_sex = roles.label_candidates, _named_sex(proposal)
    if proposal.answers.people is not False:
        candidates = evidence.label_candidates(proposal.table, roles, proposal.schema, bool(named_sex))
    if not candidates:
        return NO_LABEL
    column, test = candidates[0]
    # In what is called ω1, or is one class of several in a file, small whole numbers are coordinates.
    is_called_a_class = len(proposal.table.class_segments) > 1 or is_class_name(proposal.own_name)
    if is_called_a_class and column.is_numeric and test.evidence < Evidence.NAME:
        return NO_LABEL
    is_weak, needs_labels = test.evidence < Evidence.NAME, proposal.schema.needs_labels
    if not is_settled(candidates):
        if is_weak and (not needs_labels or (has_other_classes and not named_sex)):
            return NO_LABEL
        if needs_labels:
            rivals = [finding.column.title for finding in candidates[:MAX_LISTED_RIVALS]]
            proposal.doubts.append(Problem("ask_label_among", {"columns": rivals}))
    elif is_weak:
        proposal.notes.append(Problem("note_label", {"column": column.title}))
    proposal.reasons |= {finding.column.index: "why_rival" for finding in candidates[1:]}
    proposal.reasons[column.index] = test.reason
    return column.index


def _propose_one_hot(proposal: Proposal) -> None:
    """A column that the user has given another role is no part of the label."""
    reading, answers = proposal.reading, proposal.answers
    if reading.label == NO_LABEL:
        return
    columns = answers.one_hot
    before = proposal.schema.reading
    if (
        columns is None
        and reading.label in before.one_hot
        and len(before.names) == len(proposal.table.columns)
    ):
        columns = before.one_hot
    if columns is None:
        columns = one_hot_columns(proposal.table, reading.label)
        # A heading such as 类别 or 是否男生 says that one column is the whole label.
        if answers.names.keys() & set(columns) or proposal.table.columns[reading.label].says != Says.NOTHING:
            columns = ()
    if columns:
        titles = [proposal.table.columns[index].title for index in columns]
        proposal.notes.append(Problem("note_one_hot", {"columns": titles}))
        proposal.reasons |= dict.fromkeys(columns, "why_one_hot")
    proposal.reading = replace(reading, one_hot=columns)


def _propose_people(proposal: Proposal, roles: Roles) -> None:
    people = proposal.answers.people
    if people is None and proposal.schema.features:
        people = proposal.schema.is_about_people
    if people is None:
        people = evidence.is_about_people(proposal.table, roles, proposal.reading, proposal.answers)
    proposal.reading = replace(proposal.reading, people=people)


def _propose_features(proposal: Proposal, roles: Roles) -> None:
    table, answers, reading, schema = proposal.table, proposal.answers, proposal.reading, proposal.schema
    columns = [column for column in table.columns if column.index not in reading.label_columns]
    found = Features.given(
        {
            at: name
            for at, name in answers.names.items()
            if at not in reading.label_columns and at < len(table.columns)
        }
    )
    for column, _test in roles.with_role(Role.LEFT_OUT):
        found.give(column.index, "")
    identifiers = {column.index for column, _test in roles.with_role(Role.IDENTIFIER)}
    if reading.people:
        measures.name_measures(
            found, [column for column in columns if column.index not in identifiers], schema
        )
    are_points = reading.separator == NOTATION and not (schema.features or reading.people)
    name_the_rest(found, [column for column in columns if column.is_numeric], identifiers, schema, are_points)

    names = {column.index: found.names.get(column.index, "") for column in table.columns}
    unticked = [at for at in answers.unticked if names.get(at)]
    unticked += _propose_unticked(proposal, roles, names)
    proposal.doubts += found.doubts
    proposal.notes += found.notes + _left_out_notes(
        table, [at for at in names if at not in found.names and at not in reading.label_columns]
    )
    if not set(filter(names.get, names)) - set(unticked):
        proposal.doubts.append(Problem("ask_features"))
    proposal.reading = replace(
        reading,
        titles=tuple(column.title if column.filled or column.heading else "" for column in table.columns),
        names=measures.body_first(names) if reading.people else names,
        unticked=tuple(sorted(unticked)),
    )


def _propose_unticked(proposal: Proposal, roles: Roles, names: dict[int, str]) -> list[int]:
    """Return the columns that would give the class away, as IDs and other labels do, or would cost rows."""
    wanted, schema = dict(proposal.schema.features), proposal.schema
    unticked: dict[str, list[int]] = {"note_identifiers": [], "note_other_labels": [], "note_mixed": []}
    for index, (column, test) in sorted(roles.findings.items()):
        if not names[index] or index in proposal.answers.names or names[index] in wanted:
            continue
        if test.role == Role.IDENTIFIER:
            note, doubt = "note_identifiers", "" if test.is_sure else "ask_identifier"
        elif test.role == Role.MIXED and not proposal.reading.people:
            note, doubt = "note_mixed", "ask_mixed"
        elif test.role == Role.LABEL and test.evidence >= Evidence.NAME:
            note, doubt = "note_other_labels", ""
        else:
            continue
        unticked[note].append(index)
        proposal.reasons[index] = test.reason
        # Among people, the features are the height and the weight whatever the answer is.
        if doubt and not (schema.features or (proposal.reading.people and measures.has_body(names))):
            proposal.doubts.append(Problem(doubt, {"column": column.title}))
    for note, indexes in unticked.items():
        if indexes:
            proposal.notes.append(Problem(note, {"columns": [names[index] for index in indexes]}))
    return [index for indexes in unticked.values() for index in indexes]


def _left_out_notes(table: Table, indexes: list[int]) -> list[Problem]:
    columns = [table.columns[index] for index in indexes]
    titles = {
        "note_not_numbers": [column.title for column in columns if column.filled],
        "note_empty_columns": [column.title for column in columns if column.heading and not column.filled],
    }
    return [Problem(code, {"columns": listed}) for code, listed in titles.items() if listed]


def _propose_units(proposal: Proposal) -> None:
    """The units, and what a comma in a number is."""
    reading, answers = proposal.reading, proposal.answers
    columns = {index: proposal.table.columns[index] for index, name in reading.names.items() if name}
    unclear = {index: column.commas for index, column in columns.items() if column.commas[0]}
    decimal = answers.decimal if unclear else ""
    if unclear and not decimal:
        shown = {mark for _text, mark in unclear.values()} - {""}
        decimal = next(iter(shown)) if len(shown) == 1 else "point"
        if len(shown) != 1:
            index, (text, _mark) = next(iter(unclear.items()))
            proposal.doubts.append(Problem("ask_decimal", {"column": reading.names[index], "text": text}))
    units = {index: answers.units.get(index, column.stated_unit) for index, column in columns.items()}
    reading = replace(reading, units=units, decimal=decimal)
    if reading.people:
        units, doubts = measures.propose_units(proposal.table, reading, answers)
        proposal.doubts += doubts
    proposal.reading = replace(reading, units=units)


def _propose_classes(proposal: Proposal) -> None:
    reading, answers, schema = proposal.reading, proposal.answers, proposal.schema
    if not schema.needs_labels:
        return
    counts = count_labels(proposal.table, reading)
    unknown, doubts = propose_unknown(counts, answers, schema)
    for word in unknown:
        del counts[word]
    reading = replace(reading, unknown=unknown)
    if reading.people and not reading.one_hot:
        answers, about_sexes = sexes.with_sexes(
            proposal.table, reading, counts, answers, schema, _named_sex(proposal)
        )
        # Beside the two sexes, NA is no third.
        doubts = about_sexes if answers.class_keys else doubts
    found = propose_classes(counts, answers, schema, are_names=len(reading.label_columns) != 1)
    keys = list(dict.fromkeys([*schema.keys, *found.meanings.values()]))
    proposal.reading = replace(
        reading, meanings=found.meanings, classes=tuple(sexes.with_both(keys) if reading.people else keys)
    )
    proposal.doubts += [*doubts, *found.doubts]
