"""Files of 2.0.0 lack a reading's layout, and may have settings that break the model's rules."""

from fisher_gui.model.validity import is_savable
from fisher_gui.storage.saved_form import SavedClass, SavedExperiment, SavedProject, SavedSettings
from fisher_gui.text import unused_name


def repair(document: SavedProject) -> None:
    """No row is touched, and what was typed into the answer check stays as text."""
    _fill_in_layouts(document)
    for experiment in document.experiments:
        _repair_experiment(experiment)


def _repair_experiment(experiment: SavedExperiment) -> None:
    for settings in (experiment.settings, *experiment.pinned):
        _repair_settings(settings)
    experiment.other_answers = [answer for answer in experiment.other_answers if is_savable(answer.rule)]
    for key in experiment.settings.classes:
        if all(known.key != key for known in experiment.classes):
            name = unused_name(key, [known.name for known in experiment.classes])
            experiment.classes.append(SavedClass(key, name))


def _fill_in_layouts(document: SavedProject) -> None:
    """From what 2.0.0 did save: a note of a turned matrix, a class by its key, and a source for each part."""
    parts_of: dict[tuple[str, int, str], tuple[tuple[str, str, str, None], ...]] = {}
    for sample_set in document.sets:
        sources = [source for source in sample_set.sources if not source.layout.parts]
        for source in sources:
            if name := source.options.file_class:
                source.options.label_values = source.options.class_keys = (name,)
            whole = source.file, source.checksum
            parts = tuple(
                (other.sheet, "", "", None) for other in sources if (other.file, other.checksum) == whole
            )
            source.layout.parts = parts_of.setdefault((*whole, source.sheet), parts if len(parts) > 1 else ())
            source.layout.turned = any(note.code == "note_transposed" for note in source.notes)


def _repair_settings(settings: SavedSettings) -> None:
    settings.features = tuple(dict.fromkeys(settings.features))
    settings.classes = tuple(dict.fromkeys(settings.classes))
    settings.options = {key: value for key, value in settings.options.items() if is_savable(value)}
