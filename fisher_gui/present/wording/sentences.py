"""Results in words."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from fisher_gui.core.options import LOSSES
from fisher_gui.i18n import _
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.outcomes import Evaluation, Verdict
from fisher_gui.model.results.projection import Projection
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.model.usable import UsableRows
from fisher_gui.present.methods import VIEWS, method_name
from fisher_gui.present.wording import names
from fisher_gui.present.wording.messages import sentence
from fisher_gui.present.wording.names import with_place
from fisher_gui.present.wording.numbers import exact, significant


def posterior_title(experiment: Experiment, label: int = 0) -> str:
    return f"P({names.class_names(experiment)[label]}|x)"


def short_verdict(experiment: Experiment, method: str, verdict: Verdict) -> str:
    classes, title = names.class_names(experiment), method_name(method)
    text = classes[verdict.class_index]
    if verdict.posteriors is None:
        return with_place(title, text)
    shown = 0 if len(classes) == 2 else verdict.class_index
    text += f"   {posterior_title(experiment, shown)} = {verdict.posteriors[shown]:.4f}"
    if not (losses := experiment.settings.options[LOSSES]):
        return with_place(title, text)
    # Deciding for a class costs each other class's loss, as often as the sample is really of that one.
    costs = np.multiply(losses, verdict.posteriors)
    risks = [f"R({name}|x) = {np.delete(costs, label).sum():.4f}" for label, name in enumerate(classes)]
    least = np.argsort(-costs, kind="stable")[:2].tolist()
    both = _("，").join(risks[label] for label in sorted(least))
    return f"{with_place(names.qualified(title, _('最小风险')), text)}\n{both}"


def comparison_verdict(experiment: Experiment, evaluation: Evaluation) -> str:
    p_value = evaluation.p_value
    if p_value is None:
        return ""
    fisher, bayes = (evaluation.outcomes[key].confusion.errors for key in ("fisher", "bayes"))
    if not (fisher or bayes):
        return ""
    if p_value >= 0.05:
        text = _("Fisher 错 {fisher} 个，Bayes 错 {bayes} 个，差异不显著（McNemar 精确检验 {p}）。")
    else:
        text = _("Fisher 错 {fisher} 个，Bayes 错 {bayes} 个，{winner} 显著更好（McNemar 精确检验 {p}）。")
    text = text.format(
        fisher=fisher,
        bayes=bayes,
        winner="Fisher" if fisher < bayes else "Bayes",
        p="p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}",
    )
    return with_place(names.set_title(experiment, evaluation.set_index, evaluation.kind), text)


def remarks(analysis: Analysis) -> list[str]:
    """Return what belongs beside a classifier's errors, such as that it did not converge, and what to do."""
    said = {
        key: VIEWS[key].remark(classifier, analysis) + VIEWS[key].advice(classifier, analysis)
        for key, classifier in analysis.classifiers.items()
    }
    return [with_place(method_name(key), text) for key, text in said.items() if text]


def about_point(analysis: Analysis, set_index: int, found: Sequence[int]) -> str:
    """Return the tooltip for a point. `found` are the samples that share the point."""
    experiment, samples, first = analysis.experiment, analysis.sets[set_index].samples, found[0]
    values = zip(experiment.features[:12], samples.values[:, first].tolist(), strict=False)
    lines = [f"{names.feature_name(column.name)} {exact(value)} {column.unit}" for column, value in values]
    counts = np.bincount(samples.labels[list(found)], minlength=samples.class_count).tolist()
    lines.append(
        with_place(_("实际"), names.class_counts(experiment.class_names, counts, experiment.is_about_people))
    )
    for method, outcome in analysis.outcomes_on(set_index).items():
        lines.append(with_place(method_name(method), names.class_names(experiment)[outcome.decided[first]]))
    return "\n".join(lines)


def reading_notes(*sets: SampleSet, codes: Collection[str] | None = None) -> list[str]:
    """Return where the rows came from, and what was assumed in reading them. Each thing is said once.

    With `codes`, only those notes are told.
    """
    files: dict[str, list[str]] = defaultdict(list)
    for sample_set in sets:
        if sample_set.example:
            files[_(names.EXAMPLE_NOTES[sample_set.example])] = []
        for source in sample_set.sources:
            for note in (note for note in source.notes if codes is None or note.code in codes):
                is_of_a_part = note.code == "note_named" and source.sheet
                place = names.qualified(source.file, source.sheet) if is_of_a_part else source.file
                files[sentence(note)] += [] if source.is_simulated else [place]
    return [
        with_place(names.listed_briefly(list(dict.fromkeys(places))), text) for text, places in files.items()
    ]


def projection_summary(experiment: Experiment, projection: Projection, shift: float) -> str:
    counts = projection.confusion(shift)
    text = _("阈值 {threshold}   {0}错 {first}、{1}错 {second}，共 {errors}").format(
        *(
            names.spaced(names.beside_a_count(name)).lstrip()
            for name in names.tiny_names(experiment.class_names)
        ),
        threshold=significant(projection.rule(shift).threshold),
        first=counts.wrong(0),
        second=counts.wrong(1),
        errors=counts.errors,
    )
    if projection.criterion is None or not projection.best_criterion:
        return text
    # With a singular Sw, other directions may do better than the pseudo-inverse's, even without bound.
    if not projection.criterion <= projection.best_criterion * (1 + 1e-9):
        return f"J = {projection.criterion:.6g}   {text}"
    criterion = _("J = {criterion}（最大值的 {share:.1%}）").format(
        criterion=significant(projection.criterion), share=projection.criterion / projection.best_criterion
    )
    return f"{criterion}   {text}"


def batch_summary(usable: UsableRows) -> str:
    return _("共 {total} 行，已判别 {count} 行。").format(total=len(usable.reasons), count=len(usable.rows))
