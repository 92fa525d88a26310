"""Formulas and matrices as Word's own equations (OMML)."""

import re
from collections.abc import Iterable
from html import escape

from fisher_gui.present.methods.layout import in_lines
from fisher_gui.present.methods.view import Equation, Parameter
from fisher_gui.present.wording.formulas import Node, parse
from fisher_gui.present.wording.numbers import signed_terms
from fisher_gui.present.writers.word import xml_safe
from fisher_gui.text import text_width

LINE_WIDTH = 68  # in digits. Word breaks no line inside an equation of matrices or plain text.
NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/math"


def _tag(name: str, *parts: str) -> str:
    return f"<m:{name}>{''.join(parts)}</m:{name}>"


def _run(text: str, upright: bool = False) -> str:
    style = _tag("rPr", "<m:nor/>") if upright else ""
    return _tag("r", style, f'<m:t xml:space="preserve">{escape(xml_safe(text))}</m:t>')


def _nodes(nodes: list[Node]) -> str:
    xml = ""
    for at, node in enumerate(nodes):
        # Word spaces operators itself.
        if node.text == " " and any(neighbour.text in tuple("=+−") for neighbour in nodes[at - 1 : at + 2]):
            continue
        lower, upper = _nodes(node.lower), _nodes(node.upper)
        if node.text == "∑":
            # The sum takes the rest of the formula as its operand.
            options = _tag("naryPr", '<m:chr m:val="∑"/><m:limLoc m:val="undOvr"/><m:supHide m:val="1"/>')
            return xml + _tag(
                "nary", options, _tag("sub", lower), _tag("sup"), _tag("e", _nodes(nodes[at + 1 :]))
            )
        if not node.text:
            xml += _tag("f", _tag("num", upper), _tag("den", lower))
            continue
        base = _run(
            node.text, upright=node.text in ("ln", "det", "diag", "exp", "∣", "†", "LD", "∈", " ", "*", "‖")
        )
        if node.inside:
            base = _tag("d", _tag("e", _nodes(list(node.inside))))
        if node.text.endswith("\u0303"):
            base = _tag("acc", _tag("accPr", '<m:chr m:val="\u0303"/>'), _tag("e", _run(node.text[0])))
        scripts = (_tag("sub", lower) if lower else "") + (_tag("sup", upper) if upper else "")
        if lower and upper:
            kind = "sSubSup"
        elif lower:
            kind = "sSub"
        else:
            kind = "sSup"
        xml += _tag(kind, _tag("e", base), scripts) if scripts else base
    return xml


def _bracketed(rows: Iterable[Iterable[str]]) -> str:
    matrix = _tag("m", *(_tag("mr", *(_tag("e", _run(text, upright=True)) for text in row)) for row in rows))
    return _tag("d", _tag("dPr", '<m:begChr m:val="["/><m:endChr m:val="]"/>'), _tag("e", matrix))


def _equation(xml: str) -> str:
    return f'<m:oMathPara xmlns:m="{NAMESPACE}">{_tag("oMath", xml)}</m:oMathPara>'


def formula_xml(formula: str) -> str:
    return _equation(_nodes(parse(formula)))


def _entries(parameter: Parameter) -> list[list[str]]:
    """Return its rows of numbers. A vector is a column, as textbooks print it."""
    value = parameter.value.T if len(parameter.value) == 1 else parameter.value
    return [[parameter.text(number) for number in row] for row in value.tolist()]


def parameter_width(parameter: Parameter) -> int:
    """Return about how many digits wide it is, with its symbol, brackets and the gap after it."""
    columns = zip(*_entries(parameter), strict=True)
    return len(parameter.symbol) + 9 + sum(max(map(len, column)) + 1 for column in columns)


def parameters_xml(parameters: Iterable[Parameter]) -> str:
    """Return them side by side, as one equation."""
    parts = []
    for parameter in parameters:
        texts = _entries(parameter)
        shown = _run(texts[0][0], upright=True) if parameter.value.size == 1 else _bracketed(texts)
        parts.append(_nodes(parse(f"{parameter.symbol} = ")) + shown)
    return _equation(_run(",      ", upright=True).join(parts))


def rule_xml(equation: Equation) -> str:
    """Return the rule as one equation, in as many lines as it needs."""
    written = signed_terms((number.text, factor) for number, factor in equation.terms)
    terms = [re.sub(r"^( ?)-", r"\1−", term) for term in written]
    room = LINE_WIDTH - len(f"{equation.left} = ")
    lines = [_run("".join(line), upright=True) for line in in_lines(terms, text_width, room)]
    lines[0] = _nodes(parse(f"{equation.left} = ")) + lines[0]
    return _equation(_tag("eqArr", *(_tag("e", line) for line in lines)) if len(lines) > 1 else lines[0])
