"""Every command: its place in the menus, its keys, and when it can be used."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from fisher_gui.gui.commands.menus import SEPARATOR, Command, Key, Menu
from fisher_gui.gui.commands.tools import Tools
from fisher_gui.gui.tabs import PanelTabs
from fisher_gui.i18n import LANGUAGES, _, language
from fisher_gui.present.methods.iterations import ITERATING_METHODS
from fisher_gui.present.wording.names import EXAMPLE_NAMES


class Views(NamedTuple):
    """The parts of the window that commands show or act on."""

    figures: PanelTabs
    tables: PanelTabs
    details: PanelTabs
    form: QWidget
    change_language: Callable[[str], None]
    toggle_lecture: Callable[[], None]


def menus(tools: Tools, views: Views) -> list[Menu]:
    about = [
        Command("help", _("使用指南"), tools.show_guide, ["F1"]),
        Command("about", _("关于"), tools.show_about),
    ]
    return [
        _file(tools, views),
        _edit(tools, views),
        _data(tools),
        _view(views),
        Menu("help", _("帮助(&H)"), about),
    ]


def _file(tools: Tools, views: Views) -> Menu:
    document, figures = tools.document, views.figures

    def table(kind: str, title: str, enabled: Callable[[], object] = lambda: True) -> Command:
        return Command(kind, f"{title}…", lambda: tools.exporter.table(kind, title), enabled=enabled)

    def uses(*methods: str) -> bool:
        return any(key in methods for key in tools.controller.experiment.settings.methods)

    examples = [
        Command(name, _(title), partial(document.open_example, name)) for name, title in EXAMPLE_NAMES.items()
    ]
    tables = [
        table("results", _("结果表")),
        table("comparison", _("对比表"), lambda: tools.controller.experiment.pinned),
        table("parameters", _("参数表")),
        table("samples", _("样本表")),
        table("unknown", _("待判样本"), lambda: tools.controller.experiment.may_have_unknown),
        table("trials", _("重复实验的结果表")),
        table(
            "updates",
            _("迭代过程"),
            partial(uses, *ITERATING_METHODS),
        ),
    ]
    scripts = [
        Command("matlab", "MATLAB…", lambda: tools.exporter.script(".m"), (), partial(uses, "fisher")),
        Command(
            "numpy", "Python (numpy)…", lambda: tools.exporter.script(".py"), (), partial(uses, "fisher")
        ),
    ]
    entries = [
        Command("new", _("新建空白项目"), document.new, [Key.New]),
        Command("new points", _("新建空白点集…"), document.new_points),
        Command("open", _("打开项目…"), document.open, [Key.Open]),
        Menu("examples", _("打开示例"), examples),
        Command("save", _("保存"), document.save, [Key.Save]),
        Command("save as", _("另存为…"), document.save_as, ["Ctrl+Shift+S"]),
        SEPARATOR,
        Command("add experiment", _("新增实验"), lambda: tools.experiment_editor.add(), ["Ctrl+Shift+N"]),
        _experiments(tools),
        SEPARATOR,
        Command("report", _("导出报告…"), lambda: tools.exporter.report(), ["Ctrl+R"]),
        Command(
            "figure", _("导出图片…"), lambda: tools.exporter.figure(figures.key, figures.title), ["Ctrl+E"]
        ),
        Menu("tables", _("导出表格"), tables),
        Menu("scripts", _("导出程序"), scripts),
        Command(
            "batch",
            _("批量判别文件…"),
            lambda: tools.exporter.batch(tools.importer.read_for_batch),
            ["Ctrl+B"],
        ),
        SEPARATOR,
        Command("quit", _("退出"), tools.window.close, ["Ctrl+Q"]),
    ]
    return Menu("file", _("文件(&F)"), entries)


def _experiments(tools: Tools) -> Menu:
    def can_move_by(step: int) -> bool:
        project = tools.controller.project
        return 0 <= project.open + step < len(project.experiments)

    def has_others() -> bool:
        return len(tools.controller.project.experiments) > 1

    def move(name: str, title: str, step: int) -> Command:
        return Command(
            name, title, lambda: tools.experiment_editor.move_by(step), (), partial(can_move_by, step)
        )

    def go(name: str, title: str, step: int, key: str) -> Command:
        return Command(name, title, lambda: tools.experiment_editor.open_next(step), [key], has_others)

    entries = [
        Command("rename experiment", _("重命名…"), lambda: tools.experiment_editor.rename()),
        move("move left", _("向左移"), -1),
        move("move right", _("向右移"), 1),
        Command("remove experiment", _("删除"), lambda: tools.experiment_editor.remove(), (), has_others),
        SEPARATOR,
        go("previous experiment", _("转到上一个实验"), -1, "Ctrl+PgUp"),
        go("next experiment", _("转到下一个实验"), 1, "Ctrl+PgDown"),
    ]
    return Menu("experiments", _("当前实验"), entries)


def _edit(tools: Tools, views: Views) -> Menu:
    controller = tools.controller

    def paste() -> None:
        """A program's output if the user is checking an answer, and else samples."""
        focused = tools.window.focusWidget() or tools.window
        is_in_list = views.tables.key == "unknown" and views.tables.isAncestorOf(focused)
        if views.details.key == "answer" and views.details.isAncestorOf(focused):
            views.details.panel().paste()
        else:
            tools.importer.paste(to_classify=is_in_list or views.form.isAncestorOf(focused))

    entries = [
        Command("undo", _("撤销"), controller.undo, [Key.Undo], lambda: controller.history.can_undo),
        Command(
            "redo", _("重做"), controller.redo, ["Ctrl+Y", Key.Redo], lambda: controller.history.can_redo
        ),
        SEPARATOR,
        Command("paste", _("粘贴"), paste, [Key.Paste]),
        Command(
            "copy table", _("复制表格"), lambda: tools.exporter.copy_table(views.tables.key), ["Ctrl+Shift+T"]
        ),
        Command("copy parameters", _("复制参数"), lambda: tools.exporter.copy_table("parameters")),
        Command(
            "copy figure",
            _("复制图片"),
            lambda: tools.exporter.copy_figure(views.figures.key),
            ["Ctrl+Shift+C"],
        ),
    ]
    return Menu("edit", _("编辑(&E)"), entries)


def _data(tools: Tools) -> Menu:
    controller = tools.controller

    def has_files() -> bool:
        return any(
            not source.is_simulated for source in controller.experiment.sets[controller.shown_set].sources
        )

    def can_be_removed() -> bool:
        return controller.shown_set > 0 or len(controller.experiment.training) > 0

    entries = [
        Command("training", _("导入训练集…"), lambda: tools.importer.choose_training(), ["Ctrl+I"]),
        Command("test", _("添加测试集…"), lambda: tools.importer.choose_tests(), ["Ctrl+T"]),
        Command("empty test", _("新建空的测试集"), lambda: tools.set_editor.add_empty()),
        Command("split", _("从训练集划出测试集…"), lambda: tools.set_editor.split()),
        Command("generate", _("生成正态分布样本…"), lambda: tools.importer.generate()),
        SEPARATOR,
        Command("append", _("追加文件…"), lambda: tools.importer.choose_more()),
        Command("review", _("查看或修改读取方式…"), lambda: tools.importer.review(), enabled=has_files),
        Command(
            "rename", _("重命名…"), lambda: tools.set_editor.rename(), enabled=lambda: controller.shown_set
        ),
        Command("remove", _("移除"), lambda: tools.set_editor.remove(), enabled=can_be_removed),
        SEPARATOR,
        Command("column", _("添加特征…"), lambda: tools.set_editor.add_column()),
        Command("class", _("添加类别…"), lambda: tools.set_editor.add_class()),
        Command("classes", _("类别名称…"), lambda: tools.set_editor.rename_classes()),
    ]
    return Menu("data", _("数据(&D)"), entries)


# The number of each page's key, with Ctrl.
_PAGE_KEYS = (
    "decision",
    "projection",
    "roc",
    "results",
    "samples",
    "comparison",
    "parameters",
    "answer",
    "trials",
)


def _view(views: Views) -> Menu:
    entries: list[Command | Menu | None] = []
    for tabs in (views.figures, views.tables, views.details):
        for key, title in tabs.titles.items():
            keys = [f"Ctrl+{_PAGE_KEYS.index(key) + 1}"] if key in _PAGE_KEYS else []
            entries.append(Command(f"show {key}", title, partial(tabs.bring_up, key), keys))
        entries.append(SEPARATOR)
    languages = [
        Command(code, name, partial(views.change_language, code), checked=code == language())
        for code, name in LANGUAGES.items()
    ]
    entries += [
        Command("statistics", _("检验与统计表"), lambda: views.details.panel("parameters").show_statistics()),
        Command("form", _("判别"), views.form.setFocus, ["Ctrl+L"]),
        Command(
            "reset zoom", _("复位缩放"), lambda: views.figures.panel("decision").reset_zoom(), ["Ctrl+0"]
        ),
        Command("lecture", _("全屏显示图形"), views.toggle_lecture, ["F11"]),
        Menu("languages", "语言 / Language", languages),
    ]
    return Menu("view", _("视图(&V)"), entries)
