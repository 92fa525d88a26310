"""A second table in a file, with the training table's features and no class: the samples to classify."""

from collections.abc import Sequence

from fisher_gui.importing.layout.column import TableColumn
from fisher_gui.importing.layout.table import Table
from fisher_gui.model.reading import TO_CLASSIFY, Part


def are_to_classify(columns: Sequence[TableColumn], labelled: Sequence[TableColumn]) -> bool:
    """Return whether the headings are the labelled table's but for one. A first column may name the rows."""
    headings = [column.heading for column in columns if column.filled]
    others = [column.heading for column in labelled if column.filled]
    shared = set(headings) & set(others) - {""}
    if len(shared) < 2 or not shared >= set(headings[1:]):
        return False
    lacking = [heading for heading in others if heading not in shared]
    return len(lacking) == 1 or (len(lacking) == 2 and lacking[0] == others[0])


def beside_rows_to_classify(name: str, table: Table) -> tuple[Part, ...]:
    """Return the columns on either side of an empty one, if those on its right are to be classified."""
    used = [column for column in table.columns if column.filled]
    for count in range(1, len(used)):
        left, right = used[:count], used[count:]
        if right[0].index == left[-1].index + 1:
            continue
        right_headings = {column.heading for column in right}
        has_a_label = any(column.heading not in right_headings for column in left[1:])
        if has_a_label and are_to_classify(right, left):
            labelled = [Part(name, column=column.index) for column in left]
            return (*labelled, *(Part(name, TO_CLASSIFY, column=column.index) for column in right))
    return ()
