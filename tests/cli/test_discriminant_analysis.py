"""The multivariate-statistics chapter by the CLI and in the report, against R 4.2 with MASS."""

import docx
import numpy as np
import pytest
import scipy.io
import xlsxwriter
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from tests.cli.test_more_reference_values import wrong

IRIS = "evaluate", "--example", "iris"


def near(expected):
    return pytest.approx(np.array(expected), rel=6e-6, abs=5e-7)


def tables_of(path):
    """Return a report's tables by their titles, and all its words."""
    document = docx.Document(str(path))
    titles = [each.text.split("  ", 1)[1] for each in document.paragraphs if each.text.startswith("表 ")]
    rows = [[[cell.text for cell in row.cells] for row in table.rows] for table in document.tables]
    return dict(zip(titles, rows, strict=True)), "\n".join(each.text for each in document.paragraphs)


def test_the_tables_of_iris(cli, tmp_path):
    found = cli(*IRIS, "--statistics", "--stepwise", "--report", tmp_path / "r.docx", "--json").json
    steps, found = found["stepwise"], found["statistics"]
    assert [each["f"] for each in found["features"]] == near([119.265, 49.160, 1180.161, 960.007])
    assert [found["box_m"][key] for key in ("m", "chi_square", "df")] == near([146.663, 140.943, 20])
    assert found["canonical_correlations"] == near([0.984821, 0.471197])
    wilks = [[each[key] for key in ("lambda", "chi_square", "df")] for each in found["wilks"]]
    assert np.array(wilks) == near([[0.0234386, 546.115, 8], [0.777973, 36.5297, 3]])
    assert found["standardised"][0] == near([0.426955, 0.521242, -0.947257, -0.575161])
    assert found["structure"][0] == near([-0.222596, 0.119012, -0.706065, -0.633178])
    assert found["constants"] == near([2.105106, -6.661473])
    assert found["centroids"][0] == near([7.607600, -1.825049, -5.782550])
    assert found["functions"][0] == near([23.54417, 23.58787, -16.43064, -17.39841, -86.30847])
    assert [(each["feature"], round(each["f"], 3)) for each in steps] == [
        ("花瓣长", 1180.161), ("花萼宽", 43.035), ("花瓣宽", 34.569), ("花萼长", 4.721),
    ]  # fmt: skip

    tables, text = tables_of(tmp_path / "r.docx")
    assert tables["组平均值的同等检验（自由度 2、147）"][1] == ["花萼长", "0.381294", "119.265", "< 0.001"]
    assert tables["协方差矩阵的同等检验（博克斯 M）"][1] == ["146.663", "140.943", "20", "< 0.001"]
    assert tables["特征值"][2] == ["函数 2", "0.285391", "0.88%", "100.00%", "0.471197"]
    assert tables["威尔克 Lambda"][1] == ["1～2", "0.0234386", "546.115", "8", "< 0.001"]
    assert tables["标准化典则判别函数系数"][3][:2] == ["花瓣长", "-0.947257"]
    assert tables["结构矩阵"][3][:2] == ["花瓣长", "-0.706065"]
    assert tables["典则判别函数系数（未标准化）"][-1] == ["常量", "2.10511", "-6.66147"]
    assert tables["组质心处的函数"][1][:2] == ["setosa", "7.60760"]
    assert tables["分类函数系数（先验概率：相等）"][-1][:2] == ["常量", "-86.3085"]
    assert tables["逐步判别"][2][:3] == ["2", "引入：花萼宽", "43.0355"]
    assert "有 2 个函数显著" in text and "各类的协方差矩阵不全相同" in text


def test_the_tables_of_the_main_lab(cli, data):
    answer = cli(
        "evaluate",
        "--train",
        data / "class328/dataset1.txt",
        "--statistics",
        "--mahalanobis",
        "--loo",
        "--json",
    ).json
    found = answer["statistics"]
    assert [each["f"] for each in found["features"]] == near([357.532, 182.688])
    assert list(found["box_m"].values()) == near([39.9647, 39.5625, 3, 0])
    assert found["box_m"]["p"] == pytest.approx(1.319e-8, rel=1e-3, abs=0)
    assert list(found["wilks"][0].values())[:3] == near([0.451252, 258.612, 2])
    assert [*found["canonical_correlations"], *found["constants"]] == near([0.740775, -29.26846])
    by_direction = [found[key][0] for key in ("standardised", "structure", "centroids")]
    assert np.array(by_direction) == near([[0.806924, 0.344247], [0.949669, 0.678843], [0.614082, -1.968210]])
    assert found["functions"][0] == near([7.188974, -0.881755, -600.0721])
    assert wrong(answer, "mahalanobis") == [24, 26]


def test_a_table_that_cannot_be_computed_says_why(cli, write):
    rows = np.random.default_rng(1).normal(size=(8, 12)).round(2).tolist()
    path = write("wide.csv", "".join(f"{str(row)[1:-1]}, {'ab'[at % 2]}\n" for at, row in enumerate(rows)))
    found = cli("evaluate", "--train", path, "--statistics", "--json").json["statistics"]
    assert (found["box_m"], found["wilks"], len(found["features"])) == (None, None, 12)
    assert [(each["table"], each["code"]) for each in found["problems"]] == [
        ("box_m", "class_too_small"),
        ("wilks", "wilks_is_zero"),
    ]
    text = cli("evaluate", "--train", path, "--statistics").out
    assert "无法计算威尔克 Lambda：Sw 是奇异的" in text
    assert "（12 个特征，秩为 6）" in text and "8 个样本、2 个类别，Sw 的秩最多是 6" in text


def test_sonar_stepwise_and_with_ten_of_each_class(cli, data):
    sonar = "evaluate", "--train", data / "sheets/sonar.all-data", "--json"
    answer = cli(*sonar, "--stepwise").json
    steps = [int(each["feature"][1:-1]) * (1 if each["entered"] else -1) for each in answer["stepwise"]]
    assert steps == [11, 47, 36, 45, 4, -47, 16, 21, 49] and round(answer["stepwise"][5]["f"], 3) == 2.511
    assert answer["features"] == [f"第{at}列" for at in (4, 11, 16, 21, 36, 45, 49)]
    answer = cli(*sonar, "--per-class", 10).json
    assert answer["fisher"]["w"][:3] == pytest.approx([0.15832826, 0.20673947, 0.01462282], abs=1e-8)
    assert (answer["fisher"]["rank"], wrong(answer, "fisher")) == (18, [1, 119])


@pytest.mark.parametrize("holding_out", [("--per-class", 20), ("--split", 0.6)])
def test_rows_that_are_held_out_have_no_say_in_the_choice(cli, tmp_path, holding_out):
    first = cli(*IRIS, *holding_out, "--stepwise", "--json").json
    cli(*IRIS, "--stepwise", "--save", tmp_path / "p.fisher")
    later = cli(
        "evaluate",
        "--project",
        tmp_path / "p.fisher",
        *holding_out,
        "--loo",
        "--report",
        tmp_path / "r.docx",
        "--json",
    ).json
    assert later["stepwise"] == first["stepwise"] and first["stepwise"][0]["f"] < 900
    text = tables_of(tmp_path / "r.docx")[1]
    assert "只用了训练集的 60 个样本（“setosa”20 个、" in text and "不重新选择" in text


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("to-classify.xlsx", [(21, "21", "1"), (22, "22", "2")]),
        ("provinces.csv", [(31, "福 建", "1"), (32, "陕 西", "3")]),
    ],
)
def test_the_textbooks_samples_to_classify(cli, data, tmp_path, name, expected):
    answer = cli(
        "evaluate", "--train", data / "sheets" / name, "--report", tmp_path / "r.docx", "--json"
    ).json
    assert [(each["row"], each["name"], each["fisher"]["class"]) for each in answer["unlabelled"]] == expected
    tables = tables_of(tmp_path / "r.docx")[0]
    assert [(row[1], row[3]) for row in tables["待判样本的判别结果"][2:]] == [each[1:] for each in expected]
    assert tables["数据集"][0][-1] == "待判" and "未参与计算的行" not in tables


@pytest.mark.parametrize(("heading", "name"), [("地区", "某地"), ("姓名", "")])
def test_a_row_to_classify_keeps_its_name_unless_that_is_a_persons(cli, write, tmp_path, heading, name):
    rows = "".join(f"地{at},{at % 5}.5,{at * at % 7}.1,{'ab'[at % 2]}\n" for at in range(20))
    path = write("a.csv", f"{heading},甲,乙,类别\n{rows}某地,1,2,\n")
    cli("evaluate", "--train", path, "--save", tmp_path / "p.fisher")
    assert cli("evaluate", "--project", tmp_path / "p.fisher", "--json").json["unlabelled"][0]["name"] == name
    saved = (tmp_path / "p.fisher").read_text("utf-8")
    assert ("某地" in saved, "地3" in saved) == (bool(name), False)


def test_three_more_rules(cli, write, tmp_path):
    assert wrong(cli(*IRIS, "--mahalanobis", "--loo", "--json").json, "mahalanobis") == [3, 4]
    points = write("p.csv", "x1,x2,class\n0,0,a\n1,1,b\n-1,1,c\n")
    machine = "--methods", "perceptron", "--perceptron", "machine", "--report", tmp_path / "r.docx"
    found = cli("evaluate", "--train", points, *machine, "--json").json["perceptron"]
    assert (found["functions"], found["updates"]) == ([[0, -2, 0], [2, 0, -2], [-2, 0, -2]], 4)
    tables, text = tables_of(tmp_path / "r.docx")
    assert tables["感知器的迭代过程"][-1] == ["4", "2", "#1", "0", "-2", "0", "2", "0", "-2", "-2", "0", "-2"]
    assert "多类感知器算法" in text and "得票" not in text


def test_kl_by_class_means(cli, data, tmp_path):
    files = (data / "classic" / name for name in ("MALE.TXT", "FEMALE.TXT"))
    answer = cli(
        "evaluate", "--train", *files, "--kl", "class-means", "--report", tmp_path / "r.docx", "--json"
    ).json
    found = [answer["kl"][key] for key in ("eigenvalues", "ratios", "direction")]
    assert np.array(found) == near([[60.5238, 18.9226], [1.18578, 0.0298486], [0.581796, 0.813334]])
    assert wrong(answer, "kl") == [13]
    tables, text = tables_of(tmp_path / "r.docx")
    assert tables["各特征向量对应的特征值"][1] == ["u1", "60.5238", "1.18578"]
    assert "训练集在 K-L 方向上的投影" in text


KNOWN = [[f"省{row}", row % 5 + 3 * (row > 5), row * 7 % 4, 1 + (row > 5)] for row in range(12)]
ASKED = [["天津", 8, 1], ["陕西", 0.5, 2]]


@pytest.mark.parametrize("layout", ["beside", "beside, in another order", "another sheet"])
def test_a_second_table_without_classes_is_classified(cli, tmp_path, layout):
    known, asked = [["地区", "x1", "x2", "G"], *KNOWN], [["新样本", "x1", "x2"], *ASKED]
    if "order" in layout:
        asked = [[name, second, first] for name, first, second in asked]
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet("数据")
        for row, cells in enumerate(known):
            sheet.write_row(row, 0, cells)
        sheet, column = (sheet, 5) if "beside" in layout else (book.add_worksheet("新的"), 0)
        for row, cells in enumerate(asked):
            sheet.write_row(row, column, cells)
    answer = cli("evaluate", "--train", tmp_path / "a.xlsx", "--report", tmp_path / "r.docx", "--json").json
    x, labels = np.array([row[1:3] for row in KNOWN]), [str(row[3]) for row in KNOWN]
    model = LinearDiscriminantAnalysis().fit(x, labels)
    assert answer["features"] == ["x1", "x2"] and answer["counts"] == [6, 6]
    tables = tables_of(tmp_path / "r.docx")[0]
    verdicts = tables["待判样本的判别结果"]
    column = verdicts[1].index("判为")
    assert [(row[1], row[column]) for row in verdicts[2:]] == list(
        zip(["天津", "陕西"], model.predict([row[1:] for row in ASKED]), strict=True)
    )
    mistaken = [
        f"{row + 1}（{labels[row]} → {label}）"
        for row, label in enumerate(model.predict(x))
        if label != labels[row]
    ]
    assert mistaken and tables["错分样本"][1] == ["训练集", "Fisher", "、".join(mistaken)]


def test_labels_say_which_way_a_matrix_with_more_features_than_samples_lies(cli, tmp_path):
    labels = np.repeat([[1], [2]], 6, axis=0)
    for width in (100, 300):
        values = np.random.default_rng(0).normal(size=(12, width))
        scipy.io.savemat(tmp_path / f"{width}.mat", {"fea": values, "gnd": labels})
    answer = cli("evaluate", "--train", tmp_path / "100.mat", "--methods", "fisher", "--json").json
    assert len(answer["features"]) == 100 and answer["counts"] == [6, 6]
    assert "最多支持 200 列" in cli("evaluate", "--train", tmp_path / "300.mat").err


def test_a_pooled_covariance_is_told_once_and_a_table_without_errors_is_still_given(cli, tmp_path):
    options = "--methods", "bayes", "mahalanobis", "--covariance", "pooled"
    cli(*IRIS, *options, "--report", tmp_path / "iris.docx")
    assert tables_of(tmp_path / "iris.docx")[1].count("合并协方差矩阵：") == 1
    points = "".join(
        f"{10 * label + step % 2}.5,{step}.2,{'甲乙丙'[label]}\n" for label in range(3) for step in range(4)
    )
    (tmp_path / "a.csv").write_text(points, encoding="utf-8")
    cli("evaluate", "--train", tmp_path / "a.csv", "--report", tmp_path / "r.docx")
    assert tables_of(tmp_path / "r.docx")[0]["混淆矩阵：训练集，Fisher"][2][1:4] == ["4", "0", "0"]
