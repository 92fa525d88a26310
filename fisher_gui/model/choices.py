"""How a file is read. It is kept with the rows, so that the reading can be reviewed later."""

from collections.abc import Mapping
from dataclasses import dataclass, field

NO_LABEL = -1
AS_IS = "none"  # as a unit: leave the numbers alone, and don't judge them as a person's


@dataclass(frozen=True)
class Choices:
    """Whatever is left out is worked out from the file. Columns are counted from 0."""

    names: Mapping[int, str] = field(default_factory=dict)  # "" leaves a column out
    units: Mapping[int, str] = field(default_factory=dict)
    label: int | None = None  # or NO_LABEL
    first: str = ""  # the label values of the two classes
    second: str = ""
    file_class: str = ""  # the class of every row
    decimal: str = ""  # "comma" or "point"
