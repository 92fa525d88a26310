"""Bringing the JSON of an older project up to date, one version at a time."""

from collections.abc import Callable, Iterable
from typing import Any

from fisher_gui.model.classes import NO_CLASS, SampleClass, class_finder
from fisher_gui.people.sexes import sex_of
from fisher_gui.text import unused_name

Json = dict[str, Any]


def _distinct(names: Iterable[str]) -> list[str]:
    """Return the names, with any repeats numbered.

    Version 1 could save two classes, or two columns, under one name.
    """
    found: list[str] = []
    for name in names:
        found.append(unused_name(name or "?", found))
    return found


def _from_1(document: Json) -> Json:
    first, second = names = _distinct(document["classes"])
    keys = _keys_from_1(document, first, second)
    return {
        **document,
        "version": 2,
        "classes": [{"key": key, "name": name} for key, name in zip(keys, names, strict=True)],
        "settings": _settings_from_1(document["settings"], keys),
        "pinned": [_settings_from_1(settings, keys) for settings in document["pinned"]],
        "recorded": document["people"],
        "sets": [_set_from_1(sample_set, keys, names) for sample_set in document["sets"]],
    }


def _keys_from_1(document: Json, first: str, second: str) -> list[str]:
    """Return the keys of the two classes.

    Version 1 forgot a class's old name on a rename, but the training file's reading may still tell it.
    """
    for source in document["sets"][0]["sources"]:
        words = [source["choices"]["first"], source["choices"]["second"]]
        for note in source["notes"]:
            if note["code"] == "note_codes":
                words = [note["arguments"]["class_name"], note["arguments"]["other_class"]]
        sexes = [sex_of(word) or "" for word in words]
        if all(sexes) and sexes[0] != sexes[1] and not (sex_of(first) or sex_of(second)):
            return sexes
    return [first, second]


def _settings_from_1(settings: Json, keys: list[str]) -> Json:
    options = {
        key: settings[key] for key in ("threshold", "covariance", "divisor", "losses", "neighbours", "rule")
    }
    if settings["window"] is not None:
        options["window"] = settings["window"]
    if (prior := settings["prior"]) != 0.5:
        options["priors"] = None if prior is None else [prior, 1 - prior]
    return {**settings, "classes": keys, "options": options}


def _set_from_1(sample_set: Json, keys: list[str], names: list[str]) -> Json:
    column_names = _distinct(column["name"] for column in sample_set["columns"])
    unread: dict[str, dict[str, str]] = {}
    if any(source["unread"] for source in sample_set["sources"]):
        rows = zip(sample_set["origins"], sample_set["file_rows"], strict=True)
        row_at = {place: row for row, place in enumerate(rows)}
        for origin, source in enumerate(sample_set["sources"]):
            for file_row, name, text in source["unread"]:
                if (origin, file_row) in row_at:
                    unread.setdefault(name, {})[str(row_at[origin, file_row])] = text
    return {
        **sample_set,
        "columns": [
            {**column, "name": name} for column, name in zip(sample_set["columns"], column_names, strict=True)
        ],
        "labels": [label - 1 for label in sample_set["labels"]],
        "sources": [_source_from_1(source, keys, names) for source in sample_set["sources"]],
        "unread": unread,
    }


def _source_from_1(source: Json, keys: list[str], class_names: list[str]) -> Json:
    choices = source["choices"]
    used = {index: name for index, name in choices["names"].items() if name}
    values = [choices["first"], choices["second"]] if choices["first"] else []
    # The project's classes may have changed places since this file was read.
    find = class_finder(list(map(SampleClass, keys, class_names)))
    swapped = bool(values) and (find(values[0]), find(values[1])) == (1, 0)
    file_class = find(choices["file_class"])
    options = {
        **choices,
        "names": {**choices["names"], **dict(zip(used, _distinct(used.values()), strict=True))},
        "label_values": values[::-1] if swapped else values,
        "class_keys": keys if values else [],
        "file_class": choices["file_class"] if file_class == NO_CLASS else keys[file_class],
    }
    return {**source, "options": options, "pasted": source["file"] in ("剪贴板", "Clipboard")}


_TRIALS_OF_2 = ("repeats", "features", "size")
_USUAL_PARTS_OF_2 = ("method", "parameters", "recorded", "decision", "projection", "comparison", "matlab")


def _settings_from_2(settings: Json) -> Json:
    """Return the settings in version 3's form. In version 2, Fisher and Bayes were always trained."""
    return {**settings, "methods": list(dict.fromkeys(["fisher", "bayes", *settings["extra_methods"]]))}


def _from_2(document: Json) -> Json:
    """Return the document in version 3's form.

    The project becomes the first experiment. Each row that was ticked for the report becomes another.
    """
    parts = document.get("report_parts", _USUAL_PARTS_OF_2)
    first = {
        **{key: value for key, value in document.items() if key != "sets"},
        "name": "",
        "settings": _settings_from_2(document["settings"]),
        "pinned": list(map(_settings_from_2, document["pinned"])),
        "sets": list(range(len(document["sets"]))),
        "reported_trials": [part for part in parts if part in _TRIALS_OF_2],
    }
    experiments = [first]
    for number, row in enumerate((row for row in first["pinned"] if row.get("in_report")), 1):
        name = unused_name(
            row.get("name") or f"实验 {number}", [experiment["name"] for experiment in experiments]
        )
        unmoved = {"axes": [], "exploration": {"turn": 0, "shift": 0}}
        experiments.append(
            {**first, **unmoved, "name": name, "settings": row, "pinned": [], "reported_trials": []}
        )
    return {
        **document,
        "version": 3,
        "experiments": experiments,
        "open": 0,
        "report_parts": [part for part in parts if part not in _TRIALS_OF_2],
    }


# By the version that each one reads.
MIGRATIONS: dict[int, Callable[[Json], Json]] = {1: _from_1, 2: _from_2}
