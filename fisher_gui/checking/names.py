"""What a variable's name, or the words printed before some numbers, say that they are."""

import re
from collections.abc import Iterable, Sequence

from fisher_gui.model.classes import SampleClass
from fisher_gui.people.sexes import sex_in_name

# Matched against a name without its case, spaces and underscores. The first that fits wins.
_NAMES = {
    "eigenvalues": r".*(eigen?val|eigv?a|evals?$|特征值)|(vals?|lambda|lamda)$",
    "S": r"(s|sw|si|sigma|σ|c)[0-9]$|sw?(male|female|boy|girl)",
    "Sw": r"(sw|within).*|.*(sw$|总类内|总的类内|within)|类内(离?散度|散布)矩阵$",
    "Sb": r"(sb|between).*|.*(sb$|类间|between)",
    "threshold": r"(y0|yt|w0|b|b0|bias|intercept|th|thr|thresh|theta|t0)$"
    r"|.*(threshold|阈值|yuzhi|偏置|截距|常数项|阀值|门限|分界点|[^a-z][yw]0$)",
    "w": r"(w|omega|ω)(\*|star|opt|best|norm|unit|hat|n|u|fisher|lda|[0-9]{1,2})?$|(weights|coef)$"
    r"|.*(投影方向|投影向量|投影矩阵|权向量|权重|法向量|direction|fishervector|[^a-z]w\*?$)|w[^a-z0-9]",
    "M": r"(m|mu|u|μ|e)[0-9]$|.*(mean|aver|avg|均值)|(m|mu|u)(male|female|boy|girl)",
}
_COUNTS = re.compile(r"err|acc|rate|wrong|correct|right|precision|错|率|正确|准确|偏差")
_OTHER_THINGS = re.compile(r"\^|\*\S|ind(ex|ices)?$|idx|projected|投影均值|投影后|均值的?投影")
_INVERSE = re.compile("inv|逆")
_SCATTER_WORDS = re.compile("scatter|cov|sigma|离散度|散度|散布|协方差")
# In these, textbooks and scripts differ over whether the number is the threshold or its negative.
_EITHER_SIGN = re.compile(r"(w0|b|b0|bias|intercept|偏置项?|截距|常数项)$")
# Programs also use these for other things.
_WEAK = re.compile(r"(b|b0|th|theta|t0|e[0-9]|c[0-9]|w[0-9]{1,2}(?<!w0)|wn|wu|weights|coef|lambda|lamda)$")


def squeezed(name: str) -> str:
    """Return the name without its object, its case, its spaces and its underscores."""
    return re.sub(r"^\w+\.(?=[^\W\d])|[\s_{}()'\"]|(为|是|is)$", "", name.lower())


def is_plain(name: str) -> bool:
    """Return whether it is a symbol, as opposed to a description that might be of something else."""
    return len(squeezed(name)) <= 3 or squeezed(name) in ("threshold", "mean1", "mean2")


def is_weak(name: str) -> bool:
    return bool(_WEAK.match(squeezed(name)))


def says_threshold(name: str) -> bool:
    return bool(re.search("thresh|yuzhi", name.lower()))


def is_called_best(name: str) -> bool:
    return bool(re.search("opt|best|min|最优|最佳", name.lower()))


def is_a_count(name: str) -> bool:
    return bool(_COUNTS.search(name.lower()))


def may_be_negated(name: str) -> bool:
    return bool(_EITHER_SIGN.search(squeezed(name)))


def are_counted_from_0(names: Iterable[str]) -> bool:
    return any(re.match(r"(m|mu|u|mean|s|cov|sigma|class|类别?)0(?![0-9])", squeezed(name)) for name in names)


def step_named(name: str, classes: Sequence[SampleClass], counts_from_0: bool) -> str | None:
    """Return its symbol. A mean or a scatter whose class can't be told is M or S alone."""
    if is_a_count(name) or _OTHER_THINGS.search(name.lower()) or _INVERSE.search(name.lower()):
        return None
    step = next((key for key, pattern in _NAMES.items() if re.match(pattern, squeezed(name))), None)
    if step is None and _SCATTER_WORDS.search(name.lower()):
        step = "S"
    if step not in ("M", "S"):
        return step
    label = _class_in(name, classes, counts_from_0)
    return step if label is None else f"{step}{label + 1}"


def _class_in(name: str, classes: Sequence[SampleClass], counts_from_0: bool) -> int | None:
    digits = re.findall("[0-9]", name.replace("一", "1").replace("二", "2").replace("三", "3"))
    if len(digits) == 1:
        label = int(digits[0]) if counts_from_0 else int(digits[0]) - 1
        return label if 0 <= label < len(classes) else None
    # The m of m_female is the mean's.
    sex, sexes = sex_in_name(re.sub("^[mM]_", "", name)), [known.sex for known in classes]
    return sexes.index(sex) if sex and sex in sexes else None


def are_siblings(name: str, other: str) -> bool:
    """Return whether two names differ in one character alone, as ctr1 and ctr2 or u_a and u_b do."""
    return len(name) == len(other) > 1 and sum(map(str.__ne__, name, other)) == 1 and name[0] == other[0]
