"""The check of a student's answer, in words."""

from collections.abc import Iterator, Mapping

from fisher_gui.checking import counts, many_classes, row_mistakes
from fisher_gui.checking.answer import ERRORS, kept_texts
from fisher_gui.checking.blocks import Block
from fisher_gui.checking.causes import NOT_LEADING_SENTENCE
from fisher_gui.checking.check import ROUNDED, Check, check
from fisher_gui.checking.diagnosis import AFTER_WRONG, UNSURE, WRONG, Diagnosis
from fisher_gui.checking.other_rule import RuleCheck, answered_method, check_vector, typed_vector
from fisher_gui.checking.printed import typed_numbers
from fisher_gui.checking.working import INCOMPLETE, MISTAKE, OTHER_DEFINITION, RIGHT
from fisher_gui.core.problems import ProblemError
from fisher_gui.i18n import N_, _
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.outcomes import REST
from fisher_gui.present.methods import method_name
from fisher_gui.present.wording import names
from fisher_gui.present.wording.messages import place_of, sentence
from fisher_gui.present.wording.numbers import exact, percent, significant
from fisher_gui.present.wording.right_lines import RIGHT_LINES

MARK_NAMES = {
    RIGHT: N_("正确"),
    OTHER_DEFINITION: N_("定义不同"),
    WRONG: N_("有误"),
    AFTER_WRONG: N_("暂不判"),
    UNSURE: N_("暂不判"),
}
_STEP_NAMES = {
    "threshold": N_("阈值"),
    ERRORS: N_("错误率"),
    many_classes.EIGENVALUES: N_("特征值"),
    many_classes.DIRECTIONS: N_("判别方向"),
}
_SENTENCES = {
    counts.THRESHOLD_UNUSED: N_("判别时阈值没有起作用：漏用了它，或把它的符号弄反了。"),
    counts.FLIPPED: N_("判别时的不等号反了，或者把正确率和错误率弄混了。"),
    counts.ROUNDED_W: N_("判别时用的是只保留四位小数的 w。请直接用变量，不要照抄显示出来的数。"),
    counts.DEVIATION: N_("这个数是人数偏差 |实际 - 判为| / 实际，不是错误率：两类的错分在其中相互抵消了。"),
    counts.TRAINING_AS_TEST: N_("它标为测试结果，却是在训练集上算出的。"),
    many_classes.MULTIPLE: N_("有的结果多了一个常数因子，不影响判别方向。"),
    many_classes.OTHER_WEIGHTS: N_("Sw 或 Sb 中各类的权重与这里的不同。有的教材这样定义，不算错。"),
    many_classes.STANDARDISED: N_("判别方向是对标准化之后的特征求的，不影响判别。"),
    many_classes.BY_PAIRS: N_("你的程序每次判别两类。只勾选其中的两类，还可以核对它们的阈值和错误率。"),
    many_classes.SINGULAR_VECTORS: N_(
        "判别方向取的是 Sw⁻¹Sb 的左奇异向量。非零奇异值对应的那些，与这里的判别方向张成同一个子空间。"
    ),
    many_classes.ROWS_FOR_COLUMNS: N_("取的是特征向量矩阵的行。eig 给出的每个特征向量是一列。"),
    many_classes.NOT_SYMMETRIC: N_("对 Sw⁻¹Sb 用了 eigh，它只适用于对称矩阵。"),
    many_classes.WRONG_PRODUCT: N_("求特征向量的矩阵不是 Sw⁻¹Sb：顺序反了、漏了求逆，或用了逐元素的乘法。"),
    many_classes.NOT_EIGENVECTORS: N_("取的是 Sw⁻¹Sb 本身的行或列，应当取它的特征向量。"),
    many_classes.NOT_LEADING: NOT_LEADING_SENTENCE,
}
_NEEDS = {"S1": ("M1",), "S2": ("M2",), "Sw": ("S1", "S2"), "Sb": ("M1", "M2"), "w": ("M1", "M2", "Sw")}


def step_name(symbol: str) -> str:
    if symbol[1:].isdigit():
        return symbol[0] + names.subscripts([int(symbol[1:])])[0]
    return _(_STEP_NAMES[symbol]) if symbol in _STEP_NAMES else symbol


def _listed_steps(symbols: list[str]) -> str:
    return names.spaced(names.listed(map(step_name, symbols))).rstrip()


def saved_answer_verdict(analysis: Analysis) -> list[str]:
    """Return the verdict on what was kept last, or nothing if that can't be checked."""
    experiment, method = analysis.experiment, answered_method(analysis)
    try:
        if method != "fisher":
            return vector_verdict(
                check_vector(analysis, typed_numbers(typed_vector(experiment, method)), method)
            )
        return answer_verdict(check(analysis, texts)) if (texts := kept_texts(experiment)) else []
    except ProblemError:
        return []


def block_title(block: Block) -> str:
    values = " ".join(f"{value:.5g}" for value in block.values[:4].tolist())
    if block.size > 4:
        values += " …"
    return names.with_place(names.shortened(block.name, 24) or _("无名称"), values)


def taken_sentence(called: Mapping[str, str]) -> str:
    pairs = [
        f"{names.shortened(name, 24) or _('无名称')} → {step_name(symbol)}" for symbol, name in called.items()
    ]
    return names.with_place(_("读到"), names.listed(pairs)) if pairs else ""


def pair_sentence(experiment: Experiment) -> str:
    return _("你的程序最后判别的是“{}”和“{}”，所以只按这两类核对。").format(*names.class_names(experiment))


def unread_sentence(unread: list[str]) -> str:
    titles = [names.shortened(name, 24) or _("无名称") for name in unread]
    return _("未能识别，但可能是缺少的步骤：{names}。").format(names=names.listed(titles)) if unread else ""


def vector_verdict(checked: RuleCheck) -> list[str]:
    """Return the finding on another linear rule's a, and then what is worth knowing."""
    method = names.spaced(method_name(checked.method))
    if checked.is_too_rounded and not checked.is_right:
        lines = [_("a 的有效数字不足三位，按此数值判别会出错。请多保留几位再核对。")]
    elif checked.scale is not None:
        lines = [_("a 正确，与{method}的结果一致。").format(method=method)]
        if abs(checked.scale) != 1:
            lines.append(
                _("你的 a 是这里的 {scale} 倍，a 的长度不影响分界线。").format(
                    scale=significant(abs(checked.scale), 4)
                )
            )
        if checked.is_negated:
            lines[0] = _("a 与{method}的结果只差一个符号。").format(method=method)
    elif checked.is_right:
        lines = [_("a 与这里的结果不同，但也是解向量。"), _("解不唯一，它随初值、步长和样本的顺序而变。")]
    elif checked.verdict == INCOMPLETE:
        lines = [_("无法判断：这里也没有找到把样本全部分对的 a，这时的结果取决于迭代何时停止。")]
    else:
        lines = [_("a 与{method}的结果不一致。").format(method=method)]
    if checked.is_negated:
        lines.append(_("应在 G(x) < 0 时判为第一类，否则两类会对调。"))
    if checked.has_constant_first:
        lines.append(_("你把常数项写在最前面，已按你的顺序核对。"))
    if not checked.errors:
        return [*lines, _("它把训练样本全部分对。")]
    text = _("它在训练集上错分 {errors} 个，这里的结果错分 {right} 个。")
    return [*lines, text.format(errors=checked.errors, right=checked.right_errors)]


def answer_verdict(checked: Check) -> list[str]:
    """Return the finding first, and then a sentence for each thing that is worth knowing."""
    if checked.may_be_of_other_rows:
        return [
            _("无法判断：结果与这里的不同，但看不出你的程序用的是不是同一批样本。"),
            *([sentence(checked.flaw)] if checked.flaw else []),
            _("请在程序末尾加一行，保存变量，再把文件拖进来；或者把两类的均值也打印出来。"),
        ]
    findings = _what_is_wrong(checked) if checked.first_wrong else [_finding(checked)]
    lines = [*findings, *_about_the_rows(checked)]
    if checked.diagnosis:
        lines += [*_conventions(checked.diagnosis), *_cost(checked), *_about_the_count(checked)]
    else:
        lines += [_(_SENTENCES[code]) for code in checked.definitions]
    if checked.marks.get("threshold") == UNSURE:
        lines.append(_("阈值随 w 的长度而变，请把 w 也填上。"))
    if checked.unchecked:
        lines.append(_("没有核对：{steps}。").format(steps=_listed_steps(checked.unchecked).lstrip()))
    if checked.first_wrong and not checked.row_mistake:
        lines.append(_right_lines(checked, checked.first_wrong))
    return list(dict.fromkeys(lines))


def _finding(checked: Check) -> str:
    right = checked.right_steps
    if checked.own_rows and checked.own_rows.is_jumbled:
        return _(
            "还不能判断：程序里的样本数值与这里的相同，但排列不同。请检查读数据、取列和 reshape 的部分。"
        )
    if checked.verdict != RIGHT and "w" in right:
        return _(
            "还不能判断：只有一个特征时，w 取什么数都可以。请给出均值或阈值，并确认勾选的特征与程序的一致。"
        )
    if checked.verdict != RIGHT:
        needed = names.spaced(step_name("w" if checked.diagnosis else many_classes.DIRECTIONS)).rstrip()
        if not right:
            return _("还不能判断：没有找到{step}。").format(step=needed)
        return _("还不能判断：没有找到{step}。已核对的{steps}没有问题。").format(
            step=needed, steps=names.spaced(_listed_steps(right).strip())
        )
    if OTHER_DEFINITION in checked.marks.values():
        return _("没有算错，只是定义与这里的不同。")
    text = _("核对了{steps}，都正确。") if len(right) > 1 else _("只核对了{steps}，正确。")
    return text.format(steps=_listed_steps(right))


def _what_is_wrong(checked: Check) -> Iterator[str]:
    assert checked.first_wrong
    step, cause = step_name(checked.first_wrong), checked.diagnosis.cause if checked.diagnosis else None
    first = _("第一处错误：{step}").format(step=step)
    if checked.cause == ROUNDED:
        yield _("算法没有错，但 w 的有效数字不足三位，按此数值判别会出错。")
    elif checked.flaw:
        yield from (first, sentence(checked.flaw))
    elif checked.row_mistake:
        yield from (first, _row_mistake(checked, checked.row_mistake))
    elif checked.cause in _SENTENCES:
        yield from (first, _(_SENTENCES[checked.cause]))
    elif cause:
        earlier = _("从{step}起有误，数值与下面这种错误的结果一致。").format(step=names.spaced(step))
        yield from (first if checked.first_wrong in cause.symbols else earlier, _(cause.sentence))
    else:
        yield from (first, _("它不属于已知的几种常见错误。"))
        if unseen := [
            symbol for symbol in _NEEDS.get(checked.first_wrong, ()) if symbol in checked.unchecked
        ]:
            yield _("错误也可能出在更早的步骤，请把 {steps} 也打印出来。").format(
                steps=_listed_steps(unseen).strip()
            )
    if later := [symbol for symbol, mark in checked.marks.items() if mark == AFTER_WRONG]:
        yield _("后面的{steps}可能只是受了它的影响，改正后再核对。").format(
            steps=names.spaced(_listed_steps(later).strip())
        )


def _row_mistake(checked: Check, mistake: row_mistakes.RowMistake) -> str:
    experiment = checked.analysis.experiment
    sample = _("“{name}”的一个样本").format(name=names.class_names(experiment)[mistake.label])
    if mistake.sample is not None:
        values = checked.analysis.training.values[:, mistake.sample].tolist()
        details = _("，").join([place_of(checked.place), names.listed_briefly(list(map(exact, values)), 4)])
        sample = names.qualified(sample, details)
    if mistake.code == row_mistakes.MISTYPED:
        feature = names.spaced(names.feature_names(experiment)[mistake.feature])
        text = _("{sample}的{feature}抄错了").format(sample=sample, feature=feature)
        if mistake.sample is not None:
            text += _("，程序里是 {value}").format(value=f"{mistake.value:.10g}")
    elif mistake.code == row_mistakes.LEFT_OUT:
        text = _("漏掉了{sample}").format(sample=sample)
    else:
        text = _("{sample}被算进了另一类").format(sample=sample)
    text += (
        _("，另有 {count} 个样本也是这样。").format(count=mistake.how_many - 1)
        if mistake.how_many > 1
        else _("。")
    )
    return text if mistake.code == row_mistakes.MISTYPED else text + _("请检查循环和下标的起止。")


def _about_the_rows(checked: Check) -> Iterator[str]:
    if checked.own_rows is None or checked.row_mistake or checked.own_rows.is_jumbled:
        return
    rows, total = checked.own_rows, len(checked.analysis.training)
    yield _("已按你的程序自己的训练样本核对（各类 {counts} 个）。").format(
        counts=names.listed(map(str, rows.counts))
    )
    shared = total - len(rows.missing)
    if not rows.foreign:
        yield _("它们是这里 {total} 个样本中的 {count} 个。").format(total=total, count=shared)
    elif shared:
        yield _("其中 {shared} 个与这里的相同，另有 {count} 个不在这里的训练集里。").format(
            shared=shared, count=rows.foreign
        )
    else:
        yield _("它们与这里的样本都不相同，可能是随机生成的，或经过了缩放。")


def _about_the_count(checked: Check) -> Iterator[str]:
    count, mark = checked.count, checked.marks.get(ERRORS)
    if count is None or mark == AFTER_WRONG:
        return
    if mark == UNSURE or count.judged is None or count.confusion is None:
        yield _("程序给出的错误率无法核对：它可能是在别的样本上算的。如果有测试集，请把它也导入。")
        return
    title = {"": _("训练集"), REST: _("其余样本")}.get(count.judged.title, count.judged.title)
    facts = {
        "value": f"{count.name} {count.value:.6g}".strip(),
        "set": title,
        "errors": count.confusion.errors,
        "rate": percent(count.confusion.error_rate),
    }
    if mark == RIGHT:
        yield _("“{value}”与“{set}”上的结果一致（共错分 {errors} 个，错误率 {rate}）。").format_map(facts)
    else:
        yield _("程序给出“{value}”，而你的 w 和阈值在“{set}”上错分 {errors} 个，错误率 {rate}。").format_map(
            facts
        )


def _conventions(found: Diagnosis) -> Iterator[str]:
    yield from (_(cause.sentence) for cause in found.working.causes if cause.kind != MISTAKE)
    if found.given.holds_inverse(found.working):
        yield _("Sw 一栏里是它的逆矩阵，已按逆矩阵核对。")
    if found.reversed_features:
        yield _("你的特征顺序与这里的相反，已按你的顺序核对。")
    if found.swapped_classes:
        yield _("你的第一类是这里的第二类，已按你的顺序核对。")
    if found.scale and not found.first_wrong:
        if abs(found.scale) != 1:
            yield _("你的 w 是这里的 {scale} 倍，w 的长度不影响分界线。").format(
                scale=significant(abs(found.scale), 4)
            )
        if found.scale < 0:
            yield _("符号相反：应在 G(x) < 0 时判为第一类，否则两类会对调。")


def _cost(checked: Check) -> Iterator[str]:
    found, errors = checked.diagnosis, checked.errors
    assert found
    is_notable = found.first_wrong not in (None, "Sb") or OTHER_DEFINITION in (
        checked.marks.get("w"),
        checked.marks.get("threshold"),
    )
    if checked.is_rounded and not found.first_wrong:
        yield _("w 只显示了一两位有效数字，只能核对到这个精度。写报告时请多保留几位。")
    elif checked.is_rounded:
        text = _("它在训练集上错分 {errors} 个，保留全部位数时错分 {right} 个。")
        yield text.format(errors=errors, right=checked.exact_errors)
    elif errors is not None and ("w" in found.given or found.cause) and is_notable:
        if errors == checked.right_errors:
            yield _("在训练集上，它与参考答案（中点阈值）恰好都错分 {errors} 个。").format(errors=errors)
        else:
            text = _("这样在训练集上错分 {errors} 个，参考答案（中点阈值）错分 {right} 个。")
            yield text.format(errors=errors, right=checked.right_errors)


def _right_lines(checked: Check, symbol: str) -> str:
    found = checked.diagnosis
    if found and found.cause and symbol not in found.cause.symbols:
        symbol = found.cause.symbols[0]
    if checked.cause in (many_classes.WRONG_PRODUCT, many_classes.NOT_SYMMETRIC):
        symbol = many_classes.EIGENVALUES
    step = symbol.rstrip("0123456789")
    usual = RIGHT_LINES[step] if found else RIGHT_LINES.get(f"{step} of many", RIGHT_LINES[step])
    if checked.training.scatters.is_singular:
        usual = RIGHT_LINES.get(f"singular {step}", usual)
    matlab, numpy = RIGHT_LINES.get(checked.cause or "", usual)
    lead = _("正确的写法（X 的每一行是一个样本）：") if "X" in matlab else _("正确的写法：")
    return f"{lead}\nMATLAB: {matlab}\nnumpy: {numpy}".replace("{i}", symbol.removeprefix(step))
