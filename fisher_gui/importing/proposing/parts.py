"""Which of a file's sheets, variables, blocks or columns are read, and the class that each one holds."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fisher_gui.columns import coordinate_name
from fisher_gui.importing.about_people.sexes import parts_named_for_sexes
from fisher_gui.importing.layout.table import Table
from fisher_gui.importing.proposing.names import is_class_name, is_default_sheet_name, is_named_test
from fisher_gui.importing.proposing.roles import has_labels
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.importing.proposing.to_classify import are_to_classify, beside_rows_to_classify
from fisher_gui.model.reading import TO_CLASSIFY, Part
from fisher_gui.text import natural_order

Tables = Mapping[str, Table]


class Arrangement(NamedTuple):
    parts: tuple[Part, ...]
    doubt: str = ""  # the code of a question, if it has a rival


def propose_parts(tables: Tables, schema: TrainingSchema, may_be_people: bool) -> Arrangement:
    """Return the parts to read, and any doubt. At least one of the tables must have numbers."""
    whole = {name: table for name, table in tables.items() if table.sheet.part_of is None}
    largest = max(map(len, whole.values()))
    # A file that holds training and test data has some of it for each purpose.
    for_purpose = {
        name: table for name, table in whole.items() if is_named_test(name) == schema.is_for_testing
    }
    # 测试数据 may also be just "the measurements", beside a sheet of their means.
    is_dwarfed = schema.takes_new_classes and largest > 4 * max(map(len, for_purpose.values()), default=0)
    if not is_dwarfed and (
        any(table.filled_width > 1 for table in for_purpose.values()) or _are_vectors(whole)
    ):
        whole = for_purpose or whole
    numeric = {name: table for name, table in whole.items() if table.has_numbers}
    if may_be_people and (parts := parts_named_for_sexes({name: Part(name) for name in numeric})):
        return Arrangement(parts, "ask_parts" if any(map(_has_labels_in_codes, numeric.values())) else "")
    if found := _coordinates(numeric):
        return found
    if _are_columns_of_one_table(whole):
        return Arrangement(tuple(map(Part, whole)))

    # Vectors go with a matrix if there is one.
    mains = (
        [name for name, table in numeric.items() if table.filled_width > 1] or list(numeric) or list(tables)
    )
    if len(mains) == 1:
        return parts_of_sheet(mains[0], tables, may_be_people)
    if found := _one_class_each(mains, tables):
        return found
    likeliest = max(mains, key=lambda name: (has_labels(tables[name]), len(tables[name])))
    found = parts_of_sheet(likeliest, tables, may_be_people)
    rivals = [name for name in mains if name != likeliest]
    if schema.takes_new_classes and all(
        _lacks_only_labels(tables[name], tables[likeliest]) for name in rivals
    ):
        return _with_sheet_to_classify(found, rivals, tables)
    return found._replace(doubt="ask_sheet")


def _with_sheet_to_classify(found: Arrangement, others: Sequence[str], tables: Tables) -> Arrangement:
    """Return the arrangement with the other sheet as samples to classify, if it could be those.

    A sheet as long as the labelled one is more likely a copy of it, standardised or sorted.
    """
    (first, *rest), table = found.parts, tables[found.parts[0].sheet]
    if rest or len(others) > 1 or len(tables[others[0]]) >= len(table):
        return found
    if not are_to_classify(tables[others[0]].columns, table.columns):
        return found
    return Arrangement((first, Part(others[0], TO_CLASSIFY)))


def _lacks_only_labels(table: Table, labelled: Table) -> bool:
    """Return whether a table has the other's headings but no classes, as samples to classify do."""
    headings = {column.heading for column in table.columns if column.is_numeric}
    labelled_headings = {column.heading for column in labelled.columns if column.is_numeric}
    has_no_others = "" not in headings and headings <= labelled_headings
    has_its_headings = has_no_others or are_to_classify(table.columns, labelled.columns)
    return has_its_headings and has_labels(labelled) and not has_labels(table)


def _has_labels_in_codes(table: Table) -> bool:
    """Return whether the table has labels, and nothing but numbers.

    Words beside a class's own samples, such as 籍贯, are left out anyway. Codes would not be.
    """
    return has_labels(table) and all(column.is_numeric for column in table.columns if column.filled)


def parts_of_sheet(name: str, tables: Tables, may_be_people: bool) -> Arrangement:
    """Return the sheet with the vectors that go with it, or divided into its classes."""
    table = tables[name]
    blocks = [other for other in tables if tables[other].sheet.part_of == name]
    if blocks and not has_labels(table):
        return Arrangement(tuple(Part(block, block) for block in blocks))
    columns = {
        column.heading: Part(name, column=column.index) for column in table.columns if column.is_numeric
    }
    if may_be_people and (parts := parts_named_for_sexes(columns)) and not has_labels(table):
        return Arrangement(parts)
    if parts := beside_rows_to_classify(name, table):
        return Arrangement(parts)
    return _side_by_side(name, table) or Arrangement(with_companions(name, tables))


def with_companions(name: str, tables: Tables) -> tuple[Part, ...]:
    """Return a sheet, and each vector that has a value for every one of its samples, as y has for X."""
    table = tables[name]
    if is_class_name(name) or (table.sheet.width == 1 and not _are_columns_of_one_table(tables)):
        return (Part(name),)
    vectors = [
        other
        for other, vector in tables.items()
        if other != name and vector.sheet.width == 1 and len(vector) - len(table) in _extra_row_counts(vector)
    ]
    alike = [other for other in vectors if is_named_test(other) == is_named_test(name)]
    return tuple(map(Part, [name, *(alike or vectors)]))


def _extra_row_counts(vector: Table) -> tuple[int, ...]:
    """Return how many more rows than its table the vector may have.

    In a workbook, a column of words may have a heading that nothing tells from them.
    """
    return (0,) if vector.sheet.is_variable else (0, 1)


def _are_vectors(tables: Tables) -> bool:
    return all(table.sheet.is_variable and table.sheet.width == 1 for table in tables.values())


def _are_columns_of_one_table(tables: Tables) -> bool:
    is_one_length = len({len(table) for table in tables.values()}) == 1
    return _are_vectors(tables) and is_one_length and not all(map(is_class_name, tables))


def _one_class_each(names: Sequence[str], tables: Tables) -> Arrangement | None:
    """Return several tables of one width without labels as a class each, or None if there are no such."""
    bare = [
        name for name in names if len(with_companions(name, tables)) == 1 and not has_labels(tables[name])
    ]
    # w1, w2 and w3 belong together, and whatever is named otherwise may be another exercise's.
    named = list(filter(is_class_name, names))
    bare = named if len(named) > 1 else _largest_family(bare)
    widths = Counter(tables[name].filled_width for name in bare)
    classes = [name for name in bare if tables[name].filled_width == widths.most_common(1)[0][0]]
    if len(classes) < 2:
        return None
    headings = {frozenset(column.heading for column in tables[name].columns) for name in classes}
    is_sure = (
        len(classes) == len(names) and len(headings) == 1 and not any(map(is_default_sheet_name, classes))
    )
    return Arrangement(tuple(Part(name, name) for name in classes), "" if is_sure else "ask_parts")


def _largest_family(names: list[str]) -> list[str]:
    """Return the most names that differ only in their last number, or all if no two do."""
    families: dict[str, list[str]] = {}
    for name in names:
        families.setdefault(name.rstrip("0123456789"), []).append(name)
    largest = max(families.values(), key=len, default=[])
    return largest if len(largest) > 1 else names


def _coordinates(tables: Tables) -> Arrangement | None:
    """Return variables such as x1, x2, y1 and y2 as the classes' features, or None if they are not those.

    Either the letter or the number is the class, and the other is the feature.
    """
    split = {
        name: found.groups() for name in tables if (found := re.fullmatch(r"(\D+?)_?([0-9]{1,3})", name))
    }
    letters, numbers = ({pair[at] for pair in split.values()} for at in (0, 1))
    is_grid = len(split) == len(letters) * len(numbers) and min(len(letters), len(numbers)) > 1
    if not is_grid or len({tables[name].sheet.width > 1 for name in split}) > 1:
        return None
    # Long matrices of a few columns are tables of samples already.
    if all(1 < tables[name].sheet.width <= len(tables[name]) / 10 for name in split):
        return None
    by_number = [Part(name, number, letter) for name, (letter, number) in split.items()]
    by_letter = [
        Part(name, letter, coordinate_name(int(number) - 1)) for name, (letter, number) in split.items()
    ]
    fitting = []
    for parts in (by_number, by_letter):
        sizes = {(part.class_name, tables[part.sheet].sheet.codes.size) for part in parts}
        if len(sizes) == len(dict(sizes)):
            fitting.append((len(sizes), sorted(parts, key=lambda part: natural_order(part.class_name))))
    if not fitting:
        return None
    return Arrangement(tuple(min(fitting, key=lambda option: option[0])[1]), "ask_parts")


def _side_by_side(name: str, table: Table) -> Arrangement | None:
    """Return blocks of columns as a class each, or None if there are no such blocks.

    They stand under headings that repeat, or under a title each, or are one column to a class.
    """
    used = [column.index for column in table.columns if column.filled]
    headings = [table.columns[index].heading for index in used]
    titled = [at for at, index in enumerate(used) if table.above and table.above[index]]
    is_repeated = False
    if starts := _starts_of_repeats(headings):
        is_repeated = True
    elif len(titled) > 1:
        starts = titled
    elif len(headings) > 1 and all(map(is_class_name, headings)):
        return Arrangement(
            tuple(Part(name, text, column=at) for text, at in zip(headings, used, strict=True)), "ask_parts"
        )
    blocks = [used[start:end] for start, end in zip(starts, [*starts[1:], len(used)], strict=False)]
    if len({len(block) for block in blocks}) != 1 or (not is_repeated and has_labels(table)):
        return None
    titles = [" ".join(filter(None, table.above[block[0] : block[-1] + 1])) for block in blocks]
    if len(set(titles) - {""}) < len(blocks):
        # 身高, 体重, 身高, 体重 after a column of names are one person's, measured twice.
        if starts[0]:
            return None
        titles = [str(number) for number in range(1, len(blocks) + 1)]
    parts = [
        Part(name, title, column=index)
        for title, block in zip(titles, blocks, strict=True)
        for index in block
    ]
    return Arrangement(tuple(parts), "" if is_repeated else "ask_parts")


def _starts_of_repeats(headings: list[str]) -> list[int]:
    """Return where the blocks start, if the headings from some column on are a few of them over and over."""
    first = next((at for at, text in enumerate(headings) if text and headings.count(text) > 1), None)
    if first is None:
        return []
    period = headings.index(headings[first], first + 1) - first
    starts = list(range(first, len(headings), period))
    blocks = {tuple(headings[start : start + period]) for start in starts}
    return starts if period > 1 and len(blocks) == 1 else []
