"""The fields of a .fisher file, as docs/project-file.md describes them. msgspec checks only their types.

These names are the format. A new field needs a default, so that files saved before it still open.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

FORMAT, VERSION = "fisher-gui project", 3


class Header(Struct):
    format: str
    version: Annotated[int, Meta(ge=1)]


class SavedClass(Struct):
    key: str
    name: str


class SavedSettings(Struct):
    features: tuple[str, ...]
    classes: tuple[str, ...]
    options: dict[str, Any]
    methods: tuple[str, ...]
    leave_one_out: bool
    folds: int
    seed: int
    class_limit: int = 0


class SavedPinned(SavedSettings):
    name: str = ""


class SavedPlan(Struct, frozen=True):
    share: float = 0.3
    repeats: int = 100
    leave_one_out: bool = False
    best_first: bool = False


class SavedWorking(Struct):
    features: tuple[str, ...]
    classes: tuple[str, ...]
    steps: dict[str, str]


class SavedAnswer(Struct):
    features: tuple[str, ...]
    classes: tuple[str, ...]
    rule: tuple[Any, ...]  # 2.0.0 could write null for a number that had overflowed


class SavedNote(Struct):
    code: str
    arguments: dict[str, Any]


class SavedImportOptions(Struct):
    names: dict[int, str]
    units: dict[int, str]
    label: int | None
    label_values: tuple[str, ...]
    class_keys: tuple[str, ...]
    file_class: str
    decimal: str


class SavedLayout(Struct):
    """The part of a reading that 2.0.0 didn't save."""

    separator: str = ""
    turned: bool = False
    parts: tuple[tuple[str, str, str, int | None], ...] = ()
    headers: dict[str, tuple[int, int]] = {}
    titles: tuple[str, ...] = ()
    one_hot: tuple[int, ...] = ()
    classes: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    people: bool | None = None


class SavedSource(Struct):
    file: str
    sheet: str
    checksum: int
    encoding: str
    options: SavedImportOptions
    notes: list[SavedNote]
    identifiers: tuple[int, ...] = ()
    label_file: str = ""
    pasted: bool = False
    layout: SavedLayout = field(default_factory=SavedLayout)
    row_count: int = 0
    lines: tuple[int, ...] = ()
    row_names: dict[int, str] = {}


class SavedColumn(Struct):
    name: str
    unit: str
    values: list[float | None]


class SavedSet(Struct):
    name: str
    example: str
    columns: list[SavedColumn]
    labels: list[int]
    marks: list[int]
    origins: list[int]
    file_rows: list[int]
    sources: list[SavedSource]
    unread: dict[str, dict[int, str]] = {}
    mended: dict[str, list[int]] = {}
    split: tuple[float, int] | None = None


class SavedExploration(Struct):
    turn: float
    shift: float


class SavedSelection(Struct):
    kind: str
    candidates: tuple[str, ...]
    features: tuple[str, ...]
    steps: tuple[tuple[str, bool, float, float], ...]
    class_names: tuple[str, ...]
    counts: tuple[int, ...]
    checksum: int


class SavedAuthor(Struct):
    name: str
    number: str
    group: str


class SavedExperiment(Struct):
    name: str
    sets: list[Annotated[int, Meta(ge=0)]]  # indexes into the project's
    classes: list[SavedClass]
    settings: SavedSettings
    pinned: list[SavedPinned]
    recorded: list[dict[str, float]]
    axes: tuple[str, ...]
    exploration: SavedExploration
    other_answers: list[SavedAnswer] = []
    workings: list[SavedWorking] = []
    plan: SavedPlan = SavedPlan()
    focus: str = ""
    reported_trials: tuple[str, ...] = ()
    viewpoint: tuple[float, float] | None = None
    selection: SavedSelection | None = None


class SavedProject(Header):
    experiments: list[SavedExperiment]
    open: int
    author: SavedAuthor
    report_parts: tuple[str, ...]
    sets: list[SavedSet]
    programs: list[tuple[str, str]] = []
