"""Whether a table is about people, and whether that settles which column is its label."""

from collections.abc import Sequence

from fisher_gui.columns import UNITS
from fisher_gui.importing.about_people.measures import measure_named_by, measured, unheaded_values
from fisher_gui.importing.about_people.sexes import holds_sexes, is_headed_sex, may_code_sexes, sex_named_by
from fisher_gui.importing.layout.column import TableColumn
from fisher_gui.importing.layout.table import Table
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.profiles import code_pair
from fisher_gui.importing.proposing.roles import Evidence, Finding, Role, Roles, Test
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model.reading import NO_LABEL, Reading
from fisher_gui.people.measures import STANDARD_UNITS, is_possible
from fisher_gui.people.recognising import holds_bodies

FEW_VALUES = 6  # a column with no more is a choice among answers, and no measurement
MOST_OTHER_MEASUREMENTS = 1  # a class survey may add a sprint; a table of patients has many more
_SEX = Test(Role.LABEL, lambda profile: True, "why_sexes", Evidence.NAME)


def _has_body_headings(table: Table) -> bool:
    """Return whether the headings name a person's height or weight.

    A part of 161 mm has a height too, but only 身高 is a person's whatever its values.
    """
    plausible = set()
    for column in table.columns:
        measure, unit = measure_named_by(column), column.stated_unit
        if measure not in STANDARD_UNITS:
            continue
        if measure in column.heading:
            return True
        if unit not in UNITS or is_possible(measure, measured(column).median, unit):
            plausible.add(measure)
    return plausible == STANDARD_UNITS.keys()


def _has_body_values(roles: Roles, labels: Sequence[int]) -> bool:
    return holds_bodies(unheaded_values([column for column in roles.measured if column.index not in labels]))


def _sex_columns(table: Table, roles: Roles, among_people: bool) -> list[TableColumn]:
    left_out = [column for column, _test in roles.with_role(Role.LEFT_OUT)]
    columns = [column for column in reversed(table.columns) if column.filled and column not in left_out]
    headed = list(filter(is_headed_sex, columns))
    return headed or [
        column
        for column in columns
        if not column.is_numeric and holds_sexes(column.sample_words, among_people)
    ]


def label_candidates(
    table: Table, roles: Roles, schema: TrainingSchema, is_named_for_a_sex: bool
) -> list[Finding]:
    """Return the candidates as they stand among people: in a survey of bodies, 籍贯 is no rival to 性别."""
    usual, every = roles.label_candidates, roles.with_role(Role.LABEL)
    if schema.features and not schema.is_about_people:
        return usual
    if usual and usual[0].test.evidence == Evidence.TRAINING_HEADING:
        return usual
    labels = [finding.column.index for finding in usual]
    has_bodies = _has_body_headings(table) or _has_body_values(roles, labels)
    if not (has_bodies or is_named_for_a_sex or schema.is_about_people):
        return usual

    if sexes := _sex_columns(table, roles, among_people=True):
        others = [
            column for column in roles.measured if column.heading and len(column.sample_words) > FEW_VALUES
        ]
        is_survey = sum(not measure_named_by(column) for column in others) <= MOST_OTHER_MEASUREMENTS
        named = [finding for finding in every if finding.test.evidence == Evidence.NAME]
        rivals = named if is_survey else usual
        rivals = [finding for finding in rivals if finding.column not in sexes and not schema.is_about_people]
        return [*(Finding(column, _SEX) for column in sexes), *rivals]
    if has_bodies and is_named_for_a_sex:
        return [
            finding
            for finding in usual
            if finding.test.evidence >= Evidence.NAME or _is_bare_pair(finding.column)
        ]
    return usual


def _is_bare_pair(column: TableColumn) -> bool:
    return may_code_sexes(column) and code_pair(column.sample_words) is not None


def is_about_people(table: Table, roles: Roles, reading: Reading, answers: Answers) -> bool:
    """Return whether the table is about people.

    It is if its classes are the sexes, or if unmistakable heights and weights have bare codes or no label
    beside them.
    """
    if STANDARD_UNITS.keys() & answers.names.values():
        return True
    if reading.label == NO_LABEL:
        names = [reading.file_class or segment.class_name for segment in table.segments]
        if all(map(sex_named_by, names)) or _has_body_headings(table):
            return True
        # Classes that are named by their files are not people for looking like them.
        return (not any(names) or bool(answers.file_class)) and _has_body_values(roles, [])
    if reading.one_hot:
        return False
    column = table.columns[reading.label]
    if holds_sexes(column.sample_words, among_people=is_headed_sex(column)):
        return True
    has_bodies = _has_body_headings(table) or _has_body_values(roles, [reading.label])
    if is_headed_sex(column):
        return has_bodies or column.is_numeric or len(column.sample_words) == 2
    return has_bodies and (_is_bare_pair(column) or holds_sexes(column.sample_words, among_people=True))
