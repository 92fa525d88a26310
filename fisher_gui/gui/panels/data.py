"""The sets, with their counts and what was done in reading them."""

from collections.abc import Mapping

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QHeaderView, QMenu, QToolButton, QTreeWidget, QTreeWidgetItem

from fisher_gui.gui.controller import Controller
from fisher_gui.gui.panel import Panel
from fisher_gui.gui.theme import NOTICE, QUIET, set_colour
from fisher_gui.gui.widgets.layouts import button, column, row
from fisher_gui.gui.widgets.link import Link
from fisher_gui.gui.widgets.notices import Notices
from fisher_gui.gui.widgets.text import Note, plain_tip
from fisher_gui.i18n import _
from fisher_gui.present.wording import names, sentences
from fisher_gui.present.wording.reading import reading_summary


class DataPanel(Panel):
    def __init__(self, controller: Controller, commands: Mapping[str, QAction], menu: QMenu) -> None:
        super().__init__(controller)
        self.sets = QTreeWidget(columnCount=3)
        self.sets.setRootIsDecorated(False)
        self.sets.setAccessibleName(_("数据集"))
        self.sets.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        header = self.sets.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(36)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.sets.currentItemChanged.connect(self._choose)
        self.sets.itemDoubleClicked.connect(commands["rename"].trigger)
        self.sets.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.sets.customContextMenuRequested.connect(
            lambda at: menu.popup(self.sets.viewport().mapToGlobal(at))
        )
        for key, name in (("Del", "remove"), ("F2", "rename")):
            shortcut = QShortcut(QKeySequence(key), self.sets, context=Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(commands[name].trigger)

        self.training_button = button(_("导入训练集"), commands["training"].trigger)
        self.test_button = button(_("添加测试集"), commands["test"].trigger)
        more = QToolButton()
        more.setText("…")
        more.setAccessibleName(_("更多数据操作"))
        more.setToolTip(_("重命名、移除、划分等"))
        more.clicked.connect(lambda: menu.popup(more.mapToGlobal(more.rect().bottomLeft())))
        self.aside_button = button("", lambda: controller.samples_wanted.emit("aside"))
        self.about, self.notes = Note(NOTICE), Notices(QUIET)
        self.reading = Link(_("查看或修改读取方式"))
        self.reading.linkActivated.connect(commands["review"].trigger)
        self.setLayout(
            column(
                row(self.training_button, self.test_button, more),
                self.sets,
                self.aside_button,
                self.about,
                self.reading,
                self.notes,
            )
        )

    def set_at(self, place: QPoint) -> int | None:
        item = self.sets.itemAt(self.sets.viewport().mapFromGlobal(place))
        return self.sets.indexOfTopLevelItem(item) if item else None

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.controller.show_set(self.sets.indexOfTopLevelItem(item))

    def refresh(self) -> None:
        controller, experiment = self.controller, self.controller.experiment
        counted = dict(zip(controller.analysis.experiment.sets, controller.analysis.sets, strict=True))
        if controller.analysis.experiment.settings.classes != experiment.settings.classes:
            counted = {}
        with QSignalBlocker(self.sets):
            # More classes than two have their counts beside their ticks.
            is_pair = len(experiment.class_names) == 2
            headings = names.short_names(experiment.class_names, 8) if is_pair else [_("样本数")]
            self.sets.setColumnCount(1 + len(headings))
            self.sets.setHeaderLabels([_("数据集"), *headings])
            while self.sets.topLevelItemCount() > len(experiment.sets):
                self.sets.takeTopLevelItem(len(experiment.sets))
            for index, sample_set in enumerate(experiment.sets):
                item = self.sets.topLevelItem(index) or QTreeWidgetItem(self.sets)
                title = names.set_title(experiment, index)
                counts = ["…"] * len(headings)
                if sample_set in counted:
                    samples = counted[sample_set].samples
                    counts = list(map(str, samples.counts if is_pair else [len(samples)]))
                    if not len(samples) and (waiting := len(counted[sample_set].to_classify)):
                        title = names.qualified(title, _("待判 {count} 个").format(count=waiting))
                        counts = [""] * len(headings)
                for at, text in enumerate((title, *counts)):
                    item.setText(at, text)
                item.setToolTip(
                    0, plain_tip("\n".join([title, *(source.file for source in sample_set.sources)]))
                )
                if index == controller.shown_set:
                    self.sets.setCurrentItem(item)
        lines = min(max(len(experiment.sets), 4 if len(experiment.classes) <= 2 else 2), 8)
        self.sets.setFixedHeight(
            self.sets.header().sizeHint().height() + lines * self.sets.sizeHintForRow(0) + 6
        )

        shown = experiment.sets[controller.shown_set]
        aside = len(counted[shown].set_aside) if shown in counted else 0
        self.aside_button.setText(_("{count} 行已搁置，点此查看").format(count=aside))
        self.aside_button.setVisible(aside > 0)
        files = names.listed_briefly(list(dict.fromkeys(source.file for source in shown.sources)))
        about = names.with_place(_("来源"), names.shortened(files, 28)) if files else ""
        if experiment.training.example:
            about = _(names.EXAMPLE_NOTES[experiment.training.example])
        elif not len(experiment.training):
            about = _("导入老师给的文件，把文件拖进窗口，或在“样本”页逐个录入。")
        set_colour(self.about, NOTICE if experiment.training.example else QUIET)
        self.about.say(about)
        self.reading.say(reading_summary(experiment, shown))
        self.notes.say([] if shown.example else sentences.reading_notes(shown))
