"""Each problem as a sentence that names its cause and says what to do."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from fisher_gui.core.problems import Problem
from fisher_gui.i18n import N_, _
from fisher_gui.present.methods import OPTION_VIEWS, method_name
from fisher_gui.present.wording.names import (
    class_name,
    feature_name,
    listed,
    listed_briefly,
    spaced,
    with_place,
)

MESSAGES = {
    # Training
    "no_samples": N_("训练集还没有可用的样本。请导入文件，或在“样本”页录入。"),
    "no_features": N_("请至少勾选一个特征。"),
    "no_methods": N_("请在“更多设置”里至少勾选一种方法。"),
    "no_linear_rule": N_("这项功能只适用于线性判别函数，目前还没有求出。"),
    "script_needs_fisher": N_("生成的程序只训练 Fisher 和 Bayes，而这个实验没有用 Fisher。"),
    "too_few_classes": N_("请至少勾选两个类别。"),
    "one_class": N_("训练集里至少要有两个类别才能训练。请再导入或录入另一类的样本。"),
    "too_many_classes": N_("共有 {count} 个类别，一次最多比较 {limit} 个。请只勾选其中的一部分。"),
    "needs_two_classes": N_("这项功能只适用于两类。请只勾选两个类别。"),
    "class_missing": N_("训练集里还没有“{class_name}”的样本，每一类都有样本才能训练。"),
    "class_lacks_feature": N_(
        "“{class_name}”这一类的样本全都缺少“{columns}”。不使用所缺的特征，或补上数值，就能训练。"
    ),
    "too_few": N_("样本太少：现有 {count} 个，至少需要 {needed} 个。"),
    "class_too_small": N_(
        "“{class_name}”只有 {count} 个样本，估计这一类的协方差至少需要 {needed} 个。"
        "请增加样本、减少特征，或把协方差改为“各类合并”。"
    ),
    "too_few_for_covariance": N_(
        "“{class_name}”只有 {count} 个样本，估计这一类的协方差至少需要 {needed} 个。"
    ),
    "constant": N_("{scope}，“{columns}”的取值完全相同。请取消这个特征，或增加样本。"),
    "collinear": N_("{scope}，“{columns}”线性相关，矩阵不可逆。请取消其中一个特征，或增加样本。"),
    "separates_alone": N_(
        "“{columns}”在每一类内部都不变，各类之间却不同，单凭它就能分类，但用伪逆求解时它不起作用。"
        "请取消这个特征，或增加样本。"
    ),
    "zero_direction": N_(
        "“{columns}”在每一类内部线性相关，各类均值之差又恰在 Sw 的零空间中，用伪逆求得 w = 0。"
        "请取消其中一个特征，或增加样本。"
    ),
    "wilks_is_zero": N_(
        "Sw 是奇异的：在类内离散度为 0 的方向上，各类均值仍有差异，所以 Λ = 0，卡方近似不成立。"
    ),
    "nothing_entered": N_("没有哪个特征的 F 值达到 {limit}，逐步判别无法引入特征。请手动勾选。"),
    "equal_means": N_("各类的均值重合，找不到能把它们分开的方向。"),
    "feature_absent": N_("没有“{column}”这一列，无法评估。"),
    "units_differ": N_("“{column}”的单位 {unit} 无法换算成 {other}。"),
    "repeats_training": N_(
        "有 {count} 行（共 {total} 行）与训练集相同，不像是巧合。测试集与训练集重复，错误率会偏低。"
    ),
    "scale_differs": N_("“{columns}”的取值全都在训练集的范围之外，请检查单位是否一致、列是否对应。"),
    # Settings
    "bad_prior": N_("先验概率必须大于 0 且小于 1。"),
    "bad_priors": N_("需要 {count} 个先验概率，每个都大于 0，总和为 1。"),
    "bad_loss": N_("损失必须大于 0。"),
    "bad_option": N_("{option}必须在 {low:g} 到 {high:g} 之间。"),
    "too_many_windows": N_("Parzen 窗最多支持 {limit} 个互不相同的训练样本。"),
    "bad_neighbours": N_("k 必须在 {low} 到 {high}（参与训练的样本数）之间。"),
    "bad_folds": N_("折数至少为 2，且不能超过 {count}。"),
    "too_few_to_leave_out": N_("“{class_name}”只有 {count} 个样本，留一法至少需要 {needed} 个。"),
    "singular_without_one": N_("去掉某个样本后就无法训练，所以不能用留一法。请增加样本。"),
    "too_many_refits": N_("这种方法的留一法最多支持 {limit} 个样本。请改用 k 折交叉验证。"),
    "curve_gap": N_("有些点上样本太少或矩阵不可逆，无法训练，曲线在那里空缺。"),
    "rule_length": N_("需要 {count} 个权值和 1 个阈值。"),
    "start_length": N_("初始的 a 需要 {count} 个数：先写 w，最后写 w0。"),
    "rule_zero": N_("w 不能全为 0。"),
    # Checking an answer
    "nothing_to_check": N_(
        "里面没有找到可以核对的数。"
        "请让程序打印 M1、M2、S1、S2、Sw、Sb、w 或 y0，并带上变量名；现在有 {count} 个特征。"
    ),
    "nothing_to_check_against": N_("还没有求出线性判别函数，无法核对。请先检查训练集、特征和勾选的方法。"),
    "no_vector_to_check": N_("里面没有找到可以核对的数。请让程序打印增广权向量 a，它应有 {count} 个数。"),
    "vector_length": N_("a 应有 {count} 个数：各特征的权值和一个常数项。"),
    "unreadable_answer": N_("文件不完整或已损坏。请重新运行程序，生成一个新的。"),
    "octave_text": N_("这是 Octave 的文本格式。请改用 {line} 保存。"),
    "step_size": N_("它应有 {needed} 个数，现在是 {count} 个。请检查向量是行还是列，以及转置和矩阵乘法。"),
    "step_not_finite": N_("里面有 NaN 或 Inf。请检查数据里是否有空值，以及某一类是否没有选出样本。"),
    "too_many_blocks": N_("里面有超过 {limit} 组数。请只保留均值、矩阵、w 和阈值那几段。"),
    # Typing and editing
    "not_a_number": N_("“{text}”不是有效的数字。"),
    "not_a_class": N_("“{text}”不是类别。请输入 {values} 之一，或类别的名称。"),
    "not_whole": N_("请输入 {low} 到 {limit} 之间的整数。"),
    "not_a_matrix": N_("“{text}”不是向量或矩阵。请写成 [1 0; 0 1] 的形式，各行的元素个数要相同。"),
    "gaussian_shape": N_("第 {number} 类的均值应有 {count} 个数，协方差应是 {count}×{count} 的矩阵。"),
    "gaussian_not_symmetric": N_("第 {number} 类的协方差矩阵不对称。"),
    "gaussian_not_positive": N_("第 {number} 类的协方差矩阵不是正定的。"),
    "gaussian_unlike_training": N_("测试集须与训练集一致：{count} 个特征，{total} 个类别。"),
    "fields_empty": N_("还有没填的项。"),
    "height_in_metres": N_("身高的单位是厘米，是不是想输入 {value:g}？"),
    "out_of_range": N_("{column}应在 {low}～{high} {unit} 之间，请检查。"),
    "impossible_build": N_("身高和体重不相称，请检查是否输反，或单位有误。"),
    "too_few_rows": N_("剪贴板里有 {count} 个值，下面的行不够。要添加新的样本，请复制完整的行。"),
    "bad_class_names": N_("类别的名称不能为空，也不能相同。"),
    "name_taken": N_("名称“{name}”为空或已被使用，请换一个。"),
    "example_mixed": N_("示例数据不能和自己的数据放在同一个数据集里。"),
    "too_many_known_classes": N_("一个项目最多有 {limit} 个类别。"),
    "number_too_large": N_("数值太大，无法使用。"),
    "inconsistent": N_("这项修改会使项目前后不一致，没有执行。"),
    "settings_of_other_data": N_("这一行的设置属于以前的数据，现在的训练集里没有“{columns}”，无法恢复。"),
    "split_empty": N_("按这个比例划分，训练集或测试集会是空的。"),
    # Rows that are set aside
    "row_unlabelled": N_("类别未知，是待判样本"),
    "row_bad_label": N_("“{text}”不是已有的类别"),
    "row_missing": N_("缺少{column}"),
    "row_bad_value": N_("{column}“{text}”不是有效的数字"),
    "row_impossible": N_("数值超出人体的合理范围（{values}）"),
    "row_excluded": N_("已手动搁置"),
    "row_ragged": N_("列数与其他行不同，可能错位"),
    "row_summary": N_("这是汇总行或填写示例，不是样本"),
    "row_comment": N_("以注释符号开头"),
    "row_unticked": N_("这一类没有勾选"),
    "row_beyond_limit": N_("不参与训练，用于测试"),
    "more_rows": N_("另有 {count} 行被搁置，未逐一列出。"),
    # How a file was read
    "note_converted": N_("{column}有 {count} 个值已从 {unit} 换算为 {other}。"),
    "note_codes": N_("类别编码：{first} = {class_name}，{second} = {other_class}。"),
    "note_named": N_("按名称标为{class_name}。"),
    "note_coding": N_("类别编码：{values}。"),
    "note_label": N_("类别取自“{column}”。"),
    "note_one_hot": N_("类别取自“{columns}”：哪一列是 1，就属于哪一类。"),
    "note_label_file": N_("类别取自 {name}。"),
    "note_strays": N_("类别“{values}”只有一个样本，可能是笔误，没有勾选。"),
    "note_by_values": N_("没有表头，按数值认作{columns}。"),
    "note_in_order": N_("没有表头，各列按顺序对应训练集的特征。"),
    "note_identifiers": N_("“{columns}”是序号或编号，没有用作特征。"),
    "note_other_labels": N_("“{columns}”像是另一种分类，没有用作特征。"),
    "note_mixed": N_("“{columns}”里数字和文字混杂，没有用作特征。"),
    "note_constant": N_("“{columns}”的取值全都相同，没有用作特征。"),
    "note_not_numbers": N_("“{columns}”不是数字，没有读入。"),
    "note_empty_columns": N_("“{columns}”是空的，没有读入。如果里面是公式，请先用 Excel 或 WPS 打开并保存。"),
    "note_empty_column": N_("“{column}”这一列是空的。如果里面是公式，请先用 Excel 或 WPS 打开并保存。"),
    "note_unreadable": N_("“{column}”这一列读不出数字（如“{text}”）。"),
    "note_numbered_header": N_("第一行是列的编号，不是样本。"),
    "note_simulated": N_("计算机按正态分布生成的模拟数据，随机种子 {seed}。"),
    "note_gaussian": N_("{class_name}：均值 {mean}，协方差 {covariance}，{count} 个样本。"),
    "note_titles": N_("跳过了开头的 {count} 行标题。"),
    "note_shifted": N_("表头的列数比数据少，最前面的列没有名称。"),
    "note_transposed": N_("每一列是一个样本，已转置。"),
    "note_body_unclear": N_("无法确定哪两列是身高和体重，各列按位置命名。"),
    "note_unknown": N_("有 {count} 行的类别是“{values}”，作为待判样本保留。"),
    "note_no_labels": N_("没有类别列，各行作为待判样本。"),
    "note_row_names": N_("待判样本的名称取自“{column}”。"),
    # Why a column has its role
    "why_heading": N_("根据表头"),
    "why_one_hot": N_("每类一列"),
    "why_rival": N_("也可能是类别"),
    "why_row_names": N_("像是行名"),
    "why_counts_rows": N_("逐行加 1"),
    "why_distinct": N_("互不相同的整数"),
    "why_verdict": N_("本程序的判别结果"),
    "why_as_training": N_("与训练集一致"),
    "why_own_variable": N_("单独的变量"),
    "why_one_for_each_part": N_("每部分一个值"),
    "why_after_label": N_("像是分类结果"),
    "why_mixed": N_("数字和文字混杂"),
    "why_few_values": N_("只有几种取值"),
    "why_one_value": N_("只有一种取值"),
    "why_sexes": N_("是性别"),
    # Doubts about a reading
    "ask_separator": N_("没有找到成列的数字，请指定分隔符。"),
    "ask_layout": N_("这样读不出成列的数字，请检查表头的位置和样本的方向。"),
    "ask_turned": N_(
        "这张表的列比行多得多，可能一列才是一个样本，请确认。一行是一个样本时，最多支持 {limit} 列。"
    ),
    "ask_parts": N_("各类的样本似乎是分开存放的。请确认每一部分属于哪一类、是哪个特征。"),
    "parts_differ": N_("各部分的大小对不上（{values}）。同一类的样本数应当相同，各类的特征数也应当相同。"),
    "ask_identifier": N_("“{column}”是几乎互不相同的整数，可能是编号，也可能是特征。请确认。"),
    "ask_mixed": N_(
        "“{column}”里既有数字又有不少文字，可能不是特征。用作特征时，有文字的行会被搁置。请确认。"
    ),
    "ask_unknown": N_("类别列里有很多“{values}”。它表示类别未知，还是一个类别的名称？"),
    "ask_sheet": N_("有多个工作表或变量含有数据（{values}），请选择一个。"),
    "ask_label": N_(
        "无法确定类别。请指定类别所在的列，或整个文件属于哪一类；类别另存在一个文件里时，请把两个文件一起导入。"
    ),
    "ask_label_among": N_("无法确定哪一列是类别，可能是：{columns}。请指定。"),
    "ask_features": N_("除类别外，没有可以用作特征的列。请指定各列的用途。"),
    "ask_codes": N_("无法确定 {values} 中哪个编码代表“{class_name}”：按惯例是 1，但数据或类别名称与此不符。"),
    "ask_classes": N_("这里的类别（{values}）与训练集的对不上。请指定它们各是哪一类；没有指定的会被搁置。"),
    "ask_column": N_("无法确定哪一列是“{column}”，请核对或指定。"),
    "ask_unit": N_("{column}的中位数是 {value:g}，无法确定单位，请指定。"),
    "ask_some_jin": N_("约有 {count} 人的体重是常人的两倍，可能填的是斤，其余的人填的是千克。请指定单位。"),
    "ask_decimal": N_("{column}中的“{text}”有歧义：逗号是小数点，还是千位分隔符？"),
    # Files
    "not_found": N_("找不到这个文件。"),
    "not_a_file": N_("这不是文件。请选择文件，而不是文件夹。"),
    "unreadable": N_("无法读取（{reason}）。"),
    "empty_file": N_("里面没有内容。"),
    "not_data": N_("这不是数据文件。可以读取文本、xls、xlsx、ods、mat、npy 和 npz 文件。"),
    "no_numbers": N_("里面没有成列的数字。"),
    "other_format": N_("这是 {name} 格式的文件，不能直接读取。请把其中的表格另存为 csv、txt 或 xlsx。"),
    "unknown_encoding": N_("文字的编码不是 UTF-8、GBK 或 UTF-16，请指定编码。"),
    "out_of_memory": N_("内存不足，无法读取。请另存为 csv 后再试。"),
    "too_many_labels": N_("类别列有超过 {limit} 种取值，不像是类别。"),
    "not_a_label_file": N_(
        "类别文件应当只有一列，或者是样本名称和类别两列，名称与数据文件的第一列或第一行相同。"
    ),
    "pasted_text_gone": N_(
        "这些行是粘贴进来的，项目里不保存剪贴板的原文。要改变读法，请删除它们后重新粘贴。"
    ),
    "no_such_class": N_("没有“{name}”这个类别。现有：{values}。"),
    "wrong_encoding": N_("无法按 {encoding} 编码读取。"),
    "open_quote": N_("第 {line} 行的引号没有正确配对。请换一种分隔符，或改正文件后重试。"),
    "damaged": N_("文件已损坏，或不是可以读取的表格。请用 Excel、WPS 或 MATLAB 重新保存后再试。"),
    "password": N_("文件有密码保护，请去掉密码后重试。"),
    "web_page": N_("这其实是网页格式的表格。请用 Excel 或 WPS 打开，另存为 xlsx 后再导入。"),
    "mat_no_matrix": N_("里面没有向量或二维矩阵。table 和多维数组请先转成矩阵再保存。"),
    "pickled": N_("里面是 Python 对象而不是数值数组，为了安全不予读取。请转成数值或字符串数组后再保存。"),
    "too_many_variables": N_("最多支持 {limit} 个变量。"),
    "no_such_part": N_("没有名为“{name}”的变量、工作表或列。"),
    "mat_hdf5": N_("不支持 7.3 版的 mat 文件，请在 MATLAB 中用 save 的 -v7 选项重新保存。"),
    "too_large": N_("超过了 {limit} MB 的大小上限。"),
    "too_many_rows": N_("一个数据集最多 {limit:,} 行。"),
    "too_many_columns": N_("最多支持 {limit} 列。图像等高维数据请先用 PCA 等方法降维。"),
    "too_many_cells": N_("有内容的区域太大。请删除远离数据的多余单元格，或另存为 csv。"),
    "no_such_sheet": N_("没有名为“{name}”的工作表或变量。现有：{values}。"),
    "no_such_label": N_("没有哪个文件的类别列里有“{name}”。"),
    "no_such_column": N_("没有“{name}”这一列。现有：{values}。"),
    "damaged_project": N_("这不是有效的项目文件，或文件已损坏。"),
    "newer_project": N_("这个项目由更新版本的程序保存（格式版本 {version}），请升级后再打开。"),
    "would_not_open": N_("这样保存的文件将无法再打开，所以没有保存，原文件未改动。请撤销最近的修改后再试。"),
    "disk_full": N_("磁盘空间不足，没有保存。原文件未改动，请换一个位置。"),
    "write_denied": N_(
        "无法写入：文件或文件夹是只读的，或者文件正在 Word、Excel、WPS 中打开。请关闭它，或换一个位置。"
    ),
    "folder_missing": N_("目标文件夹不存在，没有保存。"),
    "write_failed": N_("写入失败（{reason}）。原文件未改动。"),
    "temporary_failed": N_(
        "系统的临时文件夹已满或不能写入（{reason}），没有导出。请清理磁盘，或改为导出 CSV。"
    ),
    "exists": N_("已经有同名的文件，不能覆盖。请换一个文件名。"),
    "is_input": N_("这是读入的文件，不能覆盖。请换一个文件名。"),
    "script_name": N_(
        "MATLAB 不能运行名为“{name}”的程序。文件名只能用英文字母、数字和下划线，并以字母开头。"
    ),
    "script_name_taken": N_("“{name}”是程序里用到的名字，用作文件名会无法运行。请换一个，如 fisher_lab。"),
    "no_such_experiment": N_("没有名为“{name}”的实验。现有：{values}。"),
    "experiment_exists": N_("已经有名为“{name}”的实验。请换一个名称。"),
    "too_many_experiments": N_("一个项目最多有 {limit} 个实验。"),
    "too_many_programs": N_("附录最多收 {limit} 个程序文件。"),
    "not_a_program": N_("这不是纯文本的程序。请先把它存为 .m、.py 等文本文件。"),
    "bad_suffix": N_("扩展名应为 {values} 之一。"),
    "nothing_trained": N_("还没有求出判别函数，没有可以导出的结果。"),
    "empty_table": N_("这张表是空的，没有可以导出的内容。"),
    "no_autosave": N_("无法保存用于意外恢复的副本，请及时手动保存。"),
}


def sentence(problem: Problem, wordings: Mapping[str, str] = MESSAGES, with_advice: bool = True) -> str:
    """Return it without the place. A message's first sentence is the cause, and the rest is advice."""
    arguments, code = dict(problem.arguments), problem.code
    if code not in wordings and (option := OPTION_VIEWS.get(code.removeprefix("bad_"))):
        arguments["option"], code = spaced(_(option.title)).lstrip(), "bad_option"
    for key, name_of in (("class_name", class_name), ("other_class", class_name), ("column", feature_name)):
        if key in arguments:
            arguments[key] = name_of(str(arguments[key]))
    try:
        arguments["columns"] = listed_briefly(list(map(feature_name, arguments.get("columns", ()))))
        arguments["values"] = listed(arguments.get("values", ()))
        scope = _("在“{class_name}”这一类中") if "class_name" in arguments else _("在每一类内部")
        wording = _(wordings[code])
        if not with_advice:
            wording = re.split(r"(?<=。)|(?<=\.) ", wording)[0]
        text = wording.format_map({**arguments, "scope": scope.format_map(arguments)})
        return with_place(" / ".join(map(class_name, arguments.get("pair", ()))), text)
    except (KeyError, ValueError, TypeError):
        # Notes are saved in projects, which can be edited by hand.
        return problem.code


def place_of(arguments: Mapping[str, Any]) -> str:
    wording = _("第 {row} 列") if arguments.get("is_column") else _("第 {row} 行")
    row = wording.format(row=arguments["row"]) if "row" in arguments else ""
    whole = arguments.get("file") or arguments.get("set_name")
    return " ".join(filter(None, [whole, arguments.get("sheet"), row]))


def describe(problem: Problem) -> str:
    method = problem.arguments.get("method")
    return with_place(method_name(method) if method else place_of(problem.arguments), sentence(problem))


def describe_all(problems: Iterable[Problem], with_advice: bool = True) -> list[str]:
    """Return a line for each cause. The classifiers that it stops are named, unless it is plainly all."""
    methods: dict[str, list[str]] = {}
    for problem in problems:
        text = with_place(place_of(problem.arguments), sentence(problem, with_advice=with_advice))
        stopped = methods.setdefault(text, [])
        if "method" in problem.arguments and problem.code not in ("no_samples", "class_missing"):
            stopped.append(method_name(problem.arguments["method"]))
    return [with_place(listed(dict.fromkeys(names)), text) for text, names in methods.items()]
