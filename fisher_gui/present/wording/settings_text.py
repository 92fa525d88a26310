"""The settings in words."""

from fisher_gui.core.classifiers import USUAL_METHODS
from fisher_gui.core.classifiers.densities import COVARIANCE
from fisher_gui.core.classifiers.fisher_two import THRESHOLD
from fisher_gui.core.options import LOSSES, PRIORS
from fisher_gui.i18n import _
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.settings import Settings
from fisher_gui.present.methods import OPTION_VIEWS, method_name, option_text, options_in_use
from fisher_gui.present.wording import names
from fisher_gui.present.wording.numbers import exact


def shown_priors(settings: Settings) -> tuple[float, ...] | None:
    """Return the priors to show: of two classes, only the first's.

    None stands for the samples' proportions, and an empty tuple for equal priors of more classes.
    """
    priors = settings.options[PRIORS]
    if priors is None or len(settings.classes) != 2:
        return priors
    return priors[:1] or (0.5,)


def prior_text(settings: Settings) -> str:
    priors = shown_priors(settings)
    if priors is None:
        return _("样本比例")
    if not priors:
        return _("相等")
    return " ".join(map(exact, priors))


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
    return _("每类前 {count} 个样本训练，其余的测试").format(count=settings.class_limit)


def unusual_settings(settings: Settings) -> list[str]:
    """Return texts for the settings that are in use or not at their defaults.

    The features, the threshold, the prior and the covariance are left out.
    """
    found, options = [], settings.options
    for key in settings.classifiers:
        for option in options_in_use(settings, key):
            is_said = key not in USUAL_METHODS or options[option] != option.default
            if is_said and option not in (THRESHOLD, COVARIANCE):
                found.append(option_text(option.key, options[option]))
    if options[LOSSES] and settings.uses_losses:
        found.append(f"λ = {':'.join(map(exact, options[LOSSES]))}")
    if settings.class_limit:
        found.append(_limit_text(settings))
    if settings.folds:
        found.append(_folds_text(settings))
    return list(dict.fromkeys(filter(None, found)))


def settings_in_full(experiment: Experiment) -> list[tuple[str, str]]:
    settings = experiment.settings
    rows = [
        (_("类别"), names.numbered_classes(experiment)),
        (_("特征"), names.listed(map(names.feature_title, experiment.features))),
    ]
    in_use = {key: options_in_use(settings, key) for key in settings.classifiers}
    rows.append((_("方法"), names.listed(map(method_name, settings.methods))))
    for key, options in in_use.items():
        texts = [option_text(option.key, settings.options[option]) for option in options]
        if key == "fisher":
            rows += zip((_(OPTION_VIEWS[option.key].title) for option in options), texts, strict=True)
        elif any(texts):
            rows.append((method_name(key), _("；").join(filter(None, texts))))
    if settings.uses_losses or ("fisher" in in_use and settings.options[THRESHOLD] == "prior"):
        rows.append((prior_title(experiment), prior_text(settings)))
    if settings.uses_losses and settings.options[LOSSES]:
        losses = enumerate(settings.options[LOSSES], 1)
        rows.append((_("损失"), ", ".join(f"λ{at} = {exact(loss)}" for at, loss in losses)))
    if settings.class_limit:
        rows.append((_("训练样本"), _limit_text(settings)))
    if settings.folds:
        rows.append((_("交叉验证"), _folds_text(settings)))
    for sample_set in experiment.sets:
        if sample_set.split:
            share, seed = sample_set.split
            text = _("从训练集的每一类随机划出 {share:g}%，随机种子 {seed}")
            rows.append((sample_set.name, text.format(share=100 * share, seed=seed)))
    return rows
