"""Each column's role, from one table of tests. A sole candidate is taken, and rivals are asked about."""

from collections.abc import Callable, Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from fisher_gui.importing.layout.column import TableColumn
from fisher_gui.importing.layout.table import Table
from fisher_gui.importing.proposing.profiles import Profile
from fisher_gui.importing.proposing.schema import TrainingSchema


class Role(Enum):
    LEFT_OUT = auto()
    IDENTIFIER = auto()
    LABEL = auto()
    MIXED = auto()


_NAMING_ROWS = Role.LEFT_OUT, Role.IDENTIFIER  # these are no measurements, so they are told first


class Evidence(IntEnum):
    """Candidates for the label are rivals only if their evidence is of the same kind."""

    FAINT = 0
    VALUES = 1
    NAME = 2  # a heading, or a place in the file that is made for a label
    TRAINING_CLASSES = 3
    TRAINING_HEADING = 4


class Test(NamedTuple):
    role: Role
    holds: Callable[[Profile], bool]
    reason: str  # the code of its sentence
    evidence: Evidence = Evidence.VALUES
    is_sure: bool = True  # if not, the user is asked even though the column has no rival


_AT_THE_END = Profile.ends_rows_with_words_or_usual_codes, Profile.ends_rows_with_plentiful_codes
# A column gets the first test that holds. Among rivals, the earlier test gives the likelier one.
TESTS = (
    Test(Role.LEFT_OUT, Profile.is_our_verdict, "why_verdict"),
    Test(Role.IDENTIFIER, Profile.is_headed_serial, "why_heading"),
    Test(Role.IDENTIFIER, Profile.holds_row_names, "why_row_names"),
    Test(Role.IDENTIFIER, Profile.counts_rows, "why_counts_rows"),
    Test(Role.IDENTIFIER, Profile.holds_long_numbers, "why_distinct"),
    Test(Role.IDENTIFIER, Profile.counts_up, "why_counts_rows", is_sure=False),
    Test(Role.IDENTIFIER, Profile.may_hold_row_names, "why_row_names", is_sure=False),
    Test(Role.IDENTIFIER, Profile.may_hold_ids, "why_distinct", is_sure=False),
    Test(Role.LABEL, Profile.is_headed_as_in_training, "why_as_training", Evidence.TRAINING_HEADING),
    Test(Role.LABEL, Profile.holds_known_classes, "why_as_training", Evidence.TRAINING_CLASSES),
    Test(Role.LABEL, Profile.is_headed_class, "why_heading", Evidence.NAME),
    Test(Role.LABEL, Profile.is_headed_y, "why_heading", Evidence.NAME),
    Test(Role.LABEL, Profile.is_a_matrixs_companion, "why_own_variable", Evidence.NAME),
    Test(Role.LABEL, Profile.is_one_value_for_each_part, "why_one_for_each_part", Evidence.NAME),
    Test(Role.LABEL, Profile.follows_the_label, "why_after_label", Evidence.NAME, is_sure=False),
    Test(Role.LABEL, Profile.ends_rows_one_hot, "why_one_hot", is_sure=False),
    Test(Role.LABEL, Profile.ends_rows_with_words_or_usual_codes, "why_few_values"),
    Test(Role.LABEL, Profile.is_headed_grouping, "why_heading"),
    Test(Role.LABEL, Profile.holds_few_words, "why_few_values"),
    Test(Role.LABEL, Profile.starts_rows_with_usual_codes, "why_few_values"),
    Test(Role.LABEL, Profile.ends_rows_with_plentiful_codes, "why_few_values"),
    Test(Role.LABEL, Profile.ends_rows_with_other_codes, "why_few_values", is_sure=False),
    Test(Role.LABEL, Profile.ends_rows_with_one_word, "why_one_value", Evidence.FAINT),
    Test(Role.LABEL, Profile.holds_codes_anywhere, "why_few_values", Evidence.FAINT, is_sure=False),
    Test(Role.MIXED, Profile.mixes_numbers_and_words, "why_mixed", is_sure=False),
)


class Finding(NamedTuple):
    column: TableColumn
    test: Test


class Roles:
    """What the tests make of a table. A column of numbers that passes none is a feature."""

    def __init__(self, table: Table, schema: TrainingSchema) -> None:
        profiles = [Profile(column, table, schema) for column in table.columns if column.filled]
        self.findings: dict[int, Finding] = {}
        self._run([test for test in TESTS if test.role in _NAMING_ROWS], profiles)
        for index, (_column, test) in list(self.findings.items()):
            # Where the training file has a feature, this one is not suspected of having IDs.
            is_id_in_training = schema.reading.names.get(index) in schema.identifiers
            if schema.features and not test.is_sure and not is_id_in_training:
                del self.findings[index]
        profiles = [profile for profile in profiles if profile.column.index not in self.findings]
        self.measured = [profile.column for profile in profiles if profile.column.is_numeric]
        for profile in profiles:
            profile.measured = self.measured
        self._run([test for test in TESTS if test.role not in _NAMING_ROWS], profiles)

    def _run(self, tests: Sequence[Test], profiles: Sequence[Profile]) -> None:
        for profile in profiles:
            if test := next((test for test in tests if test.holds(profile)), None):
                self.findings[profile.column.index] = Finding(profile.column, test)

    def with_role(self, role: Role) -> list[Finding]:
        """Return the likeliest first. Labels come last in a table more often than anywhere else."""
        found = [finding for finding in self.findings.values() if finding.test.role == role]
        return sorted(found, key=lambda finding: (TESTS.index(finding.test), -finding.column.index))

    @property
    def label_candidates(self) -> list[Finding]:
        found = self.with_role(Role.LABEL)
        # By values alone, only the last column stands out from the other columns of codes.
        if found and found[0].test.evidence == Evidence.VALUES and found[0].test.holds not in _AT_THE_END:
            return found
        return [finding for finding in found if finding.test.evidence == found[0].test.evidence]


def is_settled(candidates: Sequence[Finding]) -> bool:
    return len(candidates) == 1 and candidates[0].test.is_sure


def has_labels(table: Table) -> bool:
    """Return whether the table plainly has a column with several classes in it."""
    candidates = Roles(table, TrainingSchema()).label_candidates
    is_named = bool(candidates) and candidates[0].test.evidence >= Evidence.NAME
    return (is_named or is_settled(candidates)) and len(candidates[0].column.sample_words) > 1
