"""The look of the figures. Classes differ by marker and boundaries by dash, so colour is never needed."""

from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import font_manager

from fisher_gui.places import resource
from fisher_gui.present.colours import CLASS_COLOURS

# The second has the subscripts and other signs that the first lacks.
FONT_FAMILIES = ["Fisher Sans", "DejaVu Sans"]

_POINTS = {"linestyle": "", "markerfacecolor": "none", "markeredgewidth": 0.9}
LINES: dict[str, dict[str, Any]] = {
    "class0": {
        "linestyle": "",
        "marker": "o",
        "markersize": 4,
        "markeredgewidth": 0,
        "color": CLASS_COLOURS[0],
        "alpha": 0.8,
    },
    "class1": {**_POINTS, "marker": "^", "markersize": 4.6, "color": CLASS_COLOURS[1]},
    "fisher": {"color": "#111111", "linewidth": 1.7},
    "bayes": {"color": "#00875a", "linewidth": 1.7, "linestyle": (0, (4, 2))},
    "parzen": {"color": "#8e44ad", "linewidth": 1.5, "linestyle": (0, (5, 1.5, 1, 1.5))},
    "knn": {"color": "#7a5c00", "linewidth": 1.4, "linestyle": (0, (1, 1.2))},
    "kl": {"color": "#666666", "linewidth": 1.3, "linestyle": (0, (9, 3))},
    "typed": {"color": "#c2185b", "linewidth": 1.7, "linestyle": (0, (5, 1.5, 1, 1.5, 1, 1.5))},
    "wrong fisher": {**_POINTS, "marker": "o", "markersize": 9.5, "color": "#111111", "markeredgewidth": 0.7},
    "wrong bayes": {**_POINTS, "marker": "s", "markersize": 8.5, "color": "#00875a", "markeredgewidth": 0.6},
    "person": {
        "linestyle": "",
        "marker": "*",
        "markersize": 15,
        "color": "#ffd400",
        "markeredgecolor": "#111111",
    },
    "selected": {**_POINTS, "marker": "D", "markersize": 11, "color": "#d500f9", "markeredgewidth": 1.8},
    "density0": {"color": CLASS_COLOURS[0], "linewidth": 1.6},
    "density1": {"color": CLASS_COLOURS[1], "linewidth": 1.6, "linestyle": (0, (3, 1))},
    "midpoint": {"color": "#555555", "linewidth": 1.2, "linestyle": (0, (4, 2))},
    "weighted": {"color": "#8e44ad", "linewidth": 1.2, "linestyle": (0, (5, 1.5, 1, 1.5))},
    "prior": {"color": "#00875a", "linewidth": 1.6, "linestyle": (0, (1, 1.5))},
    "chance": {"color": "#bbbbbb", "linewidth": 0.8},
    "operating": {
        "linestyle": "",
        "marker": "o",
        "markersize": 7,
        "markerfacecolor": "white",
        "color": "#111111",
        "markeredgewidth": 1.5,
    },
}
BARS: dict[str, dict[str, Any]] = {
    "bars0": {"facecolor": CLASS_COLOURS[0] + "55", "edgecolor": CLASS_COLOURS[0], "linewidth": 0.8},
    "bars1": {"facecolor": "none", "edgecolor": CLASS_COLOURS[1], "linewidth": 1, "hatch": "////"},
}


def font_files() -> tuple[Path, Path]:
    return resource("fonts/FisherSans.ttf"), Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf")


@cache
def use_style() -> None:
    font_manager.fontManager.addfont(font_files()[0])
    matplotlib.rcParams.update(
        {
            "font.family": FONT_FAMILIES,
            "font.size": 9.5,
            "text.parse_math": False,  # a name such as $x_$ is only a name
            "text.usetex": False,
            "axes.titlesize": 10.5,
            "axes.titley": 1.0,
            "axes.grid": True,
            "axes.edgecolor": "#666666",
            "axes.formatter.limits": (-4, 6),
            "grid.color": "#ebebeb",
            "axes.axisbelow": True,
            "hatch.linewidth": 0.5,
            "pdf.fonttype": 42,
        }
    )
