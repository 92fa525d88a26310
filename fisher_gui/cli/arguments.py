"""The command line's options."""

import argparse
from collections.abc import Callable, Sequence, Sized
from functools import partial
from pathlib import Path
from typing import Any

from fisher_gui import __version__
from fisher_gui.core.classifiers import METHODS, TICKABLE_METHODS, USUAL_METHODS
from fisher_gui.core.options import Choice, Number, Option, Switch
from fisher_gui.core.trials import MAX_REPEATS
from fisher_gui.core.validation import MAX_SEED
from fisher_gui.i18n import LANGUAGES, _, set_language
from fisher_gui.model.experiment import FIGURES
from fisher_gui.model.project import REPORT_PARTS
from fisher_gui.model.validity import EXAMPLES
from fisher_gui.present.methods import OPTION_VIEWS, method_name


def _bounded(
    kind: Callable[[str], float], low: float, high: float, closed: bool = True
) -> Callable[[str], float]:
    def number(text: str) -> float:
        value = kind(text)
        if not (low <= value <= high if closed else low < value < high):
            limits = f"[{low:g}, {high:g}]" if closed else f"({low:g}, {high:g})"
            raise argparse.ArgumentTypeError(_("{text} 不在 {limits} 之内").format(text=text, limits=limits))
        return value

    return number


_NUMBER = _bounded(float, -1e15, 1e15)
_POSITIVE = _bounded(float, 0, 1e15, closed=False)
_FRACTION = _bounded(float, 0, 1, closed=False)


def prior(text: str) -> float | str:
    return text if text == "sample" else _FRACTION(text)


class _Files(argparse.Action):
    """Each use is a list of files, which a --labels after it refers to."""

    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option: Any = None) -> None:
        setattr(namespace, self.dest, [*(getattr(namespace, self.dest) or []), values])
        namespace.last_files = values


class _LabelFiles(argparse.Action):
    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option: Any = None) -> None:
        if len(values) != len(namespace.last_files):
            parser.error(_("--labels 要紧跟在 --train 或 --test 之后，每个数据文件对应一个"))
        namespace.label_files = namespace.label_files | dict(zip(namespace.last_files, values, strict=True))


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    # The language comes first, since the help is written in it.
    language = argparse.ArgumentParser(prog="fisher-cli", add_help=False, allow_abbrev=False)
    language.add_argument("--lang", choices=LANGUAGES, default="zh", help="中文 / English")
    set_language(language.parse_known_args(argv)[0].lang)

    parser = argparse.ArgumentParser(
        prog="fisher-cli", description=_("Fisher 线性判别实验"), parents=[language]
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary, add_own in (
        ("evaluate", _("训练分类器并统计错误率"), _add_evaluate),
        ("classify", _("判别一个样本或一个文件"), _add_classify),
        ("check", _("核对自己的程序打印的结果"), _add_check),
    ):
        command = commands.add_parser(name, help=summary, description=summary, parents=[language])
        command.set_defaults(wrong_call=command.error)
        _add_data(command)
        _add_settings(command)
        add_own(command)
        command.add_argument("--json", action="store_true", help=_("以 JSON 输出"))
        command.add_argument("--overwrite", action="store_true", help=_("允许覆盖读入的文件"))
    summary = _("按正态分布生成模拟样本")
    _add_generate(commands.add_parser("generate", help=summary, description=summary, parents=[language]))
    # argparse takes -1e-05 for an option, but not with a space before it.
    arguments = parser.parse_args([f" {word}" if _is_negative_number(word) else word for word in argv])
    if arguments.command == "classify" and bool(arguments.input) != bool(arguments.output):
        arguments.wrong_call(_("--input 和 --output 必须一起使用"))
    if getattr(arguments, "open", None) and not arguments.project:
        arguments.wrong_call(_("--open 要与 --project 一起使用"))
    return arguments


def refuse_value(arguments: argparse.Namespace, option: str, known: Sequence[str] = ()) -> None:
    hint = f" ({', '.join(known)})" if known else ""
    arguments.wrong_call(_("{option} 的取值无效").format(option=option) + hint)


def require_count(arguments: argparse.Namespace, option: str, values: Sized, count: int) -> None:
    if len(values) != count:
        arguments.wrong_call(_("{option} 需要 {count} 个数").format(option=option, count=count))


def _is_negative_number(word: str) -> bool:
    return word.startswith("-") and word[1:2] in tuple("0123456789.") and "e" in word.lower()


def _add_data(parser: argparse.ArgumentParser) -> None:
    source = parser.add_argument_group(_("数据")).add_mutually_exclusive_group(required=True)
    source.add_argument(
        "--train", nargs="+", action=_Files, metavar="FILE", help=_("训练数据；FILE=男 指定整个文件的类别")
    )
    source.add_argument("--project", type=Path, metavar="F.fisher", help=_("已保存的项目"))
    source.add_argument(
        "--example",
        nargs="?",
        const="simulated",
        choices=EXAMPLES,
        help=_("示例数据，默认为模拟班级"),
    )
    parser.add_argument("--open", metavar="NAME", help=_("与 --project 一起使用：处理其中的哪一个实验"))
    group = parser.add_argument_group(
        _("读取方式"), _("默认用于所有文件；写成“文件名:取值”则只用于那个文件。")
    )
    parser.set_defaults(label_files={}, last_files=[])
    group.add_argument(
        "--labels",
        nargs="+",
        action=_LabelFiles,
        metavar="FILE",
        help=_("紧跟在 --train 或 --test 之后：单独存放类别的文件"),
    )
    add = partial(group.add_argument, action="append", default=[])
    add("--label", metavar="COLUMN", help=_("类别所在的列：名称，或从 1 起的序号"))
    add("--first-class", metavar="VALUE", help=_("代表第一类（男）的取值"))
    add("--second-class", metavar="VALUE", help=_("代表第二类（女）的取值"))
    add("--class-values", metavar="A,B,C", help=_("依次代表各类的取值"))
    add("--column", metavar="NAME=COLUMN", help=_("指定某个特征在哪一列，如 身高=5"))
    add("--unit", metavar="COLUMN=UNIT", help=_("指定单位，如 体重=斤；none 表示不换算"))
    add("--sheet", metavar="NAME", help=_("工作表或 mat 变量"))
    add("--encoding", metavar="NAME", help=_("文本的编码"))
    add("--decimal", metavar="comma|point", help=_("小数点是逗号还是句点"))
    add("--separator", metavar="CHAR", help=_("文本的分隔符：一个字符，或 tab、space、notation"))
    add("--header-row", metavar="N", help=_("表头在第几行；0 表示没有表头"))
    add(
        "--transpose",
        nargs="?",
        const="yes",
        metavar="yes|no",
        help=_("每列是一个样本；对矩阵，则取与自动判断相反的方向"),
    )
    add("--assign", metavar="NAME=CLASS[:FEATURE]", help=_("某个变量、工作表或列属于哪一类，以及是哪个特征"))
    add(
        "--unknown", nargs="+", action="extend", metavar="VALUE", help=_("表示类别未知的取值，代替默认的那些")
    )
    add("--people", metavar="yes|no", help=_("是否按人的身高体重数据处理"))


def _add_settings(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(_("设置")).add_argument
    add("--features", nargs="+", metavar="COLUMN", help=_("特征：名称，或从 1 起的序号"))
    add("--stepwise", action="store_true", help=_("用逐步判别从这些特征中再作选择"))
    add("--classes", nargs="+", metavar="CLASS", help=_("使用哪些类别，以及它们的顺序；默认为全部"))
    add(
        "--per-class",
        type=_bounded(int, 1, 1e6),
        dest="class_limit",
        metavar="N",
        help=_("每类前 N 个样本训练，其余的测试"),
    )
    add(
        "--methods",
        nargs="+",
        choices=TICKABLE_METHODS,
        metavar="KEY",
        help=f"{_('只用这些方法，图形跟随第一个')}: {' '.join(TICKABLE_METHODS)}",
    )
    add("--prior", type=prior, metavar="P|sample", help=_("第一类的先验概率"))
    add("--priors", nargs="+", type=_FRACTION, metavar="P", help=_("每一类的先验概率"))
    add("--loss", dest="losses", nargs="+", type=_POSITIVE, metavar="λ", help=_("把每一类判错的损失"))
    for key, method in METHODS.items():
        options = list(method.options)
        if key in TICKABLE_METHODS and key not in USUAL_METHODS:
            # Its first option is the flag's own value, as in --knn 3.
            text = _("加上{name}").format(name=method_name(key))
            if options and isinstance(options[0], Choice | Number):
                title = _(OPTION_VIEWS[options[0].key].title)
                text = _("{text}，可指定{option}").format(text=text, option=title)
                how: dict[str, Any] = {**_as_argument(options.pop(0)), "help": text}
                add(f"--{key}", dest=key, nargs="?", const=True, **how)
            else:
                add(f"--{key}", dest=key, action="store_const", const=True, help=text)
        for option in options:
            add(f"--{option.key.replace('_', '-')}", **_as_argument(option))


def _as_argument(option: Option[Any]) -> dict[str, Any]:
    view = OPTION_VIEWS[option.key]
    about = {"help": _(view.tip or view.title)}
    if isinstance(option, Choice):
        return {**about, "choices": option.choices}
    if isinstance(option, Switch):
        return {**about, "action": "store_const", "const": True}
    if isinstance(option, Number):
        kind = _bounded(int, option.low, option.high) if option.is_whole else _POSITIVE
        return {**about, "type": kind, "metavar": view.symbol.upper() or "NUMBER"}
    return {**about, "nargs": "+", "type": _NUMBER, "metavar": "NUMBER"}


def _add_test(add: Callable[..., object]) -> None:
    add("--test", nargs="+", action=_Files, default=[], metavar="FILE", help=_("测试数据；此选项可多次给出"))


def _add_evaluate(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(_("评估")).add_argument
    _add_test(add)
    add("--split", type=_FRACTION, metavar="SHARE", help=_("从训练集分层随机划出这个比例作测试集"))
    add("--repeat", type=_bounded(int, 1, MAX_REPEATS), metavar="R", help=_("把 --split 的划分重复 R 次"))
    add("--curve", choices=("features", "size"), help=_("正确率随特征数或训练样本数的变化"))
    add(
        "--best-first", action="store_true", default=None, help=_("--curve features 按从好到差的顺序加入特征")
    )
    add("--loo", dest="leave_one_out", action="store_true", default=None, help=_("留一法"))
    add("--folds", type=_bounded(int, 2, 1e6), metavar="K", help=_("k 折交叉验证"))
    add("--seed", type=_bounded(int, 0, MAX_SEED), help=_("随机种子"))
    add("--statistics", action="store_true", help=_("列出检验与统计表，并收入报告"))
    add("--pin", action="store_true", help=_("把当前设置加入对比表"))
    add("--name", metavar="NAME", help=_("实验的名称；没有 --add-to 时，复制出这个实验，并把设置加入对比表"))
    add("--sweep", action="store_true", help=_("把常用的特征、先验、协方差组合加入对比表"))
    add("--turn", type=_bounded(float, -90, 90), metavar="DEGREES", help=_("投影图：转动方向"))
    add("--shift", type=_bounded(float, -1000, 1000), help=_("投影图：移动阈值，以两类投影均值之差为单位"))
    group = parser.add_argument_group(_("导出"))
    add = partial(group.add_argument, type=Path)
    add("--figure", metavar="F.png|svg|pdf", help=_("图形"))
    add("--report", metavar="F.docx", help=_("实验报告"))
    add("--script", metavar="F.m|py", action="append", default=[], help=_("MATLAB 或 numpy 程序及其数据"))
    add("--results", metavar="F.xlsx|csv", help=_("结果表"))
    add("--comparison", metavar="F.xlsx|csv", help=_("对比表"))
    add("--parameters", metavar="F.xlsx|csv", help=_("参数表"))
    add("--samples", metavar="F.xlsx|csv", help=_("样本表"))
    add("--updates", metavar="F.xlsx|csv", help=_("感知器或 Ho-Kashyap 的迭代过程"))
    add("--experiment", metavar="F.xlsx|csv", help=_("--curve 或 --repeat 的结果表"))
    add("--save", metavar="F.fisher", help=_("保存项目"))
    add("--add-to", metavar="F.fisher", help=_("作为一个实验加入这个项目；项目不存在时新建"))
    add(
        "--attach",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help=_("自己的程序，收入报告的附录"),
    )
    add = group.add_argument
    add(
        "--view",
        choices=FIGURES,
        help=_("导出哪一种图形"),
    )
    add("--set", metavar="NAME", help=_("图形和样本表用哪个数据集，默认为第一个测试集"))
    add("--axes", nargs="+", metavar="FEATURE", help=_("图形的横轴和纵轴；给出三个特征则画三维图"))
    add(
        "--viewpoint",
        nargs=2,
        type=_bounded(float, -360, 360),
        metavar=("ELEVATION", "AZIMUTH"),
        help=_("三维图的仰角和方位角"),
    )
    add("--person", nargs="+", action="append", default=[], metavar="VALUE", help=_("写入报告的一个待判样本"))
    add(
        "--report-parts",
        nargs="*",
        choices=REPORT_PARTS,
        metavar="PART",
        help=f"{_('报告包含哪些部分')}: {' '.join(REPORT_PARTS)}",
    )
    add("--author", nargs=3, metavar=("NAME", "NUMBER", "CLASS"), help=_("报告上的姓名、学号和班级"))


def _add_generate(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(wrong_call=parser.error)
    add = parser.add_argument
    add(
        "--gaussian",
        nargs=3,
        action="append",
        required=True,
        metavar=("MEAN", "COVARIANCE", "COUNT"),
        help=_('一个类别，如 "[0 5]" "[2 1; 1 2]" 200；每一类写一次'),
    )
    add("--seed", type=_bounded(int, 0, MAX_SEED), default=0, help=_("随机种子"))
    add("--output", type=Path, required=True, metavar="F.csv|xlsx|fisher", help=_("写到哪个文件"))
    add("--json", action="store_true", help=_("以 JSON 输出"))


def _add_check(parser: argparse.ArgumentParser) -> None:
    _add_test(parser.add_argument)
    parser.add_argument(
        "--answer",
        type=Path,
        required=True,
        metavar="FILE",
        help=_("程序打印的内容，或它保存的 .mat、.npz 文件"),
    )


def _add_classify(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(_("判别"))
    subject = group.add_mutually_exclusive_group(required=True)
    subject.add_argument("--values", nargs="+", metavar="VALUE", help=_("一个样本的各个特征"))
    subject.add_argument("--input", metavar="FILE", help=_("要批量判别的文件"))
    group.add_argument("--output", type=Path, metavar="F.xlsx|csv", help=_("批量判别的结果"))
