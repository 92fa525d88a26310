"""Each classifier's ROC curve on a set, with the point at which it operates."""

from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.figures.plot import Frame, Pane, Plot
from fisher_gui.present.figures.style import LINES
from fisher_gui.present.methods import method_name
from fisher_gui.present.wording import names

_UNIT_SQUARE = ((-0.02, 1.02), (-0.02, 1.02))


class RocPlot(Plot):
    def show(self, analysis: Analysis, set_index: int) -> None:
        self.clear(self.data)
        if len(analysis.experiment.class_names) != 2:
            self.set_frame(Frame())
            return
        outcomes = analysis.outcomes_on(set_index)
        curves = {key: outcome.roc for key, outcome in outcomes.items() if outcome.roc}
        first, second = names.short_names(analysis.experiment.class_names, 16)
        x_label, y_label = (
            text.format(first=first, second=second)
            for text in (_("假正率（{second}判为{first}）"), _("真正率（{first}判为{first}）"))
        )
        legend = [(key, f"{method_name(key)}  AUC {curve.area:.4f}") for key, curve in curves.items()]
        if curves:
            legend.append(("operating", _("当前工作点")))
        pane = Pane(names.set_title(analysis.experiment, set_index), x_label, y_label, _UNIT_SQUARE)
        note = "" if curves else _("ROC 曲线需要已训练的分类器，并且这个数据集里两类样本都有。")
        self.set_frame(Frame((pane,), tuple(legend), note))
        self.line(self.data, ([0, 1], [0, 1]), "chance")
        for key, curve in curves.items():
            self.line(self.data, (curve.false_rates, curve.true_rates), key)
        for key in curves:
            counts = outcomes[key].confusion
            point = [counts.wrong(1) / counts.actual(1)], [1 - counts.wrong(0) / counts.actual(0)]
            self.line(self.data, point, "operating")
            self.data[-1].set(markeredgecolor=LINES[key]["color"])
