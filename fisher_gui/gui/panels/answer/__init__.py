"""Checking a student's own numbers: Fisher's steps, or the a of another linear rule."""

from fisher_gui.gui.panels.answer.panel import AnswerPanel

__all__ = ["AnswerPanel"]
