"""A project to its saved form."""

from msgspec import json
from msgspec.structs import asdict

from fisher_gui.model.experiment import Experiment
from fisher_gui.model.project import Project
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.model.settings import Settings
from fisher_gui.model.source import Source
from fisher_gui.storage import saved_form as saved


def saved_project(project: Project) -> saved.SavedProject:
    """Return the project's saved form. A set that several experiments have is stored once."""
    sets: list[SampleSet] = []

    def index_of(sample_set: SampleSet) -> int:
        for index, known in enumerate(sets):
            if known is sample_set or (
                known.has_same_samples(sample_set) and _is_saved_alike(known, sample_set)
            ):
                return index
        sets.append(sample_set)
        return len(sets) - 1

    experiments = [
        _experiment(experiment, list(map(index_of, experiment.sets))) for experiment in project.experiments
    ]
    return saved.SavedProject(
        format=saved.FORMAT,
        version=saved.VERSION,
        experiments=experiments,
        open=project.open,
        author=saved.SavedAuthor(*project.author),
        report_parts=project.report_parts,
        sets=list(map(_set, sets)),
        programs=list(project.programs),
    )


def _is_saved_alike(one: SampleSet, other: SampleSet) -> bool:
    return json.encode(_set(one)) == json.encode(_set(other))


def _experiment(experiment: Experiment, sets: list[int]) -> saved.SavedExperiment:
    workings, answers = experiment.workings.items(), experiment.other_answers.items()
    return saved.SavedExperiment(
        name=experiment.name,
        sets=sets,
        classes=[saved.SavedClass(*known) for known in experiment.classes],
        settings=_settings(experiment.settings),
        pinned=[
            saved.SavedPinned(**asdict(_settings(row.settings)), name=row.name) for row in experiment.pinned
        ],
        recorded=list(map(dict, experiment.recorded)),
        axes=experiment.axes,
        exploration=saved.SavedExploration(*experiment.exploration),
        workings=[saved.SavedWorking(*question, dict(texts)) for question, texts in workings],
        plan=saved.SavedPlan(*experiment.plan),
        other_answers=[saved.SavedAnswer(*question, rule) for question, rule in answers],
        focus=experiment.focus,
        reported_trials=experiment.reported_trials,
        viewpoint=experiment.viewpoint,
        selection=saved.SavedSelection(*experiment.last_selection) if experiment.last_selection else None,
    )


def _settings(settings: Settings) -> saved.SavedSettings:
    return saved.SavedSettings(
        features=settings.features,
        classes=settings.classes,
        options=dict(sorted(settings.options.values.items())),
        methods=settings.methods,
        leave_one_out=settings.leave_one_out,
        folds=settings.folds,
        seed=settings.seed,
        class_limit=settings.class_limit,
    )


def _set(sample_set: SampleSet) -> saved.SavedSet:
    # JSON has no NaN, so a missing value is written as null.
    columns = zip(sample_set.columns, sample_set.values, strict=True)
    return saved.SavedSet(
        name=sample_set.name,
        example=sample_set.example,
        columns=[saved.SavedColumn(column.name, column.unit, values.tolist()) for column, values in columns],
        labels=sample_set.labels.tolist(),
        marks=sample_set.marks.tolist(),
        origins=sample_set.origins.tolist(),
        file_rows=sample_set.file_rows.tolist(),
        sources=list(map(_source, sample_set.sources)),
        unread={
            name: {row: texts[row] for row in texts.nonzero()[0].tolist()}
            for name, texts in sample_set.unread.items()
        },
        split=sample_set.split,
        mended={name: rows.nonzero()[0].tolist() for name, rows in sample_set.corrected.items()},
    )


def _source(source: Source) -> saved.SavedSource:
    reading = source.reading
    return saved.SavedSource(
        file=source.file,
        sheet=source.sheet,
        checksum=source.checksum,
        encoding=reading.encoding,
        options=saved.SavedImportOptions(
            names=dict(reading.names),
            units=dict(reading.units),
            label=reading.label,
            label_values=tuple(reading.meanings),
            class_keys=tuple(reading.meanings.values()),
            file_class=reading.file_class,
            decimal=reading.decimal,
        ),
        layout=saved.SavedLayout(
            separator=reading.separator,
            turned=reading.turned,
            parts=reading.parts,
            headers=dict(reading.headers),
            titles=reading.titles,
            one_hot=reading.one_hot,
            classes=reading.classes,
            unknown=reading.unknown,
            people=reading.people,
        ),
        notes=[saved.SavedNote(note.code, dict(note.arguments)) for note in source.notes],
        identifiers=reading.unticked,
        label_file=source.label_file,
        pasted=source.pasted,
        row_count=source.row_count,
        lines=source.lines,
        row_names=dict(source.row_names),
    )
