"""The kinds of figures and tables. A kind of trials (TRIAL_KINDS) has a figure and a table too."""

from enum import StrEnum


class FigureKind(StrEnum):
    DECISION = "decision"
    PROJECTION = "projection"
    ROC = "roc"


class TableKind(StrEnum):
    RESULTS = "results"
    COMPARISON = "comparison"
    PARAMETERS = "parameters"
    SAMPLES = "samples"
    UNKNOWN = "unknown"
    UPDATES = "updates"
