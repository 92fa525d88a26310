import io
import re
import zipfile
from dataclasses import replace

import docx
import openpyxl
import pytest

from fisher_gui.core.classifiers import METHODS
from fisher_gui.model import edits
from fisher_gui.model.project import USUAL_REPORT_PARTS
from fisher_gui.model.results.analysis import analyse
from fisher_gui.present.figures.export import draw, render
from fisher_gui.present.figures.style import LINES
from fisher_gui.present.methods import VIEWS
from fisher_gui.present.tables.result_tables import results_table
from fisher_gui.present.writers.spreadsheets import as_xlsx
from tests.present.problems import report_of
from tests.support import HOSTILE_NAMES, random_experiment, toy_text


def headings(report, level):
    return [each.text for each in report.paragraphs if each.style.name == f"Heading {level}"]


def all_text(path):
    with zipfile.ZipFile(path) as archive:
        return re.sub("<[^>]*>", "", archive.read("word/document.xml").decode())


def test_word_opens_it_as_a_current_chinese_document(cli, tmp_path):
    cli("evaluate", "--example", "--report", tmp_path / "r.docx")
    with zipfile.ZipFile(tmp_path / "r.docx") as archive:
        settings, styles = (archive.read(f"word/{part}.xml").decode() for part in ("settings", "styles"))
    assert re.search(r'"compatibilityMode"[^>]*w:val="15"', settings)
    assert set(re.findall(r'[lL]ang [^>]*w:eastAsia="(.*?)"', settings + styles)) == {"zh-CN"}


def test_a_private_answer_stays_out_unless_it_is_ticked(cli, tmp_path):
    options = ["evaluate", "--example", "--rule", 1.25, 1, 234.5, "--pin", "--report", tmp_path / "r.docx"]
    cli(*options)
    assert not re.search("我的答案|234\\.5", all_text(tmp_path / "r.docx"))
    cli(*options, "--report-parts", "answer")
    assert "234.5" in all_text(tmp_path / "r.docx") and "实验原理" not in all_text(tmp_path / "r.docx")


def test_named_rows_are_experiments_and_the_split_can_be_repeated(cli, tmp_path):
    first, second, path = tmp_path / "a.fisher", tmp_path / "b.fisher", tmp_path / "r.docx"
    options = ["--split", 0.25, "--seed", 9, "--features", "身高", "--name", "只用身高"]
    alone = cli("evaluate", "--example", *options, "--save", first, "--json").json
    cli(
        "evaluate",
        "--project",
        first,
        "--features",
        "身高",
        "体重",
        "--prior",
        0.9,
        "--name",
        "先验 0.9",
        "--save",
        second,
    )
    cli("evaluate", "--project", second, "--prior", 0.5, "--report", path)
    assert headings(docx.Document(path), 1)[2:5] == ["3  实验一", "4  只用身高", "5  先验 0.9"]
    own = all_text(path).split("  只用身高")[1].split("  先验 0.9")[0]
    assert (
        f"身高 &gt; {alone['fisher']['unit_threshold']:.1f} cm 判为男" in own and "特征身高（cm）方法" in own
    )
    assert all(f"{each['error_rate']:.2%}" in own for each in alone["results"])
    assert "随机划出 25%，随机种子 9" in all_text(path)


def test_the_report_is_made_of_real_headings_tables_and_equations(cli, write, tmp_path):
    path = tmp_path / "report.docx"
    training = write("class.csv", toy_text() + "57,166,男\n")
    assert cli("evaluate", "--train", training, "--pin", "--person", "171", "61", "--report", path).code == 0
    report = docx.Document(path)
    assert headings(report, 1) == [
        "1  实验目的",
        "2  实验原理",
        "3  实验数据与设置",
        "4  实验结果",
        "5  分析与讨论",
        "6  结论",
        "附录：MATLAB 程序",
    ]
    lines = [each.text for each in report.paragraphs]
    discussion = list(filter(None, lines[lines.index("5  分析与讨论") + 1 : lines.index("6  结论")]))
    assert discussion and all(line.endswith("？") for line in discussion)
    assert lines[lines.index("6  结论") + 1 : lines.index("附录：MATLAB 程序")] == [""]
    texts = [cell.text for table in report.tables for row in table.rows for cell in row.cells]
    assert {"class.csv", "class.csv 第 10 行", "171"} <= set(texts)
    with zipfile.ZipFile(path) as archive:
        body, styles = (archive.read(f"word/{part}.xml").decode() for part in ("document", "styles"))
    assert all(f">{text}</m:t>" in body for text in ("0.0576923", "0.0350679", "160", "204"))
    assert "<m:f>" in body and 'w:eastAsia="宋体"' in styles and len(report.inline_shapes) == 2


@pytest.mark.parametrize("dimension", [1, 3, 10, 30])
def test_the_report_takes_any_number_of_features(dimension):
    experiment = random_experiment(1, 200, dimension)
    recorded = (experiment.named_values([0.25] * dimension),)
    report = report_of(replace(experiment, recorded=recorded), *USUAL_REPORT_PARTS)
    assert max(len(table.columns) for table in report.tables) <= 12
    assert any(cell.text == "0.25" for table in report.tables for cell in table.rows[-1].cells)


@pytest.mark.parametrize("name", HOSTILE_NAMES)
def test_names_stay_text_in_every_export(name):
    experiment = edits.rename_classes(
        edits.rename_set(random_experiment(1, names=[name, "x"]), 1, name), name, "other"
    )
    analysis = analyse(experiment)
    report = report_of(experiment, *USUAL_REPORT_PARTS)
    assert (
        [cell.text for cell in report.tables[0].rows[0].cells][2] == name == report.tables[0].cell(2, 0).text
    )
    cell = openpyxl.load_workbook(io.BytesIO(as_xlsx(results_table(analysis)))).active["A4"]
    assert (cell.value, cell.data_type) == (name, "s")
    assert draw(analysis, "decision", 1).figure.legends[0].texts[0].get_text() == name
    assert b"<b>" not in render(analysis, "decision", 1, "svg")


def test_figures_need_no_colour():
    assert LINES["class0"]["marker"] != LINES["class1"]["marker"]
    assert len({LINES[key].get("linestyle") for key in METHODS}) == len(METHODS) == len(VIEWS)


def test_an_unticked_sample_is_not_in_the_figures_either(cli, tmp_path):
    def picture(*options):
        cli(
            "evaluate",
            "--example",
            "iris",
            *options,
            "--report-parts",
            "decision",
            "--report",
            tmp_path / "r.docx",
        )
        with zipfile.ZipFile(tmp_path / "r.docx") as archive:
            return archive.read("word/media/image1.png")

    assert picture("--person", 6, 3, 4, 1) == picture()


def test_the_questions_are_about_the_students_own_results(cli, tmp_path):
    cli("evaluate", "--example", "iris", "--loo", "--report-parts", "--report", tmp_path / "r.docx")
    text = all_text(tmp_path / "r.docx")
    assert "把 2 个“versicolor”判成了“virginica”" in text and "Fisher 错分 3 个，Bayes 错分 4 个" in text


def test_the_rules_equation_has_its_signs(cli, toy, tmp_path):
    cli("evaluate", "--train", toy, "--report-parts", "parameters", "--report", tmp_path / "r.docx")
    assert "=0.0576923×身高+0.0350679×体重−11.8716" in all_text(tmp_path / "r.docx").replace(" ", "")
