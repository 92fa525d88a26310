"""Numbers and formulas as a textbook would write them."""

import pytest

from fisher_gui.present.wording.numbers import signed_sum, significant


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2.0, "2"),
        (200.0, "200"),
        (0.1 + 0.2, "0.3"),
        (2.0000001, "2.00000"),
        (-1 / 3, "-0.333333"),
        (1e7, "10000000"),
    ],
)
def test_only_a_rounded_number_keeps_its_zeros(value, text):
    assert significant(value) == text


@pytest.mark.parametrize(
    ("terms", "text"),
    [
        ([("2", "x₁"), ("2", "x₂"), ("0", "")], "2x₁ + 2x₂"),
        ([("0", "x₁"), ("-1", "x₂"), ("-1", "")], "-x₂ - 1"),
        ([("0.16", "身高"), ("-1.5e-09", "x₂")], "0.16×身高 - 1.5e-09×x₂"),
        ([("1", "170"), ("2", "(-3)")], "1×170 + 2×(-3)"),
        ([("0", "x₁"), ("0", "")], "0"),
    ],
)
def test_a_sum(terms, text):
    assert signed_sum(terms) == text
