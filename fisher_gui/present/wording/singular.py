"""What a singular Sw is, and why it is so, in words."""

from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.wording import names


def singular_note(analysis: Analysis) -> list[str]:
    """Return the sentences that go beside a rule that inverts Sw: none, unless it is singular."""
    scatters, features = analysis.training.scatters, names.feature_names(analysis.experiment)
    inverse = scatters.within_inverse
    if not inverse.is_singular:
        return []

    def listed(columns: list[int]) -> str:
        return names.listed_briefly([features[column] for column in columns])

    text = _("Sw 是奇异的（{count} 个特征，秩为 {rank}），所以用它的伪逆 pinv(Sw) 代替逆矩阵。")
    text = text.format(count=scatters.dimension, rank=inverse.rank)
    if inverse.constant:
        text += _("“{columns}”的取值全都相同，不起作用。").format(columns=listed(inverse.constant))
    if inverse.tied and inverse.rank == scatters.within.size - len(scatters):
        reason = _("样本太少：{count} 个样本、{classes} 个类别，Sw 的秩最多是 {rank}。")
        text += reason.format(count=scatters.within.size, classes=len(scatters), rank=inverse.rank)
    elif inverse.tied:
        text += _("“{columns}”在每一类内部线性相关。").format(columns=listed(inverse.tied))
    return [text]
