"""A project from its saved form. Whether that is valid is for the model alone to say."""

import numpy as np
from msgspec.structs import asdict

from fisher_gui.columns import Column
from fisher_gui.core.problems import Problem
from fisher_gui.core.trials import Plan
from fisher_gui.model.classes import SampleClass
from fisher_gui.model.experiment import Experiment, Exploration, Pinned, Viewpoint
from fisher_gui.model.project import Author, Program, Project
from fisher_gui.model.reading import NO_LABEL, Header, Part, Reading
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.model.selection import Selection, SelectionStep
from fisher_gui.model.settings import Settings
from fisher_gui.model.source import Source
from fisher_gui.storage import saved_form as saved


def project_from(document: saved.SavedProject) -> Project:
    sets, author = list(map(_set, document.sets)), document.author
    return Project(
        experiments=tuple(_experiment(fields, sets) for fields in document.experiments),
        open=document.open,
        author=Author(author.name, author.number, author.group),
        report_parts=document.report_parts,
        programs=tuple(Program(*fields) for fields in document.programs),
    )


def _experiment(fields: saved.SavedExperiment, sets: list[SampleSet]) -> Experiment:
    plan = fields.plan
    return Experiment(
        name=fields.name,
        sets=tuple(sets[index] for index in fields.sets),
        classes=tuple(SampleClass(known.key, known.name) for known in fields.classes),
        settings=_settings(fields.settings),
        pinned=tuple(Pinned(_settings(row), row.name) for row in fields.pinned),
        recorded=tuple(tuple(sample.items()) for sample in fields.recorded),
        other_answers={
            (answer.features, answer.classes): tuple(map(float, answer.rule))
            for answer in fields.other_answers
        },
        workings={(working.features, working.classes): working.steps for working in fields.workings},
        plan=Plan(plan.share, plan.repeats, plan.leave_one_out, plan.best_first),
        axes=fields.axes,
        exploration=Exploration(fields.exploration.turn, fields.exploration.shift),
        focus=fields.focus,
        reported_trials=fields.reported_trials,
        viewpoint=Viewpoint(*fields.viewpoint or ()),
        last_selection=_selection(fields.selection) if fields.selection else None,
    )


def _selection(fields: saved.SavedSelection) -> Selection:
    steps = tuple(SelectionStep(*step) for step in fields.steps)
    return Selection(**asdict(fields))._replace(steps=steps)


def _settings(fields: saved.SavedSettings) -> Settings:
    options = {
        key: tuple(value) if isinstance(value, list) else value for key, value in fields.options.items()
    }
    return Settings(
        features=fields.features,
        classes=fields.classes,
        methods=fields.methods,
        leave_one_out=fields.leave_one_out,
        folds=fields.folds,
        seed=fields.seed,
        class_limit=fields.class_limit,
    ).changed(**options)


def _set(fields: saved.SavedSet) -> SampleSet:
    count = len(fields.labels)
    unread = {name: np.zeros(count, object) for name in fields.unread}
    for name, texts in fields.unread.items():
        unread[name][list(texts)] = list(texts.values())
    corrected = {name: np.zeros(count, bool) for name in fields.mended}
    for name, rows in fields.mended.items():
        corrected[name][rows] = True
    return SampleSet(
        name=fields.name,
        columns=tuple(Column(column.name, column.unit) for column in fields.columns),
        values=np.array([column.values for column in fields.columns], float).reshape(
            len(fields.columns), count
        ),
        labels=np.array(fields.labels, np.int8),
        marks=np.array(fields.marks, np.int8),
        origins=np.array(fields.origins, np.int32),
        file_rows=np.array(fields.file_rows, np.int32),
        sources=tuple(map(_source, fields.sources)),
        example=fields.example,
        unread=unread,
        corrected=corrected,
        split=fields.split,
    )


def _source(fields: saved.SavedSource) -> Source:
    return Source(
        file=fields.file,
        sheet=fields.sheet,
        checksum=fields.checksum,
        reading=_reading(fields),
        notes=tuple(Problem(note.code, note.arguments) for note in fields.notes),
        row_count=fields.row_count,
        lines=fields.lines,
        row_names=fields.row_names,
        label_file=fields.label_file,
        pasted=fields.pasted,
    )


def _reading(fields: saved.SavedSource) -> Reading:
    options, layout = fields.options, fields.layout
    return Reading(
        encoding=fields.encoding,
        separator=layout.separator,
        turned=layout.turned,
        parts=tuple(Part(*part) for part in layout.parts),
        headers={sheet: Header(*rows) for sheet, rows in layout.headers.items()},
        titles=layout.titles,
        label=NO_LABEL if options.label is None else options.label,
        one_hot=layout.one_hot,
        names=options.names,
        unticked=fields.identifiers,
        units=options.units,
        decimal=options.decimal,
        file_class=options.file_class,
        meanings=dict(zip(options.label_values, options.class_keys, strict=False)),
        classes=layout.classes,
        unknown=layout.unknown,
        people=layout.people,
    )
