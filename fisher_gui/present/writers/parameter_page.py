"""The parameter display, as the HTML that Qt's rich text understands."""

import re
from collections.abc import Sequence
from html import escape

from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.methods import VIEWS, method_section
from fisher_gui.present.methods.layout import grouped, in_lines, vectors_table
from fisher_gui.present.methods.view import Equation, Item, Parameter, Subheading
from fisher_gui.present.selection import selection_items
from fisher_gui.present.tables.table import Cell, Heading, Number, Table, cell_text
from fisher_gui.present.wording.formulas import FORMULAS, as_html, as_plain
from fisher_gui.present.wording.messages import describe_all
from fisher_gui.present.wording.names import feature_names, shortened
from fisher_gui.present.wording.numbers import exact
from fisher_gui.text import text_width

USUAL_ROOM, SYMBOL_WIDTH, WIDEST_NAME = 40, 7, 22  # in digits
LARGEST_MATRIX = 5
LONGEST_INLINE_VECTOR = 3
# Qt lays a page out at about 20 µs a number, and the whole of it at every edit.
MAX_TABLE_CELLS, MAX_ASKED_CELLS = 130, 1000
FOLD_LINK, COPY_LINK = "statistics", "copy"
_STYLE = """<style>p {margin: 3px 0} td {white-space: pre} .quiet {color: #5f6368}
.title {color: #1565c0; margin-top: 9px}
.method {color: #1565c0; background-color: #eef4fc; margin-top: 9px}</style>"""
_SHORT_FORMULA = re.compile(r"([!-~]{1,8}(?: [=+-] [!-~†]{1,8}){1,3})")
_BRACKET = (
    "border-top: 1px solid #444; border-bottom: 1px solid #444; border-{}: 1px solid #444; font-size: 4px"
)


def parameter_page(analysis: Analysis, room: int = USUAL_ROOM, with_statistics: bool = False) -> str:
    """Return the whole page, which is `room` digits wide."""
    experiment, classifiers = analysis.experiment, _classifiers(analysis, room)
    selection = _whole(selection_items(analysis), room)
    statistics = _statistics(analysis, room, with_statistics) if len(analysis.training) else ""
    # The height and weight lab's first screen stays without them.
    if len(experiment.features) > 2 or len(experiment.class_names) > 2:
        return _STYLE + selection + statistics + classifiers
    return _STYLE + selection + classifiers + statistics


def _link(target: str, text: str) -> str:
    return (
        f'<a href="{target}" name="{target}" style="color: #1565c0; text-decoration: none">{escape(text)}</a>'
    )


def _statistics(analysis: Analysis, room: int, is_unfolded: bool) -> str:
    fold = _link(FOLD_LINK, f"{'▾' if is_unfolded else '▸'} {_('检验与统计表')}")
    if not is_unfolded:
        return f"<p>{fold}</p>"
    from fisher_gui.present.statistics import statistics_items

    heading = f"<p>{fold}{'&nbsp;' * 6}{_link(COPY_LINK, _('复制各表'))}</p>"
    return heading + _whole(statistics_items(analysis), room) + "<hr>"


def _whole(items: Sequence[Item], room: int) -> str:
    """Return tables and sentences that the user has asked for, and so may take longer to lay out."""
    html = ""
    for item in items:
        if isinstance(item, Table):
            too_large = _("“{title}”太大，请用“复制各表”查看。").format(title=item.title)
            narrow = item.select([at for at, heading in enumerate(item.headings) if not heading.drop_order])
            html += _table(narrow, room, most=MAX_ASKED_CELLS) or _paragraph(too_large, "title")
        else:
            html += _paragraph(str(item))
    return html


def _classifiers(analysis: Analysis, room: int) -> str:
    """Return the classifiers' parameters, the one in focus first."""
    methods = analysis.experiment.settings.classifiers
    wanted = analysis.experiment.focus if analysis.experiment.focus in methods else "".join(methods[:1])
    html = ""
    if wanted not in analysis.classifiers:
        reasons = (
            problem for problem in analysis.problems if problem.arguments.get("method", wanted) == wanted
        )
        html += "".join(map(_paragraph, describe_all(reasons)))
    left_out = has_means = False
    for key in analysis.focus_first:
        _key, title, items = method_section(analysis, key, solution_first=True)
        if key == "typed" and analysis.focus != "typed":
            continue
        # The first screen has no room for a title over Fisher's rule, and no need of one.
        if not (key == "fisher" and analysis.focus == "fisher"):
            html += _paragraph(title, "method")
        for group in grouped(items):
            # Several classifiers have the class means, and a long table of them is slow to lay out.
            if isinstance(group, list) and group[0].symbol == "M_1" and group[0].value.size > LARGEST_MATRIX:
                if has_means:
                    continue
                has_means = True
            shown = _group(analysis, group, room)
            html, left_out = html + shown, left_out or not shown
        html += _paragraph(_(VIEWS[key].note)) if VIEWS[key].note else ""
    return html + (_paragraph(_("较大的矩阵和表格没有列出，请用“复制参数”查看。")) if left_out else "")


def _group(analysis: Analysis, group: list[Parameter] | Item, room: int) -> str:
    """Return the group's HTML, or "" if it is too large for the page."""
    if isinstance(group, list):
        return _parameters(analysis, group, room)
    if isinstance(group, Table):
        return _table(group, room)
    if isinstance(group, Equation):
        return _equation(group, room)
    return _paragraph(group.text, "title") if isinstance(group, Subheading) else _by_clauses(str(group), room)


def _by_clauses(text: str, room: int) -> str:
    """Return a paragraph whose lines end at commas, if the clauses are short.

    Qt would break a class's name at its hyphen.
    """
    clauses = re.split("(?<=，)", text)
    if max(map(text_width, clauses)) > room:
        return _paragraph(text)
    return _paragraph("\n".join(map("".join, in_lines(clauses, text_width, room)))).replace("\n", "<br>")


def _parameters(analysis: Analysis, group: list[Parameter], room: int) -> str:
    rows, columns = group[0].value.shape
    features = feature_names(analysis.experiment)
    if rows > 1:
        if rows > LARGEST_MATRIX or len(group) * rows * columns > MAX_TABLE_CELLS:
            return ""
        if max(map(_width, group)) * _matrix_scale(rows) + SYMBOL_WIDTH <= room:
            return "".join(map(_matrix, group))
        return "".join(_table(_as_table(matrix, features, features), room) for matrix in group)
    if columns == 1:
        return f"<p>{',&nbsp; '.join(map(_inline, group))}</p>"
    if max(map(_width, group)) + SYMBOL_WIDTH <= room and (
        columns <= LONGEST_INLINE_VECTOR or not group[0].by_feature
    ):
        return f"<p>{'<br>'.join(map(_inline, group))}</p>"
    if group[0].by_feature:
        titles = features
    elif group[0].symbol == "a":
        titles = [*features, "w₀"]
    else:
        titles = [str(number) for number in range(1, columns + 1)]
    return _table(vectors_table(group, titles), room, group)


def _width(parameter: Parameter) -> int:
    """Return how many digits wide its numbers are, with the gaps between them."""
    return sum(
        max(len(parameter.text(value)) for value in column) + 1 for column in parameter.value.T.tolist()
    )


def _matrix_scale(size: int) -> float:
    return 11 / 13 if size > 3 else 1.0


def _as_table(matrix: Parameter, row_titles: Sequence[str], titles: Sequence[str]) -> Table:
    rows: list[list[Cell]] = [
        [title, *(Number(value, matrix.text(value)) for value in line)]
        for title, line in zip(row_titles, matrix.value.tolist(), strict=True)
    ]
    return Table(as_plain(matrix.symbol), [Heading(title) for title in ("", *titles)], rows)


def _tipped(html: str, tip: str) -> str:
    return f'<span title="{escape(tip)}">{html}</span>'


def _explained(symbol: str, meaning: str, formula: str) -> str:
    return _tipped(as_html(symbol), f"<nobr>{escape(meaning)}</nobr><br><nobr>{as_html(formula)}</nobr>")


def _symbol(parameter: Parameter) -> str:
    return _explained(parameter.symbol, parameter.meaning, parameter.formula)


def _number(value: float, text: str) -> str:
    """Return a number's HTML. Its tooltip has the full value, which is what a copy takes."""
    return _tipped(escape(text), exact(value))


def _paragraph(text: str, kind: str = "quiet") -> str:
    parts = _SHORT_FORMULA.split(text)
    html = "".join(
        f"<nobr>{escape(part)}</nobr>" if at % 2 else escape(part) for at, part in enumerate(parts)
    )
    return f'<p class="{kind}">{html}</p>'


def _inline(parameter: Parameter) -> str:
    numbers = ", ".join(_number(value, parameter.text(value)) for value in parameter.value[0].tolist())
    if parameter.value.size > 1:
        return f"<nobr>{_symbol(parameter)} = [{numbers}]<sup>T</sup></nobr>"
    # The threshold is the one number that students look for by name.
    name = escape(parameter.meaning) if parameter.symbol == "y_0" else ""
    return f"{name} <nobr>{_symbol(parameter)} = {numbers}</nobr>"


def _matrix(parameter: Parameter) -> str:
    size = len(parameter.value)
    rows = [
        "".join(f'<td align="right"> {_number(value, parameter.text(value))} </td>' for value in line)
        for line in parameter.value.tolist()
    ]
    left, right = (
        f'<td rowspan="{size}" style="{_BRACKET.format(side)}">  </td>' for side in ("left", "right")
    )
    rows[0] = (
        f'<td rowspan="{size}" valign="middle" width="36">{_symbol(parameter)} =</td>{left}{rows[0]}{right}'
    )
    look = "border-collapse: collapse; margin: 3px 0" + ("; font-size: 11px" if size > 3 else "")
    return f'<table style="{look}"><tr>{"</tr><tr>".join(rows)}</tr></table>'


def _equation(equation: Equation, room: int) -> str:
    """Return HTML with a line for each term, since Qt would break between any two Chinese characters."""
    html = ""
    for number, factor in equation.terms:
        digits = _number(abs(number.value), number.text.removeprefix("-"))
        if html:
            html += f"<br>{'&nbsp;' * 9}{'−' if number.value < 0 else '+'}&nbsp;{digits}"
        else:
            html += f"-{digits}" if number.value < 0 else digits
        html += f"×{escape(shortened(factor, max(room - len(number.text) - 10, 8)))}" if factor else ""
    formula = FORMULAS["G" if equation.left == "G(x)" else "gi"]
    return f"<p>{_explained(equation.left, _('判别函数'), formula)} =&nbsp;{html}</p>"


def _table(table: Table, room: int, vectors: Sequence[Parameter] = (), most: int = MAX_TABLE_CELLS) -> str:
    """Return it in as many parts as the room needs, each with the first column. Empty if it is too large."""
    if len(table.rows) * (len(table.headings) - 1) > max(most, len(table.rows)):
        return ""
    lines: list[Sequence[Cell]] = [[heading.name for heading in table.headings], *table.rows]
    widest_name = min(WIDEST_NAME, room // 2)
    texts = [[_cell_text(cell, widest_name) for cell in line] for line in lines]
    widths = [max(map(text_width, column)) + 1 for column in zip(*texts, strict=True)]
    cells = [list(map(_cell, line, line_texts)) for line, line_texts in zip(lines, texts, strict=True)]
    if vectors:
        cells[0] = ["", *map(_symbol, vectors)]
    html = _paragraph(table.title, "title")
    # A table's type is a size smaller than the page's.
    parts = list(in_lines(range(1, len(widths)), widths.__getitem__, room * 13 // 12 - widths[0]))
    extents = [widths[0] + sum(widths[at] for at in part) for part in parts]
    for part, extent in zip(parts, extents, strict=True):
        # A short last part is not stretched, or its column would seem to go on from the one above.
        body, share = "", 98 * extent // max(extents)
        for line in cells:
            body += f"<tr><td>{line[0]}</td>"
            for at in part:
                tint = ' bgcolor="#e3eefc"' if at == table.chosen_column else ""
                body += f'<td align="right"{tint}>{line[at]}</td>'
            body += "</tr>"
        html += (
            f'<table width="{share}%" cellspacing="0" cellpadding="2" style="font-size: 12px">{body}</table>'
        )
    return html


def _cell_text(cell: Cell, widest_name: int) -> str:
    return shortened(cell, widest_name) if isinstance(cell, str) else cell_text(cell)


def _cell(cell: Cell, text: str) -> str:
    return _number(*cell) if isinstance(cell, Number) else escape(text)
