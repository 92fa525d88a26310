"""The method's formulas, written once in a small TeX-like notation for tooltips and for Word's equations.

`_` and `^` take a character or a {group}; `\\frac{a}{b}` is a fraction. Users' text never comes here.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

FORMULAS = {
    "M": r"M_i = \frac{1}{N_i}∑_{x∈ω_i} x",
    "S": r"S_i = ∑_{x∈ω_i} (x − M_i)(x − M_i)^T",
    "Sw": r"S_w = S_1 + S_2",
    "Sb": r"S_b = (M_1 − M_2)(M_1 − M_2)^T",
    "w": r"w = S_w^{−1}(M_1 − M_2)",
    "singular w": r"w = S_w^†(M_1 − M_2)",
    "J": r"J(w) = \frac{w^TS_bw}{w^TS_ww}",
    "m": "m\u0303_i = w^TM_i",
    "midpoint": "y_0 = \\frac{m\u0303_1 + m\u0303_2}{2}",
    "weighted": "y_0 = \\frac{N_1m\u0303_1 + N_2m\u0303_2}{N_1 + N_2}",
    "prior": "y_0 = \\frac{m\u0303_1 + m\u0303_2}{2} − \\frac{ln(P_1/P_2)}{N − 2}",
    "G": r"G(x) = w^Tx + w_0,   w_0 = −y_0",
    "full unbiased": r"Σ_i = \frac{S_i}{N_i − 1}",
    "full ml": r"Σ_i = \frac{S_i}{N_i}",
    "pooled unbiased": r"Σ_i = \frac{S_w}{N − K}",
    "pooled ml": r"Σ_i = \frac{S_w}{N}",
    "independent unbiased": r"Σ_i = \frac{diag(S_i)}{N_i − 1}",
    "independent ml": r"Σ_i = \frac{diag(S_i)}{N_i}",
    "gi": r"g_i(x) = −\frac{1}{2}(x − M_i)^TΣ_i^{−1}(x − M_i) − \frac{1}{2}ln det Σ_i + ln(λ_iP_i)",
    "Sw of many": r"S_w = ∑_i S_i",
    "total mean": r"M = \frac{1}{N}∑_i N_iM_i",
    "Sb of many": r"S_b = ∑_i N_i(M_i − M)(M_i − M)^T",
    "directions": r"S_w^{−1}S_bv_k = γ_kv_k,   v_k^TS_wv_k = N − K",
    "distance": r"D_i^2 = ∑_k (v_k^T(x − M_i))^2",
    "pair w": r"w_{ij} = (S_i + S_j)^{−1}(M_i − M_j)",
    "pair midpoint": r"y_{ij} = \frac{w_{ij}^T(M_i + M_j)}{2}",
    "pair weighted": r"y_{ij} = \frac{w_{ij}^T(N_iM_i + N_jM_j)}{N_i + N_j}",
    "pair prior": r"y_{ij} = \frac{w_{ij}^T(M_i + M_j)}{2} − \frac{ln(P_i/P_j)}{N_i + N_j − 2}",
    "pair G": r"G_{ij}(x) = w_{ij}^Tx − y_{ij}",
    "unit w": r"w^* = \frac{w}{‖w‖},   y_0^* = \frac{y_0}{‖w‖}",
    "g": r"g(x) = g_1(x) − g_2(x)",
    "parzen": r"p(z∣ω_i) = \frac{1}{N_i(2πh^2)^{d/2}}∑_{z_j∈ω_i} exp(−\frac{‖z − z_j‖^2}{2h^2})",
    "window": r"h = N^{−1/(d + 4)}",
    "parzen g": r"g_i(x) = λ_iP_ip(z∣ω_i)",
    "knn": r"g_i(x) = k_i",
    "total covariance": r"Σ = \frac{1}{N − 1}∑_x (x − M)(x − M)^T",
    "kl": r"Σu = γ_1u,   y = u^Tx",
    "kl within": r"Σ_w = ∑_i P_iΣ_i,   Σ_wu_j = γ_ju_j",
    "kl between": r"M = ∑_i P_iM_i,   S_b = ∑_i P_i(M_i − M)(M_i − M)^T",
    "kl ratio": r"J_j = \frac{u_j^TS_bu_j}{γ_j}",
    "mahalanobis": r"D_i^2 = (x − M_i)^TΣ_i^{−1}(x − M_i)",
    "machine": r"g_i(x) = a_i^Ty",
    "machine update": r"a_i(k + 1) = a_i(k) + ρy,   a_j(k + 1) = a_j(k) − ρy",
    "nearest mean": r"g_i(x) = M_i^Tx − \frac{1}{2}M_i^TM_i",
    "perceptron J": r"J_p(a) = ∑_{y∈E} (−a^Ty)",
    "perceptron single": r"a(k + 1) = a(k) + ρy",
    "perceptron batch": r"a(k + 1) = a(k) + ρ∑_{y∈E} y",
    "squared error": r"J_s(a) = ‖Ya − b‖^2",
    "mse": r"a = (Y^TY)^{−1}Y^Tb = Y^†b",
    "mse of many": r"A = (X^TX)^{−1}X^TT",
    "functions": r"g_i(x) = w_i^Tx + w_{i0}",
    "ho-kashyap e": r"a(k) = Y^†b(k),   e(k) = Ya(k) − b(k)",
    "ho-kashyap b": r"b(k + 1) = b(k) + \frac{1}{2}(e(k) + ∣e(k)∣)",
}

_TOKEN = re.compile(r"\\frac|ln|det|diag|exp|LD|[0-9]+|.\u0303?")


class Node(NamedTuple):
    """A symbol or a bracket with its scripts, or a fraction of `upper` over `lower` if `text` is empty."""

    text: str
    lower: list["Node"]
    upper: list["Node"]
    inside: tuple["Node", ...] = ()  # of a bracket


def parse(formula: str) -> list[Node]:
    return _group(iter(_TOKEN.findall(formula)))


def _group(tokens: Iterator[str]) -> list[Node]:
    nodes: list[Node] = []
    for token in tokens:
        if token in "})":
            break
        if token == r"\frac":
            upper = _argument(tokens)
            nodes.append(Node("", _argument(tokens), upper))
        elif token == "(":
            nodes.append(Node(token, [], [], tuple(_group(tokens))))
        elif token in "_^":
            (nodes[-1].lower if token == "_" else nodes[-1].upper).extend(_argument(tokens))
        else:
            nodes.append(Node(token, [], []))
    return nodes


def _argument(tokens: Iterator[str]) -> list[Node]:
    token = next(tokens)
    return _group(tokens) if token == "{" else [Node(token, [], [])]


@cache
def as_html(formula: str) -> str:
    return _html(parse(formula))


def _html(nodes: list[Node]) -> str:
    text = ""
    for node in nodes:
        if node.text:
            scripts = zip(("sub", "sup"), (node.lower, node.upper), strict=True)
            text += f"({_html(list(node.inside))})" if node.inside else node.text
            text += "".join(f"<{tag}>{_html(part)}</{tag}>" for tag, part in scripts if part)
        elif [child.text for child in node.upper + node.lower] == ["1", "2"]:
            text += "½"
        else:
            sums = ((part, any(child.text in "+−" for child in part)) for part in (node.upper, node.lower))
            text += " / ".join(f"({_html(part)})" if is_sum else _html(part) for part, is_sum in sums) + " "
    return text


def as_plain(symbol: str) -> str:
    return re.sub(r"[_{}^]", "", symbol).replace("\u0303", "~")
