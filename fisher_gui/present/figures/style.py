"""The look of the figures. Classes differ by marker and boundaries by dash, so colour is never needed."""

from functools import cache
from itertools import cycle
from typing import Any

import matplotlib
from matplotlib import font_manager

from fisher_gui.core.samples import MAX_CLASSES
from fisher_gui.present.look import FONT_FAMILIES, class_colour, font_files
from fisher_gui.present.methods import VIEWS

Look = dict[str, Any]
INK = "#111111"


def _line(colour: str, width: float, dashes: tuple[float, ...] = ()) -> Look:
    return {"color": colour, "linewidth": width, "linestyle": (0, dashes) if dashes else "-"}


def _hollow(marker: str, size: float, colour: str, edge: float = 0.9) -> Look:
    look = {"marker": marker, "markersize": size, "color": colour, "markeredgewidth": edge}
    return {"linestyle": "", "markerfacecolor": "none", **look}


def _solid(marker: str, size: float, colour: str, edge_colour: str = "none") -> Look:
    return {**_hollow(marker, size, colour), "markerfacecolor": colour, "markeredgecolor": edge_colour}


def _marks(marker: str) -> Look:
    return {"marker": marker, "markersize": 4, "fillstyle": "none"}


# Whether each class's marker is filled, and its shape. Neighbours in this order look least alike.
_MARKERS = [(True, "o"), (False, "^"), (False, "x"), (False, "s"), (True, "v"), (False, "+"), (False, "D")]
_MARKERS += [(True, "s"), (False, "o"), (False, "1"), (True, "^"), (False, "v"), (True, "D"), (False, "<")]
_MARKERS += [(True, ">"), (False, "p"), (False, "3"), (True, "<"), (False, ">"), (False, "d")]
_HATCHES = ("", "////", "\\\\\\\\", "....", "||||", "----", "xxxx")

LINES: dict[str, Look] = {
    **{
        key: _line(view.colour, 1.7 if key in ("fisher", "bayes") else 1.4, view.dashes)
        for key, view in VIEWS.items()
    },
    "wrong": _hollow("o", 9.5, INK, 0.7),
    "wrong only": _hollow("s", 8.5, VIEWS["bayes"].colour, 0.6),
    **{
        f"marked {key}": {**_line(view.colour, 1.2, view.dashes), **_marks(marker)}
        for (key, view), marker in zip(VIEWS.items(), cycle("ox+s^vD1<>"), strict=False)
    },
    "rest": _solid("s", 12, "#00000022"),
    "typed sample": _solid("*", 15, "#ffd400", INK),
    "recorded": _solid("*", 11, "white", INK),
    "selected": _hollow("D", 11, "#d500f9", 1.8),
    "mean": _solid("P", 10, "#bbbbbb", INK),
    "midpoint": _line("#555555", 1.2, (4, 2)),
    "weighted": _line("#8e44ad", 1.2, (5, 1.5, 1, 1.5)),
    "prior": _line("#00875a", 1.6, (1, 1.5)),
    "w line": _line("#b8860b", 1.6),
    "kl axis": _line(VIEWS["kl"].colour, 1.2, VIEWS["kl"].dashes),
    "threshold": _solid("D", 7, "white", INK),
    "update": _line("#d500f9", 2.2),
    "chance": _line("#bbbbbb", 0.8),
    "operating": {**_solid("o", 7, "white", INK), "markeredgewidth": 1.5},
}
AREAS: dict[str, Look] = {
    f"band {key}": {"facecolor": view.colour + "22", "edgecolor": "none"} for key, view in VIEWS.items()
}
AREAS["face"] = {"facecolor": "#49505726", "edgecolor": "#495057", "linewidth": 0.9}
AREAS["update face"] = {"facecolor": "#d500f922", "edgecolor": "#d500f9", "linewidth": 1.6}
AREAS["band"] = AREAS["band fisher"]
for _label, (_is_solid, _marker) in zip(range(MAX_CLASSES), _MARKERS, strict=True):
    _colour = class_colour(_label)
    _hatch = _HATCHES[_label % len(_HATCHES)]
    _points = {**_solid(_marker, 4.2, _colour), "alpha": 0.8} if _is_solid else _hollow(_marker, 4.6, _colour)
    LINES[f"class{_label}"] = _points
    LINES[f"foot{_label}"] = {**_points, "markersize": 3.4}
    LINES[f"drop{_label}"] = {**_line(_colour, 0.6), "alpha": 0.35}
    LINES[f"mean{_label}"] = _solid("P", 11, _colour + "66", INK)  # a point under it still shows
    LINES[f"density{_label}"] = _line(_colour, 1.6)
    LINES[f"windows{_label}"] = _line(_colour, 1.2, VIEWS["parzen"].dashes)
    AREAS[f"region{_label}"] = {"facecolor": _colour + "12", "edgecolor": "none", "antialiased": False}
    _fill = {"facecolor": "none", "hatch": _hatch} if _hatch else {"facecolor": _colour + "55"}
    AREAS[f"bars{_label}"] = {**_fill, "edgecolor": _colour, "linewidth": 0.9}
LINES["density"], LINES["windows"] = _line("#555555", 1.6), _line("#555555", 1.2, VIEWS["parzen"].dashes)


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
