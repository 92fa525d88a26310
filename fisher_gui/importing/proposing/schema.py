"""What a file has to match when it joins other data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from fisher_gui.columns import Column
from fisher_gui.model.classes import NO_CLASS, SampleClass, class_finder
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.reading import NO_LABEL, Reading


@dataclass(frozen=True)
class TrainingSchema:
    """Empty for new training data."""

    classes: tuple[SampleClass, ...] = ()  # the ticked ones first
    features: tuple[Column, ...] = ()
    column_order: tuple[str, ...] = ()  # the names of the training data's numbers, as its file had them
    identifiers: frozenset[str] = frozenset()  # those of them that are no features
    coding: Mapping[str, str] = field(default_factory=dict)  # from its label values to class keys
    reading: Reading = field(default_factory=Reading)  # of its first file
    is_about_people: bool = False
    takes_new_classes: bool = True
    needs_labels: bool = True

    @classmethod
    def of(
        cls, experiment: Experiment, takes_new_classes: bool = False, needs_labels: bool = True
    ) -> "TrainingSchema":
        rows = experiment.training
        reading = rows.sources[0].reading if rows.sources else Reading()
        order = [name for _index, name in sorted(reading.names.items()) if name] or rows.column_names
        coding: dict[str, str] = {}
        for source in reversed(rows.sources):
            if source.reading.label != NO_LABEL:
                coding.update(source.reading.meanings)
        return cls(
            classes=tuple(dict.fromkeys([*experiment.ticked_classes, *experiment.classes])),
            features=experiment.features,
            column_order=tuple(order),
            identifiers=rows.identifier_names.difference(experiment.settings.features),
            coding=coding,
            reading=reading,
            is_about_people=experiment.is_about_people,
            takes_new_classes=takes_new_classes,
            needs_labels=needs_labels,
        )

    @property
    def is_for_testing(self) -> bool:
        return not self.takes_new_classes

    @property
    def measured_names(self) -> list[str]:
        return [name for name in self.column_order if name not in self.identifiers]

    @cached_property
    def keys(self) -> list[str]:
        return [known.key for known in self.classes]

    def key_for(self, word: str) -> str:
        """Return the key of the class that a label stands for, or nothing."""
        if self.coding.get(word) in self.keys:
            return self.coding[word]
        label = class_finder(self.classes)(word)
        return "" if label == NO_CLASS else self.keys[label]
