"""The objects that --json prints. Scripts rely on these names: add to them, never change them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fisher_gui.core.classifiers import METHODS, USUAL_METHODS
from fisher_gui.core.metrics import Confusion
from fisher_gui.core.options import PRIORS
from fisher_gui.core.problems import Problem
from fisher_gui.model.experiment import REPEATS, Experiment
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.comparison import compare
from fisher_gui.model.results.outcomes import TEST, TRAINING, Verdict, verdicts_on
from fisher_gui.model.results.projection import Projection
from fisher_gui.model.results.trials import TrialResult
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.model.settings import Settings
from fisher_gui.model.usable import UsableRows
from fisher_gui.present.methods import VIEWS
from fisher_gui.present.tables.result_tables import result_rows
from fisher_gui.present.wording.messages import describe
from fisher_gui.present.wording.settings_text import losses_of

Json = dict[str, Any]


def reading_notes(*sets: SampleSet) -> list[Problem]:
    sources = dict.fromkeys(source for sample_set in sets for source in sample_set.sources)
    return [note.at(file=source.file) for source in sources for note in source.notes]


def _problems(problems: Sequence[Problem]) -> list[Json]:
    places = {"file": "file", "row": "row", "set_name": "set", "method": "classifier"}
    return [
        {
            "code": problem.code,
            "message": describe(problem),
            **{name: problem.arguments[key] for key, name in places.items() if key in problem.arguments},
        }
        for problem in problems
    ]


def _set_name(experiment: Experiment, index: int, kind: str) -> str:
    return experiment.sets[index].name if kind == TEST else kind


def _settings(experiment: Experiment, settings: Settings) -> Json:
    count, priors = len(settings.classes), settings.options[PRIORS]
    if priors == ():
        priors = tuple(1 / count for _class in settings.classes)
    return {
        **{option.key: settings.options[option] for method in METHODS.values() for option in method.options},
        "prior": priors[0] if priors else None,
        "priors": priors,
        "losses": losses_of(settings),
        "classes": experiment.under(settings).class_names,
        "features": settings.features,
        "methods": settings.methods,
        "extra_methods": [key for key in settings.methods if key not in USUAL_METHODS],
        "leave_one_out": settings.leave_one_out,
        "folds": settings.folds,
        "seed": settings.seed,
        "per_class": settings.class_limit,
    }


def _measures(confusion: Confusion) -> Json:
    labels = range(len(confusion.counts))
    return {
        "confusion": confusion.counts,
        "error_rate": confusion.error_rate,
        "accuracy": confusion.accuracy,
        "interval": confusion.interval,
        "count_deviation": list(map(confusion.count_deviation, labels)),
        "recall": list(map(confusion.recall, labels)),
        "precision": list(map(confusion.precision, labels)),
        "f1": list(map(confusion.f1, labels)),
    }


def evaluation(
    analysis: Analysis,
    trial_results: Sequence[TrialResult],
    shown: int,
    with_statistics: bool,
    problems: Sequence[Problem],
    experiments: Sequence[str],
) -> Json:
    experiment = analysis.experiment
    trained = {key: VIEWS[key].json(classifier, analysis) for key, classifier in analysis.classifiers.items()}
    return {
        "classes": experiment.class_names,
        "experiments": experiments,
        "counts": analysis.training.counts,
        "features": experiment.settings.features,
        "example": experiment.training.example or None,
        "settings": _settings(experiment, experiment.settings),
        **{key: fields for key, fields in trained.items() if fields},
        **_projection(analysis, shown),
        **_answer(analysis),
        **({"statistics": _statistics(analysis)} if with_statistics else {}),
        **_stepwise(experiment),
        "results": [
            {
                "classifier": method,
                "set": _set_name(experiment, evaluated.set_index, evaluated.kind),
                "auc": outcome.roc.area if outcome.roc else None,
                **_measures(outcome.confusion),
            }
            for evaluated, method, outcome in result_rows(analysis)
        ],
        "unlabelled": _unlabelled(analysis),
        "mcnemar": [
            {"set": experiment.sets[evaluated.set_index].name, "p": evaluated.p_value}
            for evaluated in analysis.evaluations
            if evaluated.kind == TEST and evaluated.p_value is not None
        ],
        "comparison": [
            {
                "name": row.name,
                "settings": _settings(experiment, row.settings),
                "results": [
                    {
                        "classifier": method,
                        "set": _set_name(experiment, index, kind),
                        "confusion": confusion.counts,
                    }
                    for (index, kind, method), confusion in row.confusions.items()
                ],
                "problems": _problems(row.problems),
            }
            for row in compare(experiment)
        ],
        **dict(map(_trial, trial_results)),
        "problems": _problems(problems),
        "notes": _problems(reading_notes(*experiment.sets)),
    }


def _stepwise(experiment: Experiment) -> Json:
    if not (experiment.selection and experiment.selection.steps):
        return {}
    return {"stepwise": [step._asdict() for step in experiment.selection.steps]}


def _known(values: Any) -> Any:
    """Return numbers as lists, with null for NaN."""
    return np.where(np.isnan(values), np.array(None), values).tolist()


def _statistics(analysis: Analysis) -> Json:
    """Return the statistical tables. One that can't be computed is null, with its reason in `problems`."""
    from fisher_gui.model.results.statistics import statistics_of

    found = statistics_of(analysis)
    by_direction = ("eigenvalues", "coefficients", "standardised", "structure", "constants", "centroids")
    fields: Json = dict.fromkeys(
        ["features", "box_m", "wilks", "canonical_correlations", *by_direction, "functions"]
    )
    if not isinstance(found.features, Problem):
        fields["features"] = [
            {"feature": name, **dict(zip(("lambda", "f", "p"), _known(test), strict=True))}
            for name, test in zip(analysis.experiment.settings.features, found.features, strict=True)
        ]
    if not isinstance(found.box_m, Problem):
        fields["box_m"] = dict(zip(("m", "chi_square", "df", "p"), found.box_m, strict=True))
    if not isinstance(found.wilks, Problem):
        fields["wilks"] = [
            dict(zip(("lambda", "chi_square", "df", "p"), test, strict=True)) for test in found.wilks
        ]
    if not isinstance(found.canonical, Problem):
        fields["canonical_correlations"] = found.canonical.correlations.tolist()
        fields |= {name: _known(getattr(found.canonical, name)) for name in by_direction}
    if not isinstance(found.functions, Problem):
        fields["functions"] = found.functions.tolist()
    failed = {table: value for table, value in found._asdict().items() if isinstance(value, Problem)}
    reasons = zip(failed, _problems(list(failed.values())), strict=True)
    return fields | {"problems": [{"table": table, **reason} for table, reason in reasons]}


def _answer(analysis: Analysis) -> Json:
    if "typed" not in analysis.classifiers:
        return {}
    from fisher_gui.cli.check import rule_answer

    return {"answer": answer} if (answer := rule_answer(analysis)) else {}


def _trial(result: TrialResult) -> tuple[str, list[Json]]:
    all_series = result.series.items()
    if result.kind == REPEATS:
        return "repeats", [
            {
                "classifier": key,
                "accuracies": series.accuracies[:, 0].tolist(),
                "mean": series.means[0],
                "sd": series.deviations[0],
                "variance": series.variances[0],
            }
            for key, series in all_series
        ]
    return "curve", [
        {"classifier": key, "x": result.x, "accuracy": series.means, "sd": series.deviations}
        for key, series in all_series
    ]


def _projection(analysis: Analysis, shown: int) -> Json:
    turn, shift = analysis.experiment.exploration
    if not (analysis.projected_method and (turn or shift)):
        return {}
    projection = Projection(analysis, shown, turn)
    return {
        "projection": {
            "w": projection.weights.tolist(),
            "threshold": projection.rule(shift).threshold,
            "criterion": projection.criterion,
            "confusion": projection.confusion(shift).counts,
        }
    }


def _verdict(experiment: Experiment, verdict: Verdict) -> Json:
    fields: Json = {"class": experiment.class_names[verdict.class_index], "score": verdict.score}
    if verdict.posteriors:
        fields |= {"posterior": verdict.posteriors[0], "posteriors": verdict.posteriors}
    return fields if verdict.score is not None else {**fields, "discriminants": verdict.discriminants}


def _unlabelled(analysis: Analysis) -> list[Json]:
    experiment, unknown = analysis.experiment, analysis.unknown
    found: list[Json] = []
    for index, row, name in unknown:
        place = {"row": row + 1} if index is None else experiment.sets[index].place_of(row)
        set_name = None if index is None else experiment.sets[index].name or TRAINING
        found.append({"set": set_name, "file": place.get("file"), "row": place["row"], "name": name})
    if not found:
        return []
    for method, classifier in analysis.classifiers.items():
        for fields, verdict in zip(found, verdicts_on(classifier, unknown.values), strict=True):
            fields[method] = _verdict(experiment, verdict)
    return found


def verdicts(analysis: Analysis, sample: Sequence[float]) -> Json:
    return {
        method: _verdict(analysis.experiment, verdict)
        for method, verdict in analysis.classify(sample).items()
    }


def batch(usable: UsableRows, problems: Sequence[Problem]) -> Json:
    return {
        "rows": len(usable.reasons),
        "classified": len(usable.rows),
        "problems": _problems(problems),
        "notes": _problems(reading_notes(usable.sample_set)),
    }


def generated(experiment: Experiment) -> Json:
    return {
        "classes": experiment.class_names,
        "features": experiment.settings.features,
        "rows": len(experiment.training),
        "notes": _problems(reading_notes(experiment.training)),
    }
