"""Upper tails of χ² and F. They are mpmath's, since SciPy's would add a second OpenBLAS to the bundle."""

import math

LOG_OF_NOTHING = -700.0  # about the least that a float holds


def chi_square_tail(statistic: float, degrees: int) -> float:
    from mpmath import gammainc

    return float(gammainc(degrees / 2, max(statistic, 0) / 2, regularized=True))


def f_tail(statistic: float, between: int, within: int) -> float:
    """Return P(F > statistic), for those degrees of freedom."""
    from mpmath import betainc

    a, b, x = within / 2, between / 2, within / (within + between * statistic)
    # mpmath would search for seconds, and in vain, for the digits of a tail that is all but 0.
    if x == 0 or a * math.log(x) + math.lgamma(a + b) - math.lgamma(a + 1) - math.lgamma(b) < LOG_OF_NOTHING:
        return 0.0
    return float(betainc(a, b, 0, x, regularized=True))
