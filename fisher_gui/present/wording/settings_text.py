"""The settings in words."""

from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.classifiers.bayes import COVARIANCE
from fisher_gui.core.classifiers.fisher import SCHEME
from fisher_gui.core.classifiers.fisher_two import THRESHOLD
from fisher_gui.core.options import LOSSES, PRIORS
from fisher_gui.i18n import _
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.settings import Settings
from fisher_gui.present.methods import OPTION_VIEWS, method_name, option_text
from fisher_gui.present.wording import names
from fisher_gui.present.wording.numbers import exact


def prior_text(settings: Settings) -> str:
    """Of two classes, only the first's."""
    priors, is_pair = settings.options[PRIORS], len(settings.classes) == 2
    if priors is None:
        return _("样本比例")
    if not priors:
        return "0.5" if is_pair else _("相等")
    return exact(priors[0]) if is_pair else " ".join(map(exact, priors))


def prior_title(experiment: Experiment, is_tiny: bool = False) -> str:
    if len(experiment.class_names) != 2:
        return _("先验概率")
    return _("先验 P({name})").format(
        name=(names.tiny_names(experiment.class_names) if is_tiny else names.class_names(experiment))[0]
    )


def losses_of(settings: Settings) -> tuple[float, ...]:
    return settings.options[LOSSES] or (1.0,) * len(settings.classes)


def _folds_text(settings: Settings) -> str:
    return _("{folds} 折，随机种子 {seed}").format(folds=settings.folds, seed=settings.seed)


def _limit_text(settings: Settings) -> str:
    return _("每类只用前 {count} 个样本训练").format(count=settings.class_limit)


def unusual_settings(settings: Settings) -> list[str]:
    """Those beyond features, threshold, prior and covariance that are in use or not at their defaults."""
    found, options = [], settings.options
    for key in settings.methods:
        for option in METHODS[key].options:
            is_said = METHODS[key].optional or options[option] != option.default
            if is_said and option not in (THRESHOLD, COVARIANCE):
                found.append(option_text(option.key, options[option]))
    if options[LOSSES]:
        found.append(f"λ = {':'.join(map(exact, options[LOSSES]))}")
    if settings.class_limit:
        found.append(_limit_text(settings))
    if settings.folds:
        found.append(_folds_text(settings))
    return list(filter(None, found))


def settings_in_full(experiment: Experiment) -> list[tuple[str, str]]:
    settings = experiment.settings
    rows = [
        (_("类别"), names.listed(names.class_names(experiment))),
        (_("特征"), names.listed(map(names.feature_title, experiment.features))),
        (prior_title(experiment), prior_text(settings)),
        (_("损失"), ", ".join(f"λ{at} = {exact(loss)}" for at, loss in enumerate(losses_of(settings), 1))),
    ]
    for key in settings.methods:
        in_use = [option for option in METHODS[key].options if option != SCHEME or len(settings.classes) > 2]
        texts = [option_text(option.key, settings.options[option]) for option in in_use]
        if key == "fisher":
            rows += [
                (_(OPTION_VIEWS[option.key].title), text) for option, text in zip(in_use, texts, strict=True)
            ]
            continue
        rows.append((method_name(key), _("；").join(filter(None, texts)) or _("使用")))
    if settings.class_limit:
        rows.append((_("训练样本"), _limit_text(settings)))
    if settings.leave_one_out:
        rows.append((_("留一法"), _("使用")))
    if settings.folds:
        rows.append((_("交叉验证"), _folds_text(settings)))
    return rows


def differences(experiment: Experiment, other: Experiment) -> list[str]:
    """Those of the experiment's settings that are not the other's."""
    theirs = settings_in_full(other)
    return [names.with_place(*row) for row in settings_in_full(experiment) if row not in theirs]
