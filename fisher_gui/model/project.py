"""The project: everything that is saved. Its experiments are like the sheets of a workbook."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fisher_gui.core.problems import ProblemError
from fisher_gui.model.experiment import TRIAL_KINDS, Experiment
from fisher_gui.model.validity import check_project
from fisher_gui.text import unused_name

FIRST_NAME = "实验一"
USUAL_REPORT_PARTS = (
    "method",
    "samples",
    "parameters",
    "updates",
    "recorded",
    "decision",
    "projection",
    "comparison",
    "matlab",
)
SCRIPT_PARTS = ("matlab", "python")
# The trials are chosen for each experiment, and the others for the whole report.
REPORT_PARTS = (*USUAL_REPORT_PARTS, "confusion", "roc", *TRIAL_KINDS, "python", "answer", "statistics")


class Author(NamedTuple):
    name: str = ""
    number: str = ""
    group: str = ""


class Program(NamedTuple):
    """One of the student's own files, for the report's appendix."""

    name: str
    text: str


@dataclass(frozen=True, eq=False)
class Project:
    experiments: tuple[Experiment, ...] = field(default_factory=lambda: (Experiment(),))
    open: int = 0  # the index of the experiment that is worked on
    author: Author = field(default_factory=Author)
    report_parts: tuple[str, ...] = USUAL_REPORT_PARTS
    programs: tuple[Program, ...] = ()

    def __post_init__(self) -> None:
        check_project(self)

    @classmethod
    def of(cls, experiment: Experiment) -> "Project":
        return cls((experiment,))

    @property
    def experiment(self) -> Experiment:
        """The open one."""
        return self.experiments[self.open]

    @property
    def names(self) -> list[str]:
        """Of the experiments. The first needs none of its own until it is given one."""
        given = [experiment.name for experiment in self.experiments]
        usual = FIRST_NAME if FIRST_NAME not in given else unused_name("未命名", given)
        return [name or usual for name in given]

    def index_of(self, name: str) -> int:
        if name not in self.names:
            raise ProblemError("no_such_experiment", name=name, values=self.names)
        return self.names.index(name)

    def with_experiment(self, experiment: Experiment) -> "Project":
        """Return the project with this in place of the open experiment."""
        if experiment is self.experiment:
            return self
        before, after = self.experiments[: self.open], self.experiments[self.open + 1 :]
        return replace(self, experiments=(*before, experiment, *after))

    def has_same_work(self, other: "Project") -> bool:
        """Return whether the two differ at most in which experiment is open."""
        work = self.experiments, self.author, self.report_parts, self.programs
        return work == (other.experiments, other.author, other.report_parts, other.programs)
