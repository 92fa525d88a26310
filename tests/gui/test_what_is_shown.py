"""Numbers read back out of the tables, sentences, figures and report, against scikit-learn and SciPy."""

import re
from types import SimpleNamespace

import docx
import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import binomtest, multivariate_normal
from sklearn.decomposition import PCA
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import KernelDensity

from tests.gui.user import by_heading, filling, picking
from tests.support import simulated_people

PRIOR, LOSS = 0.7, 4


def people_file(write, name, people, is_man):
    rows = (f"{h:g},{w:g},{'男' if man else '女'}\n" for (h, w), man in zip(people, is_man, strict=True))
    return write(name, "身高,体重,性别\n" + "".join(rows))


@pytest.fixture
def lab(user, write):
    """Unequal classes, priors and losses, so that nothing can be swapped unseen."""
    (x, labels), (test, test_labels) = simulated_people(7, 90, 1), simulated_people(8, 400, 1)
    is_man, test_is_man = labels == labels.min(), test_labels == test_labels.min()
    user.drop([people_file(write, "a.csv", x, is_man), people_file(write, "test.csv", test, test_is_man)])
    user.click(user.window.settings.more)
    controls = user.window.settings.controls
    user.fill(controls["prior"].lineEdit(), f"{PRIOR}\n")
    user.fill(controls["loss 1"], f"{LOSS}\n")
    for key in ("parzen", "kl"):
        user.click(controls[key])
    user.click_cell(user.window.data.sets, 1)

    men, women = x[is_man], x[~is_man]
    middle, gap = (men.mean(0) + women.mean(0)) / 2, men.mean(0) - women.mean(0)
    w = np.linalg.solve(sum((len(each) - 1) * np.cov(each.T) for each in (men, women)), gap)
    axis = PCA(1).fit(x).components_[0]
    axis *= np.sign(axis @ gap)
    spread, width = x.std(0, ddof=1), len(x) ** (-1 / 6)
    odds = np.log(PRIOR / (1 - PRIOR) / LOSS)

    def normal(own, points):
        return multivariate_normal(own.mean(0), np.cov(own.T)).logpdf(points)

    def windows(own, points):
        return KernelDensity(bandwidth=width, leaf_size=100).fit(own / spread).score_samples(points / spread)

    scores = {
        "fisher": lambda points: (points - middle) @ w,
        "bayes": lambda points: np.atleast_1d(normal(men, points) - normal(women, points) + odds),
        "parzen": lambda points: windows(men, points) - windows(women, points) + odds,
        "kl": lambda points: (points - middle) @ axis,
    }
    return SimpleNamespace(test=test, is_man=test_is_man, scores=scores, w=w, axis=axis, middle=middle)


def expected_row(lab, key):
    called_man, row = lab.scores[key](lab.test) > 0, {}
    for name, actual, called in (("男", lab.is_man, called_man), ("女", ~lab.is_man, ~called_man)):
        wrong = (actual & ~called).sum()
        row[f"{name} 实际"], row[f"{name} 判为"], row[f"{name} 错分"] = actual.sum(), called.sum(), wrong
        row[f"{name} 错误率"] = f"{wrong / actual.sum():.2%}"
        row[f"{name} 人数偏差"] = f"{abs(actual.sum() - called.sum()) / actual.sum():.4f}"
    wrong = int((called_man != lab.is_man).sum())
    low, high = binomtest(wrong, len(lab.test)).proportion_ci(method="wilson")
    row |= {
        "合计 错分": wrong,
        "合计 错误率": f"{wrong / 400:.2%}",
        "合计 95% 区间": f"{100 * low:.1f}–{high:.1%}",
    }
    return {heading: str(cell) for heading, cell in row.items()}


def test_every_cell_of_the_results(user, lab):
    rows = [row for row in by_heading(user.panel("results").view) if row["数据集"] == "test"]
    for key, row in zip(lab.scores, rows, strict=True):
        assert expected_row(lab, key).items() <= row.items(), key


def test_the_sentence_names_the_classifier_with_fewer_errors(user, lab):
    user.fill(user.window.settings.controls["loss 1"], "300\n")
    fisher_wrong = (lab.scores["fisher"](lab.test) > 0) != lab.is_man
    bayes_wrong = (lab.scores["bayes"](lab.test) + np.log(LOSS / 300) > 0) != lab.is_man
    assert (
        binomtest(int((fisher_wrong > bayes_wrong).sum()), int((fisher_wrong ^ bayes_wrong).sum())).pvalue
        < 1e-3
    )
    sentence = f"Fisher 错 {fisher_wrong.sum()} 个，Bayes 错 {bayes_wrong.sum()} 个，Fisher 显著更好"
    assert sentence in user.panel("results").verdict.text()


def test_the_forms_working(user, lab):
    person = np.array([[168, 59.5]])
    assert user.classify("168", "59.5") == "男女"[int(lab.scores["fisher"](person)[0] <= 0)]
    lines = user.window.form.working.text()
    shown = float(re.search(r"=\s(\S+) [<>] 0", lines)[1])
    assert shown == pytest.approx(lab.scores["fisher"](person)[0], rel=5e-3)
    for title, key in (("Bayes", "bayes"), ("Parzen", "parzen")):
        score = lab.scores[key](person)[0]
        found = re.search(rf"{title}[^：]*：(.)[^P]*P\(男\|x\) = ([0-9.]+)", lines)
        assert found.groups() == ("男女"[int(score <= 0)], f"{expit(score + np.log(LOSS)):.4f}")


def test_a_tie_in_the_form_goes_to_the_second_class(user, toy):
    user.drop([toy])
    assert user.classify("169", "60.5") == "女"


def evaluate(formula, height, weight):
    for shown, code in (("²", "**2"), ("×", "*"), ("−", "-"), ("\xa0", " "), ("\n", " "), ("\u2028", " ")):
        formula = formula.replace(shown, code)
    return eval(formula, {"身高": height, "体重": weight})


def test_the_written_rules_give_the_scores(user, lab):
    page = user.parameters()
    fisher = re.search(r"G\(x\) =([^>]*?)G\(x\) >", page)[1]
    bayes = re.search(r"g\(x\) =\s([^>]*?)g\(x\) >", page)[1].strip()
    assert evaluate(fisher.strip(), *lab.test.T) == pytest.approx(lab.scores["fisher"](lab.test), abs=1e-5)
    assert evaluate(bayes, *lab.test.T) == pytest.approx(lab.scores["bayes"](lab.test), abs=1e-3)
    direction = re.search(r"u = \[(\S+), (\S+)\]", page).groups()
    assert list(map(float, direction)) == pytest.approx(lab.axis, rel=1e-5)


def test_each_line_of_the_sample_table(user, lab):
    rows = by_heading(user.panel("samples").view)
    assert [[float(row["身高（cm）"]), float(row["体重（kg）"])] for row in rows] == lab.test.tolist()
    assert [float(row["G(x)"]) for row in rows] == pytest.approx(lab.scores["fisher"](lab.test), rel=1e-3)
    for title, key in (("Fisher", "fisher"), ("Bayes", "bayes")):
        verdicts = zip(lab.scores[key](lab.test) > 0, lab.is_man, strict=True)
        expected = [("男" if called else "女") + (" ×" if called != man else "") for called, man in verdicts]
        assert [row[title] for row in rows] == expected


def test_the_points_rings_and_boundaries(user, lab):
    drawn = user.drawn()
    wrong = {key: (lab.scores[key](lab.test) > 0) != lab.is_man for key in ("fisher", "bayes")}
    for style, members in (
        ("class0", lab.is_man),
        ("class1", ~lab.is_man),
        ("wrong", wrong["fisher"]),
        ("wrong only", wrong["bayes"] & ~wrong["fisher"]),
    ):
        assert drawn[style].tolist() == lab.test[members].tolist()
    for key, score in lab.scores.items():
        line = drawn[key][~np.isnan(drawn[key][:, 0])]
        assert np.median(np.abs(score(line))) < 1e-3 * score(lab.test).std(), key


def test_the_roc_curves(user, lab):
    drawn = user.drawn("roc")
    plot = user.panel("roc").canvas.plot
    assert "女判为男" in plot.axes[0].get_xlabel() and "男判为男" in plot.axes[0].get_ylabel()
    legend = [text.get_text() for text in plot.figure.legends[0].texts]
    points = [each.get_xydata()[0] for each in plot.data if each.get_gid() == "operating"]
    for (key, score), entry, point in zip(lab.scores.items(), legend, points, strict=False):
        area, called_man = roc_auc_score(lab.is_man, score(lab.test)), score(lab.test) > 0
        assert np.trapezoid(drawn[key][:, 1], drawn[key][:, 0]) == pytest.approx(area, abs=1e-4)
        assert float(entry.split()[-1]) == pytest.approx(area, abs=1e-4)
        assert point == pytest.approx([called_man[~lab.is_man].mean(), called_man[lab.is_man].mean()])
    assert len(points) == 4


def test_the_projections_histograms_and_count(user, lab):
    drawn, projected = user.drawn("projection"), lab.test @ lab.w
    for style, members in (("bars0", lab.is_man), ("bars1", ~lab.is_man)):
        edges, heights = drawn[style][:-1:2, 0], drawn[style][1:-2:2, 1]
        assert heights.tolist() == np.histogram(projected[members], edges)[0].tolist()
    row = expected_row(lab, "fisher")
    assert (
        f"男错 {row['男 错分']}、女错 {row['女 错分']}，共 {row['合计 错分']}"
        in user.panel("projection").summary.text()
    )


def test_the_reports_tables(user, lab, tmp_path):
    user.classify("168", "59.5\n")
    user.press("Ctrl+R", filling(), picking(tmp_path / "report.docx"))
    report = docx.Document(tmp_path / "report.docx")
    found, rows = {}, []
    for table in report.tables:
        lines = [[cell.text for cell in row.cells] for row in table.rows]
        rows += lines
        for line in lines:
            if line[:2] == ["test", "Bayes"]:
                found |= {f"{group} {name}": cell for group, name, cell in zip(*lines[:2], line, strict=True)}
    assert expected_row(lab, "bayes").items() <= found.items()
    assert found["合计 AUC"] == f"{roc_auc_score(lab.is_man, lab.scores['bayes'](lab.test)):.4f}"
    posterior = expit(lab.scores["bayes"](np.array([[168, 59.5]]))[0] + np.log(LOSS))
    assert any(row[:3] == ["1", "168", "59.5"] and f"{posterior:.4f}" in row for row in rows)
