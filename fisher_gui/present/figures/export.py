"""A figure as a file. Always drawn afresh, so that the window's size never shows in it."""

import io
from collections.abc import Sequence

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from fisher_gui.model.experiment import TRIAL_KINDS
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.plane import Box
from fisher_gui.model.results.trials import run_trials
from fisher_gui.present.figures.boundaries import boundaries
from fisher_gui.present.figures.decision import DecisionPlot
from fisher_gui.present.figures.plot import Plot
from fisher_gui.present.figures.projection import ProjectionPlot
from fisher_gui.present.figures.roc import RocPlot
from fisher_gui.present.figures.style import use_style
from fisher_gui.present.figures.trials import TrialPlot
from fisher_gui.present.kinds import FigureKind

PRINT_DPI = 300


def draw(
    analysis: Analysis, view: str, set_index: int, box: Box | None = None, typed: Sequence[float] = ()
) -> Plot:
    use_style()
    figure = Figure((8.2, 4.2) if view == FigureKind.PROJECTION else (7.5, 4.6))
    FigureCanvasAgg(figure)
    plot: Plot
    if view == FigureKind.DECISION and analysis.experiment.is_drawn_in_space:
        from fisher_gui.present.figures.space import SpacePlot

        plot = SpacePlot(figure)
        plot.show(analysis, set_index, typed)
        plot.mark(typed, np.empty((len(analysis.experiment.features), 0)), np.empty(0, dtype=int))
    elif view == FigureKind.DECISION:
        plot = DecisionPlot(figure)
        plot.show(analysis, set_index, box, typed)
        if plot.points:
            plot.add_boundaries(boundaries(analysis, plot.points.plane, plot.box, slow=True))
        plot.mark(typed, np.empty((len(analysis.experiment.features), 0)), np.empty(0, dtype=int))
    elif view == FigureKind.PROJECTION:
        plot = ProjectionPlot(figure)
        plot.show(analysis, set_index)
        plot.turn(analysis.experiment.exploration.turn)
        plot.cut(analysis.experiment.exploration.shift)
    elif view in TRIAL_KINDS:
        plot = TrialPlot(figure)
        plot.show(analysis.experiment, run_trials(analysis.experiment, view))
    else:
        plot = RocPlot(figure)
        plot.show(analysis, set_index)
    plot.lay_out()
    return plot


def render(
    analysis: Analysis,
    view: str,
    set_index: int,
    kind: str,
    box: Box | None = None,
    typed: Sequence[float] = (),
) -> bytes:
    output = io.BytesIO()
    draw(analysis, view, set_index, box, typed).figure.savefig(output, format=kind, dpi=PRINT_DPI)
    return output.getvalue()
