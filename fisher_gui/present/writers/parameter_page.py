"""The parameter display, as the HTML that Qt's rich text understands."""

from collections.abc import Sequence
from html import escape

from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.methods import sections
from fisher_gui.present.methods.layout import grouped, vectors_table
from fisher_gui.present.methods.view import Equation, Item, Parameter, Subheading
from fisher_gui.present.tables.table import Cell, Number, Table, cell_text
from fisher_gui.present.wording.formulas import FORMULAS, as_html
from fisher_gui.present.wording.messages import describe_all
from fisher_gui.present.wording.names import feature_names, shortened
from fisher_gui.present.wording.numbers import exact

LARGEST_MATRIX = 5
LONGEST_INLINE_VECTOR = 3
# Qt lays a page out at about 20 µs a number, and the whole of it at every edit.
MAX_TABLE_CELLS = 130
_STYLE = """<style>p {margin: 3px 0} td {white-space: pre} .quiet {color: #5f6368}
.title {color: #1565c0; margin-top: 9px}</style>"""
_BRACKET = (
    "border-top: 1px solid #444; border-bottom: 1px solid #444; border-{}: 1px solid #444; font-size: 4px"
)


def parameter_page(analysis: Analysis) -> str:
    html = _STYLE
    if "fisher" not in analysis.classifiers:
        reasons = (each for each in analysis.problems if each.arguments.get("method", "fisher") == "fisher")
        html += "".join(map(_paragraph, describe_all(reasons)))
    left_out = has_means = False
    for key, title, items in sections(analysis):
        html += "" if key == "fisher" else _paragraph(title, "title")
        for group in grouped(items):
            # Several classifiers have the class means, and a long table of them is slow to lay out.
            if isinstance(group, list) and group[0].symbol == "M_1" and group[0].value.size > LARGEST_MATRIX:
                if has_means:
                    continue
                has_means = True
            shown = _group(analysis, group)
            html, left_out = html + shown, left_out or not shown
    return html + (_paragraph(_("较大的矩阵和表格没有列出，请用“复制参数”查看。")) if left_out else "")


def _group(analysis: Analysis, group: list[Parameter] | Item) -> str:
    """Empty if it is too large for the page."""
    if isinstance(group, list):
        rows, columns = group[0].value.shape
        if rows > 1:
            fits = rows <= LARGEST_MATRIX and len(group) * rows * columns <= MAX_TABLE_CELLS
            return "".join(map(_matrix, group)) if fits else ""
        if columns > LONGEST_INLINE_VECTOR and group[0].by_feature:
            return _table(vectors_table(group, feature_names(analysis.experiment)), group)
        return f"<p>{(',&nbsp; ' if columns == 1 else '<br>').join(map(_inline, group))}</p>"
    if isinstance(group, Table):
        return _table(group)
    if isinstance(group, Equation):
        return _equation(group)
    return _paragraph(group.text, "title") if isinstance(group, Subheading) else _paragraph(str(group))


def _tipped(html: str, tip: str) -> str:
    return f'<span title="{escape(tip)}">{html}</span>'


def _explained(symbol: str, meaning: str, formula: str) -> str:
    return _tipped(as_html(symbol), f"<nobr>{escape(meaning)}</nobr><br><nobr>{as_html(formula)}</nobr>")


def _symbol(parameter: Parameter) -> str:
    return _explained(parameter.symbol, parameter.meaning, parameter.formula)


def _number(value: float, text: str) -> str:
    """Its tooltip has the full value, which is what a copy takes."""
    return _tipped(text, exact(value))


def _paragraph(text: str, kind: str = "quiet") -> str:
    return f'<p class="{kind}">{escape(text)}</p>'


def _inline(parameter: Parameter) -> str:
    numbers = ", ".join(_number(value, parameter.text(value)) for value in parameter.value[0].tolist())
    if parameter.value.size > 1:
        return f"{_symbol(parameter)} = [{numbers}]<sup>T</sup>"
    # The threshold is the one number that students look for by name.
    return (
        f"{escape(parameter.meaning) if parameter.symbol == 'y_0' else ''} {_symbol(parameter)} = {numbers}"
    )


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


def _equation(equation: Equation) -> str:
    """Qt would break a line between any two Chinese characters, so each term gets a line."""
    html = ""
    for number, factor in equation.terms:
        digits = _number(abs(number.value), number.text.removeprefix("-"))
        if html:
            html += f"<br>{'&nbsp;' * 9}{'−' if number.value < 0 else '+'}&nbsp;{digits}"
        else:
            html += f"-{digits}" if number.value < 0 else digits
        html += f"×{escape(factor)}" if factor else ""
    formula = FORMULAS["G" if equation.left == "G(x)" else "gi"]
    return f"<p>{_explained(equation.left, _('判别函数'), formula)} =&nbsp;{html}</p>"


def _cell(cell: Cell) -> str:
    return _number(*cell) if isinstance(cell, Number) else escape(shortened(cell_text(cell), 22))


def _table(table: Table, vectors: Sequence[Parameter] = ()) -> str:
    if len(table.rows) * (len(table.headings) - 1) > max(MAX_TABLE_CELLS, len(table.rows)):
        return ""
    headings = (
        ["", *map(_symbol, vectors)] if vectors else [escape(heading.name) for heading in table.headings]
    )
    looks = [
        'align="right"' + (' bgcolor="#e3eefc"' if at == table.chosen_column else "")
        for at in range(len(headings))
    ]
    looks[0] = 'style="white-space: normal"'
    body = ""
    for row in [headings, *(list(map(_cell, cells)) for cells in table.rows)]:
        body += (
            f"<tr>{''.join(f'<td {look}>{cell}</td>' for look, cell in zip(looks, row, strict=True))}</tr>"
        )
    grid = f'<table width="98%" cellspacing="0" cellpadding="2" style="font-size: 12px">{body}</table>'
    return _paragraph(table.title, "title") + grid
