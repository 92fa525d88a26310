"""A file's first rows under a proposed reading, with a control for every part of that reading."""

from fisher_gui.gui.dialogs.preview.dialog import PreviewDialog

__all__ = ["PreviewDialog"]
