"""What the user has said of a file, in the preview or with options. The rest is proposed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from fisher_gui.model.reading import Header, Part, Reading
from fisher_gui.model.source import Source


@dataclass(frozen=True)
class Answers:
    """A field that is empty or None is open. The fields mean what they do in a `Reading`."""

    encoding: str = ""
    separator: str = ""
    turned: bool | None = None
    sheet: str = ""  # leaves open what joins it, or how it divides
    parts: tuple[Part, ...] = ()
    header_row: int | None = None  # of every sheet
    headers: Mapping[str, Header] = field(default_factory=dict)
    people: bool | None = None
    label: int | None = None
    one_hot: tuple[int, ...] | None = None
    file_class: str = ""
    unknown: tuple[str, ...] | None = None
    label_values: tuple[str, ...] = ()  # the first class's label, the second's, and so on
    class_keys: tuple[str, ...] = ()  # or else the class that each of those labels means
    names: Mapping[int, str] = field(default_factory=dict)
    unticked: frozenset[int] = frozenset()  # among the columns that have `names`
    units: Mapping[int, str] = field(default_factory=dict)
    decimal: str = ""

    @classmethod
    def of(cls, source: Source) -> "Answers":
        """Return the answers that read a file as it was read before."""
        reading: Reading = source.reading
        return cls(
            encoding=reading.encoding,
            separator=reading.separator,
            turned=reading.turned,
            sheet="" if reading.parts else source.sheet.split(" + ")[0],
            parts=reading.parts,
            headers=reading.headers,
            people=reading.people,
            label=reading.label,
            one_hot=reading.one_hot,
            file_class=reading.file_class,
            unknown=reading.unknown,
            label_values=tuple(reading.meanings),
            class_keys=tuple(reading.meanings.values()),
            names=reading.names,
            unticked=frozenset(reading.unticked),
            units=reading.units,
            decimal=reading.decimal,
        )
