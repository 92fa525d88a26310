"""What a column's values look like. `roles.py` says what follows from each of these."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

import numpy as np

from fisher_gui.importing.layout.column import TableColumn
from fisher_gui.importing.layout.headings import Says, read_heading
from fisher_gui.importing.layout.table import Table
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model.classes import MAX_KNOWN_CLASSES
from fisher_gui.text import folded

# The first class's code, then the second's.
CODE_PAIRS = (("1", "0"), ("1", "2"), ("1", "-1"))
LARGEST_CODE = 20
MOST_LEADING_CODES = 10
SAMPLES_FOR_A_CODE = 15  # with so many of each, any small whole numbers pass for codes
LEAST_WORDS = 3  # fewer, among numbers, are typing errors
LEAST_PART = 5  # fewer points may share a coordinate by chance
_SCORE_HEADING = re.compile(r"(.+) (G\(x\)|P\(.+\|x\)|得分|Score|后验概率|Posterior)")


def code_pair(counts: Counter[str]) -> tuple[str, str] | None:
    """Return the two bare codes that nearly all of the labels are, if there are such."""
    pair = max(CODE_PAIRS, key=lambda codes: counts[codes[1]])
    return pair if counts[pair[0]] + counts[pair[1]] >= 0.9 * counts.total() > 0 else None


def one_hot_columns(table: Table, index: int) -> tuple[int, ...]:
    """Return the run of columns from or to this one that has a single 1 among 0s in every row, if any."""
    for step in (-1, 1):
        ones = np.zeros(len(table.columns[index].sample_rows))
        for other in range(index, len(table.columns) if step > 0 else -1, step):
            values = table.columns[other].sample_rows
            ones += values
            if not (np.isin(values, (0, 1)).all() and values.any() and ones.max() == 1):
                break
            if ones.all() and other != index:
                return tuple(sorted(range(index, other + step, step)))
    return ()


class Profile:
    """One column, seen in its table. `measured` are the table's columns of numbers that are no IDs."""

    def __init__(self, column: TableColumn, table: Table, schema: TrainingSchema) -> None:
        self.column, self.table, self.schema = column, table, schema
        self.measured: list[TableColumn] = []

    @cached_property
    def distinct(self) -> int:
        return len(self.column.sample_words)

    @cached_property
    def _other_numbers(self) -> list[TableColumn]:
        return [other for other in self.table.columns if other.is_numeric and other is not self.column]

    # Signs of a column that only names the rows

    def is_our_verdict(self) -> bool:
        """Return whether the column is a result that this program wrote.

        Such a table has each classifier's class and then its score, under the classifier's name.
        """
        index = self.column.index
        for before, after in pairwise(
            other.heading for other in self.table.columns[max(index - 1, 0) : index + 2]
        ):
            score = _SCORE_HEADING.fullmatch(after)
            if score and before in (f"{score[1]} 判为", f"{score[1]} Pred."):
                return self.column.heading in (before, after)
        return False

    def is_headed_serial(self) -> bool:
        is_serial = self.column.says == Says.SERIAL and (self.column.is_whole or not self.column.is_numeric)
        return is_serial and self.distinct > min(2, self.column.filled - 1)

    def holds_row_names(self) -> bool:
        return self.table.has_row_names and self.column.index == 0 and self._could_name_rows

    def may_hold_row_names(self) -> bool:
        """Return whether it could number the rows and is the only column with no heading, in any place."""
        unheaded = [other for other in self.table.columns if other.filled and not other.heading]
        return unheaded == [self.column] and self._could_number_rows and self._could_name_rows

    @property
    def _could_name_rows(self) -> bool:
        is_whole_or_words = self.column.is_whole or not self.column.is_numeric
        return is_whole_or_words and self.distinct > 0.9 * self.column.filled

    @cached_property
    def _could_number_rows(self) -> bool:
        return self.column.is_whole and len(self.column.sample) >= 4 and bool(self._other_numbers)

    @property
    def _leads_the_numbers(self) -> bool:
        return self.column.index < self._other_numbers[0].index

    def counts_rows(self) -> bool:
        """Return whether the column surely counts the rows.

        Under a heading of its own, only a count from the start is sure to be no measurement.
        """
        return self.counts_up() and (not self.column.heading or self.column.sample.min() <= 1)

    def counts_up(self) -> bool:
        if not self._could_number_rows:
            return False
        values = self.column.quantities("comma", self.table.counted[:2000].nonzero()[0])[0]
        values = values[~np.isnan(values)]
        steps = np.diff(values)
        if len(values) > 20:
            # Some rows may have been deleted.
            return bool((steps == 1).mean() > 0.8)
        if len(values) < 4:
            return False
        if values[0] > 1000:
            return bool((steps == 1).all())
        # In a textbook's handful of points, x may well be 1, 2, 3, 4.
        others = self._other_numbers
        if not self._leads_the_numbers or (len(others) == 1 and (self.column.heading or others[0].is_whole)):
            return False
        # The count may start again with each class.
        restarts = (steps < 0) & (values[1:] == values[0])
        return bool(values[0] in (0, 1) and ((steps == 1) | restarts).all() and restarts.mean() < 0.3)

    @cached_property
    def _is_bare_and_distinct(self) -> bool:
        return self._could_number_rows and self._could_name_rows and not self.column.stated_unit

    def holds_long_numbers(self) -> bool:
        return not self.column.heading and self._dwarfs_other_whole_numbers

    @property
    def _dwarfs_other_whole_numbers(self) -> bool:
        """As student numbers and telephone numbers do."""
        if not self._is_bare_and_distinct:
            return False
        least = self.column.sample.min()
        is_apart = all(
            np.abs(other.sample).max() < least / 10 for other in self._other_numbers if other.is_whole
        )
        return bool(is_apart and least >= (10_000 if self._leads_the_numbers else 10**7))

    def may_hold_ids(self) -> bool:
        """Return whether it has large or shuffled whole numbers that hardly repeat, under any heading."""
        if not (self._is_bare_and_distinct and self._leads_the_numbers):
            return self._dwarfs_other_whole_numbers
        values = self.column.sample
        is_dense = len(values) >= 30 and np.ptp(values) < 3 * len(self.table)
        largest_other = max(np.median(np.abs(other.sample)) for other in self._other_numbers)
        large = 10_000 if self.column.heading else 1000
        return bool(is_dense or np.median(values) > max(large, 10 * largest_other))

    # Signs of a label

    @cached_property
    def could_be_label(self) -> bool:
        is_whole_or_words = self.column.is_whole or not self.column.is_numeric
        return (
            is_whole_or_words and 0 < self.distinct <= MAX_KNOWN_CLASSES and not self._is_a_training_feature
        )

    @property
    def _is_a_training_feature(self) -> bool:
        schema = self.schema
        if not (schema.features and self.column.is_numeric):
            return False
        if self.column.heading:
            return folded(self.column.title) in map(folded, schema.column_order)
        # A file with no number to spare has no label among its numbers.
        return not schema.is_about_people and len(self.measured) <= len(schema.measured_names)

    @cached_property
    def _repeats(self) -> bool:
        """Whether most rows hold one of a few values."""
        # Many rows may be waiting to be classified, but sparse words are remarks.
        is_filled = (5 if self.column.is_numeric else 2) * self.column.filled > len(self.column.sample_rows)
        return self.could_be_label and is_filled and self.distinct <= max(2, self.column.filled / 2)

    @cached_property
    def _holds_codes(self) -> bool:
        if not (self._repeats and self.column.is_numeric and len(self.measured) > 1):
            return False
        values = self.column.sample
        return bool(
            code_pair(self.column.sample_words) or (values.min() >= -1 and values.max() <= LARGEST_CODE)
        )

    @cached_property
    def _holds_usual_codes(self) -> bool:
        """1 and 0, 1 and −1, or a count from 0 or 1, with more than one sample of each."""
        if not self._holds_codes or self.distinct < 2:
            return False
        # Two columns of small whole numbers may be a few points, and no label.
        if len(self.measured) == 2 and all(
            other.is_whole and other.sample.max() <= LARGEST_CODE for other in self.measured
        ):
            return False
        codes, counts = np.unique(self.column.sample, return_counts=True)
        is_a_count = codes[0] in (0, 1) and (np.diff(codes) == 1).all()
        is_usual = is_a_count or code_pair(self.column.sample_words) is not None
        return bool(is_usual and (counts.min() > 1 or self.column.filled >= 20))

    @property
    def _is_last(self) -> bool:
        return self.column.index >= max((other.index for other in self.measured), default=0)

    @property
    def _is_first(self) -> bool:
        return self.column.index <= min((other.index for other in self.measured), default=0)

    def is_headed_as_in_training(self) -> bool:
        before = self.schema.reading
        titles = dict(enumerate(before.titles))
        return (
            bool(self.column.heading)
            and self.column.title == titles.get(before.label)
            and self.could_be_label
        )

    def holds_known_classes(self) -> bool:
        """Return whether it holds the training classes.

        They may be words in any column, or codes where the training file has them.
        """
        before = self.schema.reading
        is_same_column = self.column.index == before.label and len(self.table.columns) == len(before.names)
        is_in_place = is_same_column or (self._is_last and before.label == len(before.names) - 1)
        if not (self.schema.classes and self.could_be_label and (is_in_place or not self.column.is_numeric)):
            return False
        words = self.column.sample_words
        return 2 * sum(count for word, count in words.items() if self.schema.key_for(word)) > words.total()

    def is_headed_class(self) -> bool:
        return self.column.says == Says.CLASS and self.could_be_label

    def is_headed_y(self) -> bool:
        """Return whether it is a label under the heading y.

        Beside x₁ and x₂, y is the class. Beside x, it is the other coordinate.
        """
        if not re.match(r"y($|_)", self.column.title.casefold()):
            return False
        columns = self.table.columns
        has_words_after = any(
            other.filled and not other.is_numeric for other in columns[self.column.index + 1 :]
        )
        has_x = any(read_heading(other.heading).key == "x" for other in columns)
        return self._repeats and (self._is_first or not has_words_after) and not has_x

    def follows_the_label(self) -> bool:
        """Return whether it holds codes and comes after a column that is headed as the class.

        Where the features come first, codes after the label are often what a program made of them.
        """
        before = self.table.columns[: self.column.index]
        headed = [other.index for other in before if other.says == Says.CLASS]
        if not headed:
            return False
        measured_before = sum(other.index < headed[-1] for other in self.measured)
        return 2 * measured_before >= len(self.measured) and self.holds_codes_anywhere()

    def is_a_matrixs_companion(self) -> bool:
        is_joined = self.table.sheet.is_variable and not self.table.columns[0].heading
        return is_joined and bool(self.column.heading) and self._repeats

    def is_one_value_for_each_part(self) -> bool:
        segments = self.table.segments
        is_at_an_end = (
            self._repeats and (self._is_first or self._is_last) and not self.table.sheet.is_point_set
        )
        if not (is_at_an_end and 1 < self.distinct == len(segments) <= len(self.table) / LEAST_PART):
            return False
        which = self.column.words()[1]
        return all(len(np.unique(which[segment.rows])) == 1 for segment in segments)

    def ends_rows_one_hot(self) -> bool:
        return self._holds_codes and self._is_last and bool(one_hot_columns(self.table, self.column.index))

    def ends_rows_with_words_or_usual_codes(self) -> bool:
        return self._is_last and (self.holds_few_words() or self._holds_usual_codes)

    def ends_rows_with_plentiful_codes(self) -> bool:
        return self.ends_rows_with_other_codes() and self.column.filled >= SAMPLES_FOR_A_CODE * self.distinct

    def is_headed_grouping(self) -> bool:
        return self.column.says == Says.GROUPING and self._repeats and self.distinct > 1

    def holds_few_words(self) -> bool:
        return self._repeats and not self.column.is_numeric and self.distinct > 1

    def starts_rows_with_usual_codes(self) -> bool:
        return self._is_first and self._holds_usual_codes and self.distinct <= MOST_LEADING_CODES

    def ends_rows_with_other_codes(self) -> bool:
        return self._is_last and self._holds_codes and self.distinct > 1

    def ends_rows_with_one_word(self) -> bool:
        """Return whether it ends the rows with words that repeat. A set of one class still has its label."""
        return self._is_last and self._repeats and not self.column.is_numeric

    def mixes_numbers_and_words(self) -> bool:
        """Return whether it has many words among its numbers, such as 02, 07 and 08甲.

        As a feature, it would cost every row that has a word.
        """
        column = self.column
        return column.is_numeric and column.word_count >= max(column.filled / 10, LEAST_WORDS)

    def holds_codes_anywhere(self) -> bool:
        return self._holds_codes and self.distinct > 1
