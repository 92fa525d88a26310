"""Version 2.0.0 could save settings that break the model's rules. These bring such a file within them."""

from fisher_gui.model.validity import is_savable
from fisher_gui.storage.saved_form import SavedClass, SavedProject, SavedSettings
from fisher_gui.text import unused_name


def repair(document: SavedProject) -> None:
    """No row is touched, and what was typed into the answer check stays as text."""
    for settings in (document.settings, *document.pinned):
        _repair_settings(settings)
    document.other_answers = [answer for answer in document.other_answers if is_savable(answer.rule)]
    for key in document.settings.classes:
        if all(known.key != key for known in document.classes):
            name = unused_name(key, [known.name for known in document.classes])
            document.classes.append(SavedClass(key, name))


def _repair_settings(settings: SavedSettings) -> None:
    settings.features = tuple(dict.fromkeys(settings.features))
    settings.classes = tuple(dict.fromkeys(settings.classes))
    settings.options = {key: value for key, value in settings.options.items() if is_savable(value)}
