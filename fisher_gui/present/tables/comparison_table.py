"""The pinned settings side by side, with their error rates."""

from collections.abc import Sequence

from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.classifiers.densities import COVARIANCE
from fisher_gui.core.classifiers.fisher_two import THRESHOLD
from fisher_gui.i18n import _
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.comparison import ComparisonRow
from fisher_gui.model.results.outcomes import K_FOLD, LEAVE_ONE_OUT, REST
from fisher_gui.model.settings import Settings
from fisher_gui.present.methods import method_name, option_text
from fisher_gui.present.tables.table import Cell, Heading, Number, Table, rate
from fisher_gui.present.wording import names
from fisher_gui.present.wording.messages import describe_all
from fisher_gui.present.wording.settings_text import prior_text, shown_priors, unusual_settings


def features_text(experiment: Experiment, features: Sequence[str]) -> str:
    known = experiment.training.column_names
    if len(features) > 3 and set(features) == set(known):
        return _("全部 {count} 个").format(count=len(features))
    if len(features) > 3 and list(features) == known[: len(features)]:
        return _("前 {count} 个").format(count=len(features))
    return names.listed_briefly(list(map(names.feature_name, features)), 4)


def _classes_text(experiment: Experiment, settings: Settings) -> str:
    if len(settings.classes) == len(experiment.classes) > 2:
        return _("全部 {count} 个").format(count=len(settings.classes))
    return names.listed_briefly(names.short_names(experiment.under(settings).class_names, 12), 4)


def _prior_cell(settings: Settings) -> Cell:
    """Return a number if there is a single prior to show and it is not negative, and else a text."""
    priors, text = shown_priors(settings), prior_text(settings)
    if priors and len(priors) == 1 and priors[0] >= 0:
        return Number(float(priors[0]), text)
    return text


def _settings_cells(experiment: Experiment, settings: Settings) -> dict[Heading, Cell]:
    options = settings.options
    return {
        Heading(_("类别"), key="classes"): _classes_text(experiment, settings),
        Heading(_("特征"), key="features"): features_text(experiment, settings.features),
        Heading(_("阈值"), key="threshold"): option_text(THRESHOLD.key, options[THRESHOLD]),
        Heading(_("先验"), key="prior"): _prior_cell(settings),
        Heading(_("协方差"), key="covariance"): option_text(COVARIANCE.key, options[COVARIANCE]),
    }


def comparison_table(experiment: Experiment, compared: Sequence[ComparisonRow]) -> Table:
    def order(key: tuple[int, str, str]) -> tuple[int, ...]:
        set_index, kind, method = key
        validation_order = {LEAVE_ONE_OUT: 1, K_FOLD: 2}.get(kind, 0)
        return kind == REST, set_index, validation_order, list(METHODS).index(method)

    keys = sorted({key for row in compared for key in row.confusions}, key=order)
    headings = [Heading(_("名称"), key="name"), *_settings_cells(experiment, experiment.settings)]
    headings += [
        Heading(method_name(method), names.set_title(experiment, at, kind), key="error rate")
        for at, kind, method in keys
    ]
    rows = [
        [
            row.name,
            *_settings_cells(experiment, row.settings).values(),
            *(rate(row.confusions[key].error_rate if key in row.confusions else None) for key in keys),
            _("；").join(
                text.rstrip("。.") for text in unusual_settings(row.settings) + describe_all(row.problems)
            ),
        ]
        for row in compared
    ]
    table = Table(_("不同设置下的错误率"), [*headings, Heading(_("备注"), key="remarks")], rows)
    is_shown = {
        "name": any(row.name for row in compared),
        "classes": len(experiment.classes) > 2 or len({row.settings.classes for row in compared}) > 1,
        "features": True,
        "threshold": any("fisher" in row.settings.methods for row in compared),
        "prior": any(row.settings.uses_priors for row in compared),
        "covariance": any(row.settings.uses_covariance for row in compared),
        "error rate": True,
        "remarks": any(row[-1] for row in rows),
    }
    table = table.select_by_key([key for key in is_shown if is_shown[key]])
    return table._replace(leading=next((at for at, heading in enumerate(table.headings) if heading.group), 1))
