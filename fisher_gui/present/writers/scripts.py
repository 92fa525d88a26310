"""A short MATLAB or numpy program that computes the same results from the samples, and its data.

The MATLAB one keeps to what old versions run: no implicit expansion, no local functions, and code in ASCII,
since before R2020a a file is read in the system's encoding. Each comment's English survives that.
"""

import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from string import Template

import numpy as np

from fisher_gui.core.classifiers.densities import COVARIANCE, degrees_lost
from fisher_gui.core.classifiers.fisher import SCHEME, count_singular_pairs
from fisher_gui.core.classifiers.fisher_two import THRESHOLD
from fisher_gui.core.classifiers.linear import PairVote
from fisher_gui.core.options import PRIORS
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import blocks
from fisher_gui.core.samples import Samples
from fisher_gui.i18n import N_, _, in_english, language
from fisher_gui.model.project import Project
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.outcomes import REST, TEST
from fisher_gui.model.results.plane import FEATURES, plane_of
from fisher_gui.people.measures import BODY_COLUMNS
from fisher_gui.places import resource
from fisher_gui.present.methods import method_name
from fisher_gui.present.wording import names
from fisher_gui.present.wording.numbers import exact
from fisher_gui.present.wording.settings_text import losses_of

_COMMENTS = {
    "about": N_("Fisher 线性判别。由 fisher-gui 导出，用来核对自己写的程序。"),
    "about_data": N_("数据文件每行一个样本：数据集编号（1 为训练集）、类别编号（从 1 起）、各个特征"),
    "about_section": N_("用“运行节”执行时找不到本文件的位置，改在当前文件夹中找"),
    "about_settings": N_("先验概率、损失和阈值的取法"),
    "about_rule": N_("1 中点，2 加权，3 先验修正"),
    "about_scatter": N_("均值和离散度矩阵（不除以样本数）"),
    "about_singular": N_("Sw 是奇异的，改用伪逆。秩按相关系数矩阵判断，所以与特征的单位无关"),
    "about_fisher": N_("Fisher 方向和三种阈值。不要把 w 四舍五入后再用"),
    "about_across": N_("特征多于两个时，图画在 w 和与它垂直的主方向上"),
    "about_directions": N_("判别方向：inv(Sw) * Sb 的前几个特征向量"),
    "about_symmetric": N_("用 Sw = R'R 化为对称矩阵的特征值问题，特征值相等时各方向也互不相关"),
    "about_sign": N_("符号：第一类的投影在总均值之上；恰在总均值处时，看下一类"),
    "about_projection": N_("Fisher：投影后离哪一类的均值最近；取先验修正时再加上 ln P"),
    "about_pairs": N_("Fisher：每两类判别一次，再投票"),
    "about_bayes": N_("Bayes：每一类的对数密度，加上先验和损失"),
    "about_deciding": N_("判为判别函数最大的一类；相等（不计舍入误差）时判为靠后的一类"),
    "about_errors": N_("各类的错分数、总错分数和错误率"),
    "about_figure": N_("每个测试集的样本和决策面"),
}
# The covariance of class i.
_COVARIANCES = {
    ".m": {
        "full": "S{{i}} / (N(i) - {ddof})",
        "pooled": "Sw / (sum(N) - K * {ddof})",
        "independent": "diag(diag(S{{i}})) / (N(i) - {ddof})",
    },
    ".py": {
        "full": "S[i] / (N[i] - {ddof})",
        "pooled": "Sw / (N.sum() - K * {ddof})",
        "independent": "np.diag(np.diag(S[i])) / (N[i] - {ddof})",
    },
}
# How Fisher's part and Bayes's invert a matrix: each as usual, and then by the pseudo-inverse.
_FISHER_INVERSES = {
    ".m": {
        "over_within": ("Sw \\", "pseudo_inverse(Sw) *"),
        "over_pair": ("(S{i} + S{j}) \\", "pseudo_inverse(S{i} + S{j}) *"),
        "inverse_root": (
            "R_inverse = inv(chol(Sw));",
            "[U, L] = svd(Sw);  r = rank_of(Sw);\nR_inverse = U(:, 1:r) / sqrt(L(1:r, 1:r));",
        ),
    },
    ".py": {
        "solve": ("np.linalg.solve", "solve"),
        "inverse_root": ("np.linalg.inv(np.linalg.cholesky(Sw).T)", "inverse_root(Sw)"),
    },
}
_BAYES_INVERSES = {
    ".m": {
        "over_covariance": ("u / Ci", "u * pseudo_inverse(Ci)"),
        "determinant": (" - sum(log(diag(chol(Ci))))", ""),
    },
    ".py": {
        "solve_covariance": ("np.linalg.solve", "solve"),
        "determinant": (" - np.linalg.slogdet(C)[1] / 2", ""),
    },
}
_CLASSIFIERS = {
    ".m": {"fisher": "fisher_g", "bayes": "bayes_g"},
    ".py": {
        "fisher": '("Fisher", fisher_g, fisher_rounding, "-")',
        "bayes": '("Bayes", bayes_g, 1e-12, "--")',
    },
}
_MATLAB_KEYWORDS = "break case catch continue else elseif function global otherwise return switch try while"
LONGEST_MATLAB_NAME = 63
_APPENDICES = {"matlab": (".m", "MATLAB"), "python": (".py", "Python")}


def appendices(project: Project) -> list[tuple[str, str]]:
    """Return the suffix and the language of each generated program that the report is to end with."""
    return [script for part, script in _APPENDICES.items() if part in project.report_parts]


def scripted_analysis(project: Project, analyses: Sequence[Analysis]) -> Analysis | None:
    """Return the experiment that the report's programs repeat: the first with Fisher, which they train."""
    with_fisher = [analysis for analysis in analyses if "fisher" in analysis.classifiers]
    return with_fisher[0] if with_fisher and appendices(project) else None


def scripted_methods(analysis: Analysis) -> list[str]:
    """Return the keys of the classifiers that its script trains."""
    return [key for key in ("fisher", "bayes") if key in analysis.classifiers]


def _matlab_text(text: str) -> str:
    if text.isascii() and text.isprintable():
        return "'" + text.replace("'", "''") + "'"
    return f"native2unicode(uint8([{' '.join(map(str, text.encode()))}]), 'UTF-8')"


def _matlab_label(text: str) -> str:
    """Return a MATLAB expression for a label, with double quotes, backticks and backslashes full-width.

    Octave's gnuplot toolkit puts labels into its commands unescaped.
    """
    one_line = re.sub(r"[\x00-\x1f\x7f\x85\u2028\u2029]", " ", text)
    return _matlab_text(one_line.translate(str.maketrans('"`\\', "＂｀＼")))


def _template(parts: Iterable[str], suffix: str) -> str:
    return "".join(resource(f"scripts/{part}{suffix}.txt").read_text(encoding="utf-8") for part in parts)


def check_script_name(stem: str, suffix: str) -> None:
    """A script can't have the name of something that it uses. In MATLAB it must be an identifier."""
    if suffix == ".py":
        if stem in ("numpy", "matplotlib", "pathlib", "random"):
            raise ProblemError("script_name_taken", name=stem)
        return
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", stem) or len(stem) > LONGEST_MATLAB_NAME:
        raise ProblemError("script_name", name=stem)
    code = re.sub(
        r"%.*|\$\w+|(?<![\w)])'[^'\n]*'",
        "",
        _template(("start", "singular", "two", "many", "projection", "pairs", "bayes", "end"), ".m")
        + " ".join(
            line for ways in (_FISHER_INVERSES[".m"] | _BAYES_INVERSES[".m"]).values() for line in ways
        ),
    )
    if stem in {
        *re.findall(r"\w+", code),
        *_MATLAB_KEYWORDS.split(),
        "height",
        "weight",
        "uint8",
        "native2unicode",
        "ones",
    }:
        raise ProblemError("script_name_taken", name=stem)


def write_script(
    analysis: Analysis, suffix: str, data_name: str, shown_set: int, on_paper: bool = False
) -> bytes:
    """Return the script in UTF-8. `on_paper`, no encoding can spoil the Chinese, so it stands plainly."""
    experiment, options = analysis.experiment, analysis.experiment.settings.options
    is_python, methods = suffix == ".py", scripted_methods(analysis)
    analysis = replace(analysis, experiment=replace(experiment, focus="fisher"))
    quoted: Callable[[str], str]
    if is_python:
        quoted = repr
    elif on_paper:
        quoted = _plain_matlab_text
    else:
        quoted = _matlab_label
    file_name = quoted if is_python or (on_paper and data_name.isprintable()) else _matlab_text
    values = {
        **{key: _(text) if is_python or on_paper else _bilingual(text) for key, text in _COMMENTS.items()},
        "data_name": file_name(data_name),
        "set_names": ", ".join(quoted(title) for title, _samples in _sets(analysis)),
        "class_names": ", ".join(map(quoted, names.class_names(experiment))),
        "priors": _priors(analysis, is_python),
        "losses": ", ".join(map(exact, losses_of(experiment.settings))),
        "rule": THRESHOLD.choices.index(options[THRESHOLD]) + 1,
        "covariance": _COVARIANCES[suffix][options[COVARIANCE]].format(ddof=degrees_lost(options)),
        "classifiers": ", ".join(_CLASSIFIERS[suffix][key] for key in methods),
        "method_names": ", ".join(f"'{method_name(key)}'" for key in methods),
        **_classify_call(analysis, is_python),
        **_figure(analysis, shown_set, is_python, quoted),
    }
    fisher = ["two"] if analysis.fisher else ["many", options[SCHEME]]
    is_singular, rule = analysis.training.scatters.is_singular, analysis.classifiers["fisher"]
    is_bayes_singular = is_singular and options[COVARIANCE] == "pooled"
    is_singular = is_singular or (isinstance(rule, PairVote) and count_singular_pairs(rule) > 0)
    values |= {key: ways[is_singular] for key, ways in _FISHER_INVERSES[suffix].items()}
    values |= {key: ways[is_bayes_singular] for key, ways in _BAYES_INVERSES[suffix].items()}
    start = ["start", "singular"] if is_singular else ["start"]
    return Template(_template([*start, *fisher, *methods[1:], "end"], suffix)).substitute(values).encode()


def _plain_matlab_text(text: str) -> str:
    return "'" + " ".join(text.replace("'", "''").splitlines()) + "'"


def _bilingual(text: str) -> str:
    return in_english(text) if language() == "en" else f"{text}  {in_english(text)}"


def _priors(analysis: Analysis, is_python: bool) -> str:
    priors = analysis.experiment.settings.options[PRIORS]
    if priors is None or any(problem.code in ("bad_prior", "bad_priors") for problem in analysis.problems):
        return "N / N.sum()" if is_python else "N / sum(N)"
    if not priors:
        return "np.ones(K) / K" if is_python else "ones(1, K) / K"
    return f"[{', '.join(f'{prior:.15g}' for prior in priors)}]"


def _classify_call(analysis: Analysis, is_python: bool) -> dict[str, str]:
    """Return the template's fields for classify(height, weight) in that lab, and else for classify(x)."""
    if analysis.experiment.features == BODY_COLUMNS:
        return {"arguments": "height, weight", "sample": "[height, weight]", "example": "165, 56"}
    first = ", ".join(map(exact, analysis.training.values[:, 0].tolist()))
    return {"arguments": "x", "sample": "x", "example": f"[{first}]"}


def _figure(
    analysis: Analysis, shown_set: int, is_python: bool, quoted: Callable[[str], str]
) -> dict[str, object]:
    plane, classifiers = plane_of(analysis), analysis.classifiers
    if plane.kind != FEATURES:
        matrix = "V[:, :2]" if is_python else "V(:, 1:2)"
    elif is_python:
        matrix = f"np.eye(d)[:, {list(plane.features)}]"
    else:
        matrix = f"identity(:, {[at + 1 for at in plane.features]})"
    titles = [*names.axis_titles(analysis.experiment, plane), _("类别")][:2]
    filled = [index for index, usable in enumerate(analysis.sets) if len(usable.samples)]
    drawn = [index for index in filled if index or index == shown_set] or [0]
    truly = [key for key in ("fisher", "bayes") if key in classifiers and plane.shows_truly(classifiers[key])]
    return {
        "plane": matrix,
        "axis_names": ", ".join(map(quoted, titles)),
        "drawn_sets": ", ".join(str(index + 1) for index in drawn),
        "boundary_count": len(truly),
    }


def _sets(analysis: Analysis) -> list[tuple[str, Samples]]:
    """Return each set's title and samples. The rows that the training set leaves for testing are last."""
    places = [(TEST, index) for index in range(len(analysis.sets))]
    if len(analysis.sets[0].rest):
        places.append((REST, 0))
    return [
        (names.set_title(analysis.experiment, index, kind), analysis.samples_of(kind, index))
        for kind, index in places
    ]


def write_script_data(analysis: Analysis) -> bytes:
    """Return the script's data file: numbers only, and only the rows in use."""
    output = io.StringIO()
    for number, (_title, samples) in enumerate(_sets(analysis), 1):
        line = f"{number} %d" + " %r" * samples.dimension + "\n"
        for block in blocks(len(samples), 5000):
            rows = np.vstack([samples.labels[block] + 1, samples.values[:, block]]).T
            output.write(line * len(rows) % tuple(rows.ravel().tolist()))
    return output.getvalue().encode()
