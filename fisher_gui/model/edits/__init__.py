"""Every change to an experiment or a project, as a pure function that returns the new one."""

from fisher_gui.model.edits.experiments import (
    add_experiment,
    attach_programs,
    move_experiment,
    remove_experiment,
    rename_experiment,
)
from fisher_gui.model.edits.rows import (
    delete_rows,
    mark_rows,
    move_rows,
    set_labels,
    set_values,
    split_training,
)
from fisher_gui.model.edits.sets import (
    add_class,
    add_column,
    add_rows,
    add_test_set,
    join_rows,
    regenerate,
    remove_set,
    rename_classes,
    rename_set,
    replace_training,
    set_training,
)
from fisher_gui.model.edits.settings import (
    change_settings,
    pin,
    restore_settings,
    set_working,
    tick_features,
    use_settings,
)

__all__ = [
    "add_class",
    "add_column",
    "add_experiment",
    "add_rows",
    "add_test_set",
    "attach_programs",
    "change_settings",
    "delete_rows",
    "join_rows",
    "mark_rows",
    "move_experiment",
    "move_rows",
    "pin",
    "regenerate",
    "remove_experiment",
    "remove_set",
    "rename_classes",
    "rename_experiment",
    "rename_set",
    "replace_training",
    "restore_settings",
    "set_labels",
    "set_training",
    "set_values",
    "set_working",
    "split_training",
    "tick_features",
    "use_settings",
]
