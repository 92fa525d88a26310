"""What things are called on screen. Users' own names pass through as they are."""

import re
from collections.abc import Iterable, Sequence

from fisher_gui.columns import AS_IS, Column, coordinate_name, position_in
from fisher_gui.i18n import N_, _, language
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.project import FIRST_NAME, Project
from fisher_gui.model.results.outcomes import K_FOLD, LEAVE_ONE_OUT, REST
from fisher_gui.model.results.plane import ALONG_U, ALONG_W, DISCRIMINANTS, Plane
from fisher_gui.people.measures import FEATURE_WORDS, KG_OR_JIN
from fisher_gui.people.sexes import SEXES
from fisher_gui.text import shared_start, text_width

EXAMPLE_TAGS = {"simulated": N_("模拟"), "nhanes": "NHANES", "iris": "Iris"}
EXAMPLE_NAMES = {
    "simulated": N_("模拟班级"),
    "nhanes": N_("美国居民实测数据（NHANES）"),
    "iris": N_("鸢尾花（Iris）"),
}
EXAMPLE_NOTES = {
    "simulated": N_("示例：计算机生成的模拟数据，不是真实的人。"),
    "nhanes": N_(
        "示例：18～25 岁美国居民的实测数据，来自美国 CDC/NCHS 的 NHANES 2017–2018（公有领域）。"
        "仅限统计分析，不得用于识别个人。"
    ),
    "iris": N_("示例：三种鸢尾花各 50 朵，由 Edgar Anderson 测量，见 R. A. Fisher 1936 年的论文。"),
}


_NUMERALS = "一二三四五六七八九十"


def experiment_names(project: Project) -> list[str]:
    return [_("实验一") if name == FIRST_NAME else name for name in project.names]


def next_experiment_name(project: Project) -> str:
    """Return 实验二, or the first name that is free after the numbered ones."""
    taken = [at for at, numeral in enumerate(_NUMERALS, 1) if f"实验{numeral}" in project.names]
    number, name = max([len(project.experiments), *taken]), project.names[0]
    while name in project.names:
        number += 1
        is_in_words = language() == "zh" and number <= len(_NUMERALS)
        name = f"实验{_NUMERALS[number - 1]}" if is_in_words else _("实验 {number}").format(number=number)
    return name


def quoted_name(name: str) -> str:
    """Return an experiment's name for the middle of a sentence. 实验一 reads as a name without quotes."""
    return name if re.fullmatch(f"实验[{_NUMERALS}]", name) else f"“{name}”"


def class_name(name: str) -> str:
    return _(name) if name in SEXES else name


def class_names(experiment: Experiment) -> list[str]:
    """Return the names to show for the ticked classes."""
    return list(map(class_name, experiment.class_names))


def is_a_number(name: str) -> bool:
    return name.lstrip("-").isdecimal()


def beside_a_count(name: str) -> str:
    """Return a class's name, as 类别 1 if it could be taken for a count."""
    return _("类别 {name}").format(name=name) if is_a_number(name) else name


def numbered_classes(experiment: Experiment) -> str:
    """Return which class is which. Where the names are numbers too, ω tells the two kinds apart."""
    classes = class_names(experiment)
    if any(map(is_a_number, classes)):
        symbols = subscripts(range(1, len(classes) + 1))
        wording = _("ω{number} 为类别 {name}")
    else:
        symbols, wording = [str(number + 1) for number in range(len(classes))], _("第 {number} 类：{name}")
    pairs = zip(symbols, classes, strict=True)
    return _("，").join(wording.format(number=symbol, name=name) for symbol, name in pairs)


def subscripts(numbers: Iterable[int]) -> list[str]:
    return [coordinate_name(number - 1)[1:] for number in numbers]


def shortened(text: str, width: int) -> str:
    """Return the text cut to `width` Latin letters.

    Names that are alike mostly differ at their ends, so the middle goes.
    """
    if text_width(text) <= width:
        return text
    kept = min(len(text) - 1, width - 1)
    while kept > 1 and text_width(text[: kept // 2] + text[kept // 2 - kept :]) >= width:
        kept -= 1
    return f"{text[: kept // 2]}…{text[kept // 2 - kept :]}"


def beginning(text: str, width: int) -> str:
    """Return as much of the text's start as fits in `width` Latin letters."""
    if text_width(text) <= width:
        return text
    text = text[:width]
    while text_width(text) >= width:
        text = text[:-1]
    return text + "…"


def short_names(names: Sequence[str], width: int) -> list[str]:
    """Return short class names that still differ: Iris-setosa and Iris-virginica lose "Iris-"."""
    shown = [class_name(name)[:3] if name in SEXES else name for name in names]
    if max(map(text_width, shown), default=0) > width and len(shown) > 1:
        shared = min(shared_start(shown), min(map(len, shown)) - 1)
        # Whole words go if there are any, so that the rest still reads as a name.
        words = max(shown[0].rfind(mark, 0, shared) for mark in " -_") + 1
        if words or shared > 1:
            shown = [name[words:] if words else f"…{name[shared:]}" for name in shown]
    short = [shortened(name, width) for name in shown]
    return short if len(set(short)) == len(short) else [f"{at} {name}" for at, name in enumerate(short, 1)]


def tiny_names(names: Sequence[str]) -> list[str]:
    """Return labels for the narrow panel: the names if they are very short, and else the classes' numbers."""
    if all(name in SEXES or text_width(name) <= 4 for name in names):
        return short_names(names, 6)
    return [_("第{number}类").format(number=number) for number in range(1, len(names) + 1)]


def by_subject(experiment: Experiment, of_people: str, of_others: str) -> str:
    """Return the wording that suits the samples, since flowers are not counted in 人."""
    return of_people if experiment.is_about_people else of_others


def class_counts(classes: Sequence[str], counts: Sequence[int], are_people: bool) -> str:
    text = _("{name} {count} 人") if are_people else _("{name} {count} 个")
    pairs = zip(map(class_name, classes), counts, strict=True)
    if any(map(is_a_number, classes)):
        text = _("{name}：{count} 个")
    return listed(text.format(name=beside_a_count(name), count=count) for name, count in pairs if count)


def spaced(name: str) -> str:
    """Return the name for the middle of a Chinese sentence, where Latin letters and digits stand apart."""
    if language() != "zh" or not name:
        return name
    before, after = ("" if text_width(end) == 2 else " " for end in (name[0], name[-1]))
    return f"{before}{name}{after}"


def with_place(place: str, text: str) -> str:
    return _("{place}：{text}").format(place=place, text=text) if place else text


def as_lead(text: str) -> str:
    """Return the text with a colon, to stand before an equation."""
    return with_place(text, "").strip()


def unit_name(unit: str) -> str:
    return {"in": _("英寸"), "lb": _("磅"), "斤": _("斤"), KG_OR_JIN: _("部分是斤"), AS_IS: _("不换算")}.get(
        unit, unit
    )


def feature_name(name: str) -> str:
    if (position := position_in(name)) is not None:
        return _("第{number}列").format(number=position + 1)
    return _(name) if name in FEATURE_WORDS else name


def feature_names(experiment: Experiment) -> list[str]:
    return list(map(feature_name, experiment.settings.features))


def factor_names(experiment: Experiment) -> list[str]:
    """Return the features as a formula has them, where 第2列 is x₂."""
    return [
        feature_name(name) if (position := position_in(name)) is None else coordinate_name(position)
        for name in experiment.settings.features
    ]


def qualified(name: str, detail: str) -> str:
    return _("{name}（{detail}）").format(name=name, detail=detail) if detail else name


def feature_title(column: Column) -> str:
    return qualified(feature_name(column.name), column.unit)


def axis_titles(experiment: Experiment, plane: Plane) -> list[str]:
    if plane.kind == ALONG_W:
        return ["y = wᵀx", _("与 w 垂直的主方向")]
    if plane.kind == ALONG_U:
        return ["y = uᵀx", _("与 u 垂直的主方向")]
    if plane.kind == DISCRIMINANTS:
        return [qualified(f"LD{at}", f"{share:.1%}") for at, share in enumerate(plane.shares, 1)]
    return [feature_title(experiment.features[index]) for index in plane.features]


def listed(items: Iterable[str]) -> str:
    return _("、").join(items)


def listed_with_and(items: Sequence[str]) -> str:
    *others, last = items
    return _("{others}与{last}").format(others=listed(others), last=spaced(last).rstrip()) if others else last


def listed_briefly(items: Sequence[str], most: int = 6) -> str:
    if len(items) <= most:
        return listed(items)
    return _("{first} 等 {count} 个").format(first=listed(items[: most - 1]), count=len(items))


def set_title(experiment: Experiment, index: int, kind: str = "") -> str:
    sample_set = experiment.sets[index]
    name = sample_set.name or _("训练集")
    if kind == LEAVE_ONE_OUT:
        name = _("留一法")
    elif kind == K_FOLD:
        name = _("交叉验证")
    elif kind == REST:
        name = _("其余样本")
    tag = "simulated" if any(source.is_simulated for source in sample_set.sources) else sample_set.example
    return qualified(name, _(EXAMPLE_TAGS.get(tag, "")))
