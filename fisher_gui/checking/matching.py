"""Whether a student's numbers are those of one way of working, as far as their digits go."""

from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from fisher_gui.checking.printed import Numbers
from fisher_gui.checking.working import Working
from fisher_gui.core.arrays import Floats


def scale_between(given: Floats, tolerances: Floats, exact: Floats) -> float | None:
    """Return an s for which `given` is s·`exact`: ±1 if that will do, and None if none will."""
    is_zero = exact == 0
    if not np.isfinite(exact).all() or is_zero.all() or (np.abs(given) > tolerances)[is_zero].any():
        return None
    ratios, reach = given[~is_zero] / exact[~is_zero], np.abs(tolerances[~is_zero] / exact[~is_zero])
    low, high = float((ratios - reach).max()), float((ratios + reach).min())
    if low > high or low <= 0 <= high:
        return None
    return next((sign for sign in (1.0, -1.0) if low <= sign <= high), (low + high) / 2)


class Given:
    """With `as_printed`, even a number of one digit is only as precise as it looks, but has no free scale."""

    def __init__(self, steps: Mapping[str, Numbers], as_printed: bool = False) -> None:
        self.as_printed = as_printed
        self.values = {symbol: numbers.values for symbol, numbers in steps.items()}
        self.tolerances = {symbol: numbers.tolerances() for symbol, numbers in steps.items()}
        for symbol, numbers in steps.items():
            # A small threshold is printed to as many decimals as its w.
            if symbol == "threshold" and "w" in steps and not steps["w"].is_coarse:
                floor = np.minimum(numbers.roundings, steps["w"].roundings.min())
                self.tolerances[symbol] = np.maximum(self.tolerances[symbol], floor)
            if as_printed:
                self.tolerances[symbol] = np.maximum(self.tolerances[symbol], numbers.roundings)

    def __contains__(self, symbol: str) -> bool:
        return symbol in self.values

    def scale(self, now: Working, symbol: str) -> float | None:
        """Return the scale at which that step is the working's, or None.

        Only w and the threshold may have any scale.
        """
        given, tolerances, exact = self.values[symbol], self.tolerances[symbol], np.ravel(now[symbol])
        if symbol not in ("w", "threshold"):
            is_equal = (np.abs(given - exact) <= tolerances).all()
            return 1.0 if is_equal or (symbol == "Sw" and self.holds_inverse(now)) else None
        if "w" not in self:
            scales = np.array([1, now.total - 2, 1 / np.linalg.norm(now["w"])])
            return next((float(scale) for scale in scales if abs(given - scale * exact) <= tolerances), None)
        scale = scale_between(self.values["w"], self.tolerances["w"], now["w"])
        if symbol == "threshold" and scale is not None:
            scale = self._scale_of_both(now, scale)
        return None if self.as_printed and scale not in (1, -1) else scale

    def holds_inverse(self, now: Working) -> bool:
        """Return whether what is given as Sw is its inverse."""
        if "Sw" not in self or not np.isfinite(now["Sw"]).all():
            return False
        with suppress(np.linalg.LinAlgError):
            return bool(
                (np.abs(self.values["Sw"] - np.linalg.inv(now["Sw"]).ravel()) <= self.tolerances["Sw"]).all()
            )
        return False

    def _scale_of_both(self, now: Working, scale_of_w: float) -> float | None:
        weights = self.values["w"]
        (threshold,) = self.values["threshold"]
        (tolerance,) = self.tolerances["threshold"]
        scale = scale_between(
            np.append(weights, threshold),
            np.append(self.tolerances["w"], tolerance),
            np.append(now["w"], now["threshold"]),
        )
        # By hand, the threshold is worked out from the w that was written down.
        by_hand = now.with_result("w", weights).then("threshold")["threshold"]
        # Between means that cancel, as after standardising, it is 0 but for rounding.
        tolerance += 1e-9 * np.abs(weights) @ np.abs(now["M1"])
        return scale_of_w if scale is None and abs(by_hand - threshold) <= tolerance else scale
