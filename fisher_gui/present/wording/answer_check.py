"""The check of a student's answer, in words."""

from collections.abc import Iterator

from fisher_gui.checking.causes import RIGHT_LINES
from fisher_gui.checking.check import Check, check, rule_steps, saved_texts, typed_steps
from fisher_gui.checking.diagnosis import AFTER_WRONG, UNSURE, WRONG, Diagnosis
from fisher_gui.checking.other_rule import RuleCheck, check_vector, checked_method, typed_vector
from fisher_gui.checking.printed import typed_numbers
from fisher_gui.checking.working import OTHER_DEFINITION, RIGHT, SLIP
from fisher_gui.core.problems import ProblemError
from fisher_gui.i18n import N_, _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.methods import method_name
from fisher_gui.present.wording import names
from fisher_gui.present.wording.messages import sentence
from fisher_gui.present.wording.numbers import significant

MARK_NAMES = {
    RIGHT: N_("正确"),
    OTHER_DEFINITION: N_("定义不同"),
    WRONG: N_("有误"),
    AFTER_WRONG: N_("暂不判"),
    UNSURE: N_("暂不判"),
}


_NEEDS = {"S1": ("M1",), "S2": ("M2",), "Sw": ("S1", "S2"), "Sb": ("M1", "M2"), "w": ("M1", "M2", "Sw")}


def step_name(symbol: str) -> str:
    return _("阈值") if symbol == "threshold" else symbol.replace("1", "₁").replace("2", "₂")


def rule_check(analysis: Analysis) -> Check | None:
    """Of the w and threshold that are among the settings."""
    has_both = analysis.fisher and "typed" in analysis.classifiers
    return check(analysis, rule_steps(analysis.experiment)) if has_both else None


def saved_answer_verdict(analysis: Analysis) -> list[str]:
    """Return the verdict on what was typed for the rule in focus, or nothing if that can't be checked."""
    experiment = analysis.experiment
    if checked_method(analysis) == "fisher":
        texts = saved_texts(experiment) if analysis.fisher else {}
        return answer_verdict(check(analysis, typed_steps(texts))) if texts else []
    try:
        return vector_verdict(check_vector(analysis, typed_numbers(typed_vector(experiment))))
    except ProblemError:
        return []


def vector_verdict(checked: RuleCheck) -> list[str]:
    """Return the finding on another linear rule's a, and then what is worth knowing."""
    method = names.spaced(method_name(checked.method))
    if checked.scale is not None:
        lines = [_("a 正确，与{method}的结果一致。").format(method=method)]
        if abs(checked.scale) != 1:
            lines.append(
                _("它是这里的 {scale} 倍，长度不影响分界线。").format(
                    scale=significant(abs(checked.scale), 4)
                )
            )
        if checked.scale < 0:
            lines.append(_("符号相反：应在 G(x) < 0 时判为第一类，否则两类会对调。"))
    elif checked.is_right:
        lines = [_("a 与这里的不同，但也是一个解。"), _("解不唯一，它随初值、步长和样本的顺序而变。")]
    else:
        lines = [_("a 与{method}的结果不一致。").format(method=method)]
    if checked.has_constant_first:
        lines.append(_("你把常数项写在最前面，已按你的顺序核对。"))
    if not checked.errors:
        return [*lines, _("它把训练样本全部分对。")]
    text = _("它在训练集上错分 {errors} 个，这里的结果错分 {right} 个。")
    return [*lines, text.format(errors=checked.errors, right=checked.right_errors)]


def answer_verdict(checked: Check) -> list[str]:
    """The finding first, and then a sentence for each thing that is worth knowing."""
    found = checked.diagnosis
    if found.first_wrong:
        lines = [*_what_is_wrong(checked), *_conventions(found), *_cost(checked), *_right_lines(checked)]
    elif set(found.marks.values()) == {UNSURE}:
        lines = []
    else:
        is_other = OTHER_DEFINITION in found.marks.values()
        right = _("核对了{steps}，都正确。") if len(found.marks) > 1 else _("只核对了{steps}，正确。")
        steps = names.listed(step_name(symbol) for symbol, mark in found.marks.items() if mark != UNSURE)
        finding = (
            _("没有算错，只是定义与这里的不同。")
            if is_other
            else right.format(steps=names.spaced(steps).rstrip())
        )
        lines = [finding, *_conventions(found)]
        lines += _cost(checked) if is_other or checked.is_rounded else []
    if UNSURE in found.marks.values():
        lines.append(_("阈值随 w 的长度而变，请把 w 也填上。"))
    return list(dict.fromkeys(lines))


def _what_is_wrong(checked: Check) -> Iterator[str]:
    found = checked.diagnosis
    assert found.first_wrong
    step = step_name(found.first_wrong)
    if checked.is_rounded:
        yield _("算法没有错，但 w 不到三位有效数字，照抄会判错。")
    elif checked.flaw:
        yield _("第一处错误：{step}").format(step=step)
        yield sentence(checked.flaw)
    elif found.cause:
        is_earlier = found.first_wrong not in found.cause.symbols
        text = _("从{step}起有误，数值与下面这种错误的结果一致。") if is_earlier else _("第一处错误：{step}")
        yield text.format(step=names.spaced(step) if is_earlier else step)
        yield _(found.cause.sentence)
    else:
        yield _("第一处错误：{step}").format(step=step)
        yield _("它不属于已知的几种常见错误。")
        if found.first_wrong.startswith("M") or RIGHT not in found.marks.values():
            yield _("请先确认程序读入的数据与这里的训练集相同。")
        if unseen := [
            step_name(each) for each in _NEEDS.get(found.first_wrong, ()) if each not in found.marks
        ]:
            yield _("错误也可能出在更早的步骤，请把 {steps} 也打印出来。").format(steps=names.listed(unseen))
    if AFTER_WRONG in found.marks.values():
        later = [step_name(symbol) for symbol, mark in found.marks.items() if mark == AFTER_WRONG]
        yield _("后面的 {steps} 可能只是受了它的影响，改正后再核对。").format(steps=names.listed(later))


def _conventions(found: Diagnosis) -> Iterator[str]:
    yield from (_(cause.sentence) for cause in found.working.causes if cause.kind != SLIP)
    if found.reversed_features:
        yield _("你的特征顺序与这里的相反，已按你的顺序核对。")
    if found.swapped_classes:
        yield _("你的第一类是这里的第二类，已按你的顺序核对。")
    if found.scale and not found.first_wrong:
        if abs(found.scale) != 1:
            yield _("w 是这里的 {scale} 倍，长度不影响分界线。").format(
                scale=significant(abs(found.scale), 4)
            )
        if found.scale < 0:
            yield _("符号相反：应在 G(x) < 0 时判为第一类，否则两类会对调。")


def _cost(checked: Check) -> Iterator[str]:
    found, errors = checked.diagnosis, checked.errors
    if checked.is_rounded and not found.first_wrong:
        yield _("w 只显示了一两位有效数字，只能核对到这个精度。写报告时请多保留几位。")
    elif checked.is_rounded:
        text = _("它在训练集上错分 {errors} 个，保留全部位数时错分 {right} 个。")
        yield text.format(errors=errors, right=checked.exact_errors)
    elif errors is not None and ("w" in found.given or found.cause) and found.first_wrong != "Sb":
        if errors == checked.right_errors:
            yield _("在训练集上，它与参考答案（中点阈值）恰好都错分 {errors} 个。").format(errors=errors)
        else:
            text = _("这样在训练集上错分 {errors} 个，参考答案（中点阈值）错分 {right} 个。")
            yield text.format(errors=errors, right=checked.right_errors)


def _right_lines(checked: Check) -> Iterator[str]:
    found = checked.diagnosis
    assert found.first_wrong
    symbol = (
        found.cause.symbols[0]
        if found.cause and found.first_wrong not in found.cause.symbols
        else found.first_wrong
    )
    matlab, numpy = RIGHT_LINES.get(checked.cause or "", RIGHT_LINES[symbol.rstrip("12")])
    lead = _("正确的写法（X1、X2 的每一行是一个样本）：") if "X" in matlab else _("正确的写法：")
    yield f"{lead}\nMATLAB: {matlab}\nnumpy: {numpy}".replace("{i}", symbol[-1])
