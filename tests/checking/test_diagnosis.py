"""A right answer is never rejected, and a wrong one is never accepted or given a false cause."""

import numpy as np
import pytest
import scipy.linalg
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.optimize import brentq
from scipy.stats import norm

from fisher_gui.checking.causes import CAUSES
from fisher_gui.checking.check import check
from fisher_gui.checking.diagnosis import diagnose
from fisher_gui.checking.printed import Numbers
from fisher_gui.checking.working import MISTAKE, SYMBOLS
from fisher_gui.core.samples import Samples
from fisher_gui.model.results.analysis import analyse
from tests.present.problems import experiment_of
from tests.support import random_samples

seeds = st.integers(0, 10**6)


def program(samples, mistake="", rule="midpoint"):
    """A student's program, written from the samples."""
    x1, x2 = samples.values_of(0).T, samples.values_of(1).T
    n1, n2 = len(x1), len(x2)
    m1, m2 = x1.mean(axis=0), x2.sum(axis=0) / (n1 if mistake == "wrong_count" else n2)
    if mistake == "not_divided":
        m1, m2 = x1.sum(axis=0), x2.sum(axis=0)
    if mistake == "integer_division":
        m1, m2 = m1.astype(int), m2.astype(int)
    c1, c2 = (
        (x1, x2)
        if mistake == "not_centred"
        else (x1 - m1, x2 - (m1 if mistake == "one_mean_for_both" else m2))
    )
    if mistake == "one_class_for_both":
        c2 = x1 - m2
    if mistake == "about_total_mean":
        c1, c2 = (x - samples.values.mean(axis=1) for x in (x1, x2))
    if mistake == "over_all_samples":
        c1, c2 = (samples.values.T - m for m in (m1, m2))
    s1, s2 = c1.T @ c1, c2.T @ c2
    if mistake == "broadcast":
        s1, s2 = (sum((x - m[:, None]) @ (x - m[:, None]).T for x in xs) for xs, m in ((x1, m1), (x2, m2)))
    if mistake == "inner_product":
        s1, s2 = (np.zeros_like(s1) + sum(c @ c.T for c in centred) for centred in (c1, c2))
    sw = {"one_scatter": s1, "scatters_subtracted": s1 - s2}.get(mistake, s1 + s2)
    matrix = {"no_inverse": sw, "elementwise_inverse": 1 / sw, "mean_gap": np.eye(len(sw))}.get(mistake)
    w = (np.linalg.pinv(sw) if matrix is None else matrix) @ (
        m1 + m2 if mistake == "means_added" else m1 - m2
    )
    if mistake == "not_leading":
        values, vectors = scipy.linalg.eigh(np.outer(m1 - m2, m1 - m2), sw)
        w = vectors[:, values.argmin()]
    middle, term = w @ (m1 + m2) / 2, np.log(n1 / n2) / (n1 + n2 - 2)
    thresholds = {
        "midpoint": middle,
        "weighted": w @ (n1 * m1 + n2 * m2) / (n1 + n2),
        "prior": middle - term,
        "not_halved": 2 * middle,
        "missing_brackets": w @ m1 + w @ m2 / 2,
        "negated": -middle,
        "half_difference": w @ (m1 - m2) / 2,
        "crossed_weights": w @ (n2 * m1 + n1 * m2) / (n1 + n2),
        "logarithm_added": middle + term,
    }
    sb = np.outer(m1, m2) if mistake == "not_the_gap" else np.outer(m1 - m2, m1 - m2)
    values = m1, m2, s1, s2, sw, sb, w, thresholds.get(mistake, thresholds[rule])
    return dict(zip(SYMBOLS, values, strict=True))


MISTAKES = {
    "wrong_count": "M2", "integer_division": "M1", "not_centred": "S1", "one_mean_for_both": "S2",
    "one_scatter": "Sw", "scatters_subtracted": "Sw", "no_inverse": "w", "elementwise_inverse": "w",
    "mean_gap": "w", "means_added": "w", "not_halved": "threshold", "half_difference": "threshold",
    "crossed_weights": "threshold", "logarithm_added": "threshold", "missing_brackets": "threshold",
    "negated": "threshold", "not_divided": "M1", "broadcast": "S1", "inner_product": "S1",
    "one_class_for_both": "S2", "not_leading": "w", "about_total_mean": "S1", "over_all_samples": "S1",
    "not_the_gap": "Sb",
}  # fmt: skip


def measurements(seed, dimension):
    samples = random_samples(seed, 47, dimension)
    return Samples(3 * samples.values + 20, samples.labels)


def printed(results, form, symbols=SYMBOLS):
    return {
        symbol: Numbers.parse(" ".join(format(value, form) for value in np.ravel(results[symbol])))
        for symbol in symbols
    }


@settings(max_examples=400)
@given(
    seeds,
    st.integers(1, 5),
    st.sampled_from(["midpoint", "weighted", "prior"]),
    st.sampled_from([1, -1, 45, -3.7e-4, 8.1e6, "unit"]),
    st.sampled_from([".3g", ".2e", ".4g", ".8g", ".17g", ".4f"]),
    st.sets(st.sampled_from(SYMBOLS[:6])),
    st.tuples(st.booleans(), st.booleans()),
)
def test_a_right_answer_is_never_rejected(seed, dimension, rule, scale, form, shown, order):
    samples = measurements(seed, dimension)
    theirs = Samples(
        samples.values[:: -1 if order[0] else 1], 1 - samples.labels if order[1] else samples.labels
    )
    results = program(theirs, rule=rule)
    scale = 1 / np.linalg.norm(results["w"]) if scale == "unit" else scale
    results |= {symbol: results[symbol] * scale for symbol in ("w", "threshold")}
    assume(form != ".4f" or np.abs(results["w"]).max() >= 0.01)
    found = diagnose(printed(results, form, [*shown, "w", "threshold"]), samples.scatters, 0)
    assert found.first_wrong is None and set(found.marks.values()) <= {"right", "other_definition"}


@settings(max_examples=200)
@given(
    seeds, st.integers(2, 4), st.sampled_from(list(MISTAKES)), st.sampled_from([SYMBOLS, ("w", "threshold")])
)
def test_a_known_mistake_is_found_at_its_step_and_nothing_later_is_blamed(seed, dimension, mistake, shown):
    # These leave the direction of w as it is, or as another mistake does, or give no w.
    unseen = (
        "one_mean_for_both one_class_for_both inner_product about_total_mean over_all_samples not_the_gap"
    )
    assume(mistake not in unseen.split() or "S2" in shown)
    samples = measurements(seed, dimension)
    found = diagnose(printed(program(samples, mistake), ".8g", shown), samples.scatters, 0)
    assert found.first_wrong == (MISTAKES[mistake] if MISTAKES[mistake] in shown else "w")
    assert list(found.marks.values()).count("wrong") == 1
    assert found.cause.code == mistake


@settings(max_examples=200)
@given(
    seeds,
    st.integers(2, 4),
    st.sampled_from(SYMBOLS),
    st.floats(0.003, 0.4),
    st.sampled_from([".6g", ".10g"]),
)
def test_any_other_mistake_is_wrong_and_has_no_cause(seed, dimension, symbol, size, form):
    samples = measurements(seed, dimension)
    results = program(samples)
    spoilt = np.ravel(results[symbol]).copy()
    spoilt[np.abs(spoilt).argmax()] *= 1 + size / np.e
    found = diagnose(printed(results | {symbol: spoilt}, form), samples.scatters, 0)
    assert (found.first_wrong, found.cause) == (symbol, None)


def test_every_mistake_has_a_program_here():
    assert {*MISTAKES, "singular_inverted"} == {cause.code for cause in CAUSES if cause.kind == MISTAKE}


@pytest.mark.parametrize("form", [".5g", ".17g"])
@given(seeds)
def test_a_singular_sw_is_right_by_pinv_and_wrong_by_its_inverse(form, seed):
    samples = random_samples(seed, 9, 12)
    results = program(samples)
    gap = results["M1"] - results["M2"]
    results["w"] = np.linalg.pinv(results["Sw"], 1e-12) @ gap
    assert diagnose(printed(results, form, SYMBOLS[:7]), samples.scatters, 0).first_wrong is None
    results["w"] = np.linalg.solve(results["Sw"] + 1e-14 * np.eye(12), gap)
    found = diagnose(printed(results, ".17g", SYMBOLS[:7]), samples.scatters, 0)
    assert (found.first_wrong, found.cause.code) == ("w", "singular_inverted")


@given(seeds)
def test_any_w_that_solves_a_redundant_sw_is_right(seed):
    samples = measurements(seed, 2)
    weights = np.append(program(samples)["w"], 0)
    repeated = Samples(np.vstack([samples.values, samples.values.sum(axis=0)]), samples.labels)
    assert diagnose(printed({"w": weights}, ".17g", ["w"]), repeated.scatters, 0).marks == {
        "w": "other_definition"
    }
    turned = weights + np.cross(weights, [0, 0, 1])
    assert diagnose(printed({"w": turned}, ".17g", ["w"]), repeated.scatters, 0).first_wrong == "w"


@pytest.mark.parametrize("mistake", MISTAKES)
def test_each_mistake_is_named(mistake):
    samples = measurements(1, 3)
    assert diagnose(printed(program(samples, mistake), ".8g"), samples.scatters, 0).cause.code == mistake


@pytest.mark.parametrize(("sign", "first_wrong"), [(-1, None), (1, "threshold")])
def test_the_prior_term_is_checked_with_the_priors_that_are_set(sign, first_wrong):
    samples = measurements(1, 2)
    experiment = experiment_of([samples.values_of(0).T, samples.values_of(1).T], priors=(0.9, 0.1))
    results = program(samples)
    results["threshold"] += sign * np.log(0.9 / 0.1) / (len(samples) - 2)
    steps = printed(results, ".8g", ("w", "threshold"))
    checked = check(analyse(experiment), {symbol: numbers.written(2) for symbol, numbers in steps.items()})
    assert checked.diagnosis.first_wrong == first_wrong
    assert (checked.cause == "logarithm_added") == bool(first_wrong)


@pytest.mark.parametrize("text", ["1 1", "1 0", "0 0", "7 2"])
def test_short_numbers_do_not_pass_for_a_rounding(text):
    assert diagnose({"w": Numbers.parse(text)}, measurements(1, 2).scatters, 0).first_wrong == "w"


def other_definition(code, samples):
    """Return w and the threshold by that definition, with P₁ = 0.7."""
    results = program(samples)
    w, m1, m2 = results["w"], results["M1"], results["M2"]
    if code == "regularised":
        w = np.linalg.solve(results["Sw"] + 0.1 * np.eye(len(w)), m1 - m2)
        return {"w": w, "threshold": w @ (m1 + m2) / 2}
    if code == "prior_weighted":
        return {"w": w, "threshold": w @ (0.7 * m1 + 0.3 * m2)}
    first, second = (norm(*norm.fit(w @ samples.values_of(label))) for label in (0, 1))
    return {"w": w, "threshold": brentq(lambda y: first.logpdf(y) - second.logpdf(y), w @ m2, w @ m1)}


@pytest.mark.parametrize("code", ["regularised", "prior_weighted", "densities_cross"])
def test_another_books_definition_is_named_and_is_no_mistake(code):
    samples = measurements(1, 3)
    samples = Samples((samples.values + 9 * samples.labels) / 20, samples.labels)
    steps = printed(other_definition(code, samples), ".8g", ("w", "threshold"))
    found = diagnose(steps, samples.scatters, np.log(0.7 / 0.3))
    assert found.first_wrong is None and [cause.code for cause in found.working.causes] == [code]
