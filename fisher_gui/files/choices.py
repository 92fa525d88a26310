"""What the user may say about how a file is read, and what the project expects of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from fisher_gui.model.project import Project
from fisher_gui.model.sample_set import Column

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


@dataclass(frozen=True)
class Expectation:
    """Empty for new training data."""

    classes: tuple[str, str] | None = None
    features: tuple[Column, ...] = ()
    need_labels: bool = True

    @classmethod
    def of(cls, project: Project, need_labels: bool = True) -> "Expectation":
        return cls(project.classes, project.features, need_labels)
