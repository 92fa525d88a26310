"""How a file was read, and what reading it again would cost, in words."""

from collections.abc import Sequence

from fisher_gui.columns import positional_name
from fisher_gui.i18n import _
from fisher_gui.model.edits.rereading import Work
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.reading import NO_LABEL
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.model.source import Source
from fisher_gui.model.usable import Reason, UsableRows
from fisher_gui.present.wording import names

WIDEST_NAME = 16


def _short(name: str) -> str:
    return names.shortened(names.feature_name(name), WIDEST_NAME)


def _where_the_classes_are(source: Source) -> str:
    reading = source.reading
    if source.label_file:
        return _short(source.label_file)
    if reading.label != NO_LABEL:
        titles = ["".join(reading.titles[at : at + 1]) or positional_name(at) for at in reading.label_columns]
        return names.listed_briefly(list(map(_short, titles)), 2)
    if any(part.column is not None for part in reading.parts):
        return _("按列")
    if any(part.class_name for part in reading.parts):
        return _("按工作表或变量")
    if reading.file_class in reading.unknown:
        return _("待判")
    return _("按文件") if reading.file_class else _("未指定")


def reading_summary(experiment: Experiment, sample_set: SampleSet) -> str:
    """Return the label column, the sheet, the number of features and what is left out. Empty with no file."""
    sources = [source for source in sample_set.sources if not source.is_simulated]
    if not sources:
        return ""
    places = list(dict.fromkeys(map(_where_the_classes_are, sources)))
    clauses = [names.with_place(_("类别"), names.listed_briefly(places, 2))]
    parts = [part.sheet for source in sources for part in source.reading.parts] or [sources[0].sheet]
    if sheets := [_short(sheet) for sheet in dict.fromkeys(parts) if sheet.isprintable() and sheet]:
        clauses.append(names.with_place(_("读自"), names.listed_briefly(sheets, 3)))
    features = set(experiment.settings.features) & set(sample_set.column_names)
    clauses.append(_("{count} 个特征").format(count=len(features)))
    left_out = []
    for reading in (source.reading for source in sources):
        for index, name in sorted(reading.names.items()):
            title = name or "".join(reading.titles[index : index + 1])
            if title and index not in reading.label_columns and name not in features:
                left_out.append(_short(title))
    if left_out:
        clauses.append(names.with_place(_("未用"), names.listed_briefly(list(dict.fromkeys(left_out)), 3)))
    return _("；").join(clauses)


def rows_summary(usable: UsableRows, class_names: Sequence[str], of_people: bool) -> str:
    """Return what a reading gives: the rows, the features, and each class with its count."""
    text = _("共 {total} 行，可用 {count} 行，{features} 个特征。")
    text = text.format(total=len(usable.reasons), count=len(usable.rows), features=len(usable.features))
    titles = map(names.beside_a_count, names.short_names(class_names, 20))
    pairs = zip(titles, usable.samples.counts, strict=False)
    template = _("{name}：{count} 人") if of_people else _("{name}：{count} 个")
    counts = [template.format(name=name, count=count) for name, count in pairs]
    for reason, title in ((Reason.TO_CLASSIFY, _("待判")), (Reason.BAD_LABEL, _("没有类别"))):
        if count := int((usable.reasons == reason).sum()):
            counts.append(template.format(name=title, count=count))
    return text + (_("；").join(counts[:21]) + ("…" if counts[21:] else ""))


def lost_work(work: Work) -> str:
    """Return a sentence that names what replacing a file's rows would undo."""
    wordings = (
        _("改正过的 {count} 个值"),
        _("对 {count} 行的搁置或放回"),
        _("对 {count} 行的删除"),
        _("划到其他数据集的 {count} 行"),
    )
    lost = [text.format(count=count) for text, count in zip(wordings, work, strict=True) if count]
    if not lost:
        return _("你没有改动过这些行，替换不会丢失任何修改。")
    return _("替换后会丢失：{lost}。").format(lost=names.listed(lost))
