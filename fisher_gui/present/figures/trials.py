"""Each classifier's accuracy: on each split, or against the number of features or of training samples."""

import numpy as np
from matplotlib.ticker import MaxNLocator

from fisher_gui.i18n import _
from fisher_gui.model.experiment import REPEATS, Experiment
from fisher_gui.model.results.trials import Series, TrialResult
from fisher_gui.present.figures.plot import Frame, Pane, Plot, roomy_range
from fisher_gui.present.methods import method_name
from fisher_gui.present.tables.trial_table import TITLES, X_TITLES, trial_method
from fisher_gui.present.wording.numbers import percent

MAX_MARKED_POINTS = 30


def _title(key: str, series: Series, kind: str) -> str:
    if kind != REPEATS or series.deviations[0] is None:
        return method_name(key)
    return f"{method_name(key)}\n{percent(series.means[0] or 0)} ± {percent(series.deviations[0] or 0)}"


class TrialPlot(Plot):
    def show(self, experiment: Experiment, result: TrialResult) -> None:
        self.clear(self.data)
        if not result.series:
            self.set_frame(Frame())
            return
        is_curve, all_series = result.kind != REPEATS, result.series.items()
        x = np.array(result.x if is_curve else range(1, experiment.plan.repeats + 1), float)
        lines = {key: 100 * series.accuracies.mean(axis=0 if is_curve else 1) for key, series in all_series}
        bands = {
            key: np.clip(lines[key] + np.outer([-100, 100], np.array(series.deviations, float)), 0, 100)
            for key, series in all_series
            if is_curve and len(series.accuracies) > 1
        }
        heights = np.concatenate([percents.ravel() for percents in (*lines.values(), *bands.values())])
        low, high = roomy_range(heights[np.isfinite(heights)])
        x_title = _(X_TITLES[result.kind]) if is_curve else _("划分序号")
        pane = Pane(
            _(TITLES[result.kind]),
            x_title,
            _("正确率（%）"),
            ((0, x[-1] * 1.03 + 0.2), (low, min(high, 100 + (high - low) / 40))),
        )
        has_marks = not is_curve or len(x) <= MAX_MARKED_POINTS
        styles = {key: f"marked {key}" if has_marks else key for key in lines}
        legend = [(styles[key], _title(key, series, result.kind)) for key, series in all_series]
        legend += [("band", _("± 标准差"))] if bands else []
        note = trial_method(experiment, result.kind)
        if not is_curve:
            note += _("点是各次的正确率，横线是平均值。")
        self.set_frame(Frame((pane,), tuple(legend), note))
        self.axes[0].xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
        for key, (below, above) in bands.items():
            known = np.isfinite(below)
            outline = np.r_[np.c_[x, below][known], np.c_[x, above][known][::-1]]
            self.area(self.data, outline, f"band {key}")
        for key, line in lines.items():
            if is_curve:
                self.line(self.data, (x, line), styles[key])
                self.data[-1].set_gid(key)
            else:
                self.line(self.data, (x, line), styles[key], linestyle="")
                self.data[-1].set_gid(key)
                self.line(self.data, (pane.box[0], [line.mean()] * 2), key)
                self.data[-1].set_gid(f"mean {key}")
