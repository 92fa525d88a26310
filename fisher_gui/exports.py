"""Everything that the window and the CLI write, other than projects. Heavy libraries load on first use."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import steps
from fisher_gui.importing.formats.sheet import NUMBER
from fisher_gui.importing.proposing.proposal import Proposal
from fisher_gui.model.experiment import TRIAL_KINDS
from fisher_gui.model.project import Project
from fisher_gui.model.results.analysis import Analysis, analyse
from fisher_gui.model.results.comparison import compare
from fisher_gui.model.results.trials import run_trials
from fisher_gui.model.usable import UsableRows
from fisher_gui.present.kinds import FigureKind, TableKind
from fisher_gui.present.methods.iterations import updates_table
from fisher_gui.present.tables import result_tables, sample_tables
from fisher_gui.present.tables.comparison_table import comparison_table
from fisher_gui.present.tables.table import Cell, Number, Table
from fisher_gui.present.tables.trial_table import trial_table
from fisher_gui.present.tables.unknown_table import unknown_table
from fisher_gui.present.wording import names
from fisher_gui.present.writers import scripts, spreadsheets
from fisher_gui.storage.access import SavedFile, write_together, write_whole
from fisher_gui.text import unused_name

TABLES = (TableKind.RESULTS, TableKind.COMPARISON, TableKind.PARAMETERS, TableKind.SAMPLES, TableKind.UPDATES)
FIGURE_SUFFIXES = (".png", ".svg", ".pdf")
REPORT_SUFFIXES = (".docx",)
SCRIPT_SUFFIXES = (".m", ".py")
TABLE_SUFFIXES = (".xlsx", ".csv")

# Longer numbers, and those with a leading zero, are identifiers that a spreadsheet would spoil.
LONG_NUMBER = 10**11
_MEASUREMENT = re.compile(r"-?(0|[1-9][0-9]{0,10})(\.[0-9]+)?")


def checked_suffix(path: Path, allowed: Sequence[str]) -> str:
    if path.suffix.lower() not in allowed:
        raise ProblemError("bad_suffix", values=allowed, file=path.name)
    return path.suffix.lower()


def is_source_of(project: Project, path: Path) -> bool:
    """Return whether the project's data was read from that file.

    A project that was reopened knows no paths, but it knows its files' names and checksums.
    """
    sets = [sample_set for experiment in project.experiments for sample_set in experiment.sets]
    sources = [source for sample_set in sets for source in sample_set.sources]
    if is_among(path, (known for source in sources for known in (source.path, source.label_path) if known)):
        return True
    checksums = [source.checksum for source in sources if source.file == path.name]
    return bool(checksums) and path.is_file() and SavedFile.at(path).checksum in checksums


def is_among(path: Path, inputs: Iterable[Path]) -> bool:
    return path.exists() and any(input_path.exists() and path.samefile(input_path) for input_path in inputs)


def require_trained(analysis: Analysis, method: str = "") -> None:
    is_trained = method in analysis.classifiers if method else bool(analysis.classifiers)
    if not is_trained:
        raise ProblemError("nothing_trained")


def require_view(analysis: Analysis, view: str) -> None:
    if view in TRIAL_KINDS:
        make_table(analysis, view, 0)
        return
    require_trained(analysis)
    if view in (FigureKind.PROJECTION, FigureKind.ROC) and len(analysis.experiment.class_names) != 2:
        raise ProblemError("needs_two_classes")
    if view == FigureKind.PROJECTION and not analysis.projected_method:
        raise ProblemError("no_linear_rule")


def _require_rows(table: Table) -> Table:
    if not len(table.rows):
        raise ProblemError("empty_table")
    return table


def export_figure(analysis: Analysis, path: Path, view: str, set_index: int, **shown: Any) -> None:
    from fisher_gui.present.figures.export import render

    kind = checked_suffix(path, FIGURE_SUFFIXES)[1:]
    require_view(analysis, view)
    write_whole(path, render(analysis, view, set_index, kind, **shown))


def export_report(project: Project, path: Path, known: Analysis | None = None) -> None:
    """`known` is an analysis that needn't be made again."""
    from fisher_gui.present.writers.report.document import write_report

    checked_suffix(path, REPORT_SUFFIXES)
    analyses = [
        replace(known, experiment=experiment) if known and known.is_of(experiment) else analyse(experiment)
        for experiment in steps(project.experiments)
    ]
    data_path, files = data_path_for(path), {}
    if scripted := scripts.scripted_analysis(project, analyses):
        files[data_path] = scripts.write_script_data(scripted)
    write_together({**files, path: write_report(project, analyses, data_path.name)})


def report_has_data(project: Project) -> bool:
    """Return whether the report is to have a generated program, and so a data file beside it."""
    has_fisher = any("fisher" in experiment.settings.classifiers for experiment in project.experiments)
    return has_fisher and bool(scripts.appendices(project))


def data_path_for(path: Path) -> Path:
    """Return the data file that a script, or a report's program, reads."""
    return path.with_name(f"{path.stem}_{path.suffix[1:].lower()}_data.txt")


def would_replace_other_data(path: Path) -> bool:
    """Return whether a file has the data's name, and the script or report that is there doesn't read it."""
    data_path = data_path_for(path)
    if not data_path.exists():
        return False
    try:
        if path.suffix.lower() in REPORT_SUFFIXES:
            return data_path.name not in _report_text(path)
        return os.fsencode(data_path.name) not in path.read_bytes()
    except OSError:
        return True


def _report_text(path: Path) -> str:
    """Return a Word file's words, or nothing if it can't be read."""
    import docx

    try:
        return "\n".join(paragraph.text for paragraph in docx.Document(str(path)).paragraphs)
    except Exception:  # a damaged file fails in many ways
        return ""


def export_script(analysis: Analysis, path: Path, set_index: int) -> None:
    suffix, data_path = checked_suffix(path, SCRIPT_SUFFIXES), data_path_for(path)
    scripts.check_script_name(path.stem, suffix)
    if "fisher" not in analysis.experiment.settings.methods:
        raise ProblemError("script_needs_fisher")
    require_trained(analysis, "fisher")
    script = scripts.write_script(analysis, suffix, data_path.name, set_index)
    write_together({data_path: scripts.write_script_data(analysis), path: script})


def make_table(analysis: Analysis, kind: str, set_index: int) -> Table:
    if kind == TableKind.SAMPLES:
        return sample_tables.samples_table(analysis, set_index)
    if kind in TRIAL_KINDS:
        return _require_rows(trial_table(run_trials(analysis.experiment, kind)))
    if kind == TableKind.UNKNOWN:
        return _require_rows(unknown_table(analysis, len(analysis.unknown)))
    if kind == TableKind.UPDATES:
        return _require_rows(updates_table(analysis))
    if kind == TableKind.COMPARISON:
        return comparison_table(analysis.experiment, compare(analysis.experiment))
    if kind == TableKind.RESULTS:
        return result_tables.results_table(analysis)
    return result_tables.parameters_table(analysis)


def export_table(table: Table, path: Path) -> None:
    write = spreadsheets.as_csv if checked_suffix(path, TABLE_SUFFIXES) == ".csv" else spreadsheets.as_xlsx
    try:
        data = write(table)
    except OSError as error:
        # A workbook is put together in the temporary folder.
        raise ProblemError("temporary_failed", file=path.name, reason=error.strerror) from None
    write_whole(path, data)


def export_classified(analysis: Analysis, proposal: Proposal, path: Path) -> UsableRows:
    """Return which rows were usable, after writing every row of the file in order with its verdicts.

    The file was read verbatim.
    """
    require_trained(analysis)
    proposal.require_expected_features()
    experiment, table, sheet = analysis.experiment, proposal.table, proposal.table.sheet
    usable = UsableRows(proposal.rows.rows, experiment.features, None, of_people=experiment.is_about_people)
    texts = np.fromiter(map(_as_cell, sheet.texts), object, len(sheet.texts))
    feature_names = set(proposal.reading.names.values())
    headings, cells = [], []
    for column in table.columns:
        if column.heading or column.is_filled().any():
            codes, numbers = (
                sheet.codes[column.index, table.start :],
                sheet.numbers[column.index, table.start :],
            )
            column_cells = texts[codes]
            finite = (codes == NUMBER) & np.isfinite(numbers)
            column_cells[finite] = numbers[finite]
            is_long = finite & (np.abs(numbers) >= LONG_NUMBER) & (numbers == np.round(numbers))
            column_cells[is_long] = [f"{number:.0f}" for number in numbers[is_long].tolist()]
            # A column that is no feature may stand where the training file had one.
            name = proposal.reading.names[column.index] or unused_name(column.title, feature_names)
            headings.append(column.heading or names.feature_name(name))
            cells.append(column_cells)
    export_table(sample_tables.classified_table(analysis, usable, headings, cells), path)
    return usable


def _as_cell(text: str) -> Cell:
    return Number(float(text), text.strip()) if _MEASUREMENT.fullmatch(text.strip()) else text
