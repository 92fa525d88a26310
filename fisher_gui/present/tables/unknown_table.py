"""The samples to classify, with each classifier's verdict and the numbers behind it."""

from itertools import islice

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.linear import PairVote
from fisher_gui.core.progress import steps
from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.unknown import MAX_LISTED_UNKNOWN, Unknown
from fisher_gui.present.methods import VIEWS, method_name
from fisher_gui.present.tables.sample_tables import verdict_figure
from fisher_gui.present.tables.table import Cell, Heading, Table, decimals, measure
from fisher_gui.present.wording import names
from fisher_gui.present.wording.messages import place_of

MAX_LISTED_FEATURES = 4
Columns = list[tuple[Heading, list[Cell]]]


def unknown_table(analysis: Analysis, most: int = MAX_LISTED_UNKNOWN) -> Table:
    """Return the first so many. With many features, a row from a file is told by its place alone."""
    experiment = analysis.experiment
    listed, values = list(islice(analysis.unknown, most)), analysis.unknown.values[:, :most]
    columns: Columns = [(Heading(_("序号")), list(range(1, len(listed) + 1)))]
    if any(sample.name for sample in listed):
        columns.append((Heading(_("名称")), [sample.name for sample in listed]))
    leading = len(columns)
    if any(sample.set_index is not None for sample in listed):
        columns.append((Heading(_("来源"), drop_order=2), [_origin(analysis, sample) for sample in listed]))
    if len(values) <= MAX_LISTED_FEATURES or any(sample.set_index is None for sample in listed):
        for feature, cells in zip(experiment.features, values.tolist(), strict=True):
            columns.append((Heading(names.feature_title(feature), drop_order=3), cells))
    for method in steps(list(analysis.classifiers) if listed else []):
        columns += _verdict_columns(analysis, method, values)
    detail = _("共 {total} 行，列出前 {count} 行").format(total=len(analysis.unknown), count=len(listed))
    title = names.qualified(_("待判样本的判别结果"), detail if len(analysis.unknown) > len(listed) else "")
    headings, cells_by_column = zip(*columns, strict=True)
    return Table(title, list(headings), list(zip(*cells_by_column, strict=True)), leading=leading)


def _origin(analysis: Analysis, sample: Unknown) -> str:
    if sample.set_index is None:
        return _("手工录入")
    place = analysis.experiment.sets[sample.set_index].place_of(sample.row)
    return place_of({"set_name": names.set_title(analysis.experiment, sample.set_index), **place})


def _verdict_columns(analysis: Analysis, method: str, values: Floats) -> Columns:
    classifier, group = analysis.classifiers[method], method_name(method)
    discriminants, classes = classifier.discriminants(values), names.class_names(analysis.experiment)
    decided = classifier.choose(discriminants)
    scores = VIEWS[method].scores(classifier, analysis, values)
    if isinstance(classifier, PairVote):
        scores = {_("票数"): discriminants.max(axis=0)}
    if not scores:
        usual = verdict_figure(analysis, method, discriminants, decided)
        scores = dict([usual or (_("最大的 gᵢ(x)"), discriminants.max(axis=0))])
    are_posteriors = classifier.posteriors(discriminants) is not None
    columns: Columns = [(Heading(_("判为"), group), [classes[label] for label in decided.tolist()])]
    for title, numbers in scores.items():
        cells = [decimals(number) if are_posteriors else measure(number, 4) for number in numbers.tolist()]
        if isinstance(classifier, PairVote):
            cells = list(map(int, numbers))
        columns.append((Heading(title, group, drop_order=int(method != analysis.focus)), cells))
    return columns


def unknown_labels(analysis: Analysis, count: int) -> list[str]:
    """Return what a figure writes beside the first so many."""
    samples = enumerate(islice(analysis.unknown, count), 1)
    numbered = _("待判 {number}")
    return [
        names.shortened(sample.name, 12)
        if sample.name and not sample.name.isdecimal()
        else numbered.format(number=number)
        for number, sample in samples
    ]
