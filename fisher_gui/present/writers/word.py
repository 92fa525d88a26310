"""A Word document in the usual form of a Chinese lab report: A4, 宋体 text, 黑体 headings."""

import io
import re
from datetime import UTC, datetime

from docx import Document
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT, WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from fisher_gui.i18n import _
from fisher_gui.present.tables.table import Table, cell_text, group_spans
from fisher_gui.text import text_width

TEXT_WIDTH = 16.6  # cm
WIDEST_UNBROKEN = 2.7  # cm, which holds any number
_STYLES = {
    "Normal": ("宋体", 10.5),
    "Title": ("黑体", 20),
    "Heading 1": ("黑体", 14),
    "Heading 2": ("黑体", 12),
    "Caption": ("黑体", 9.5),
    "Body Text 3": ("宋体", 9),  # in tables
    "macro": ("宋体", 8),  # programs
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(text: str) -> str:
    return _NOT_IN_XML.sub("", text)


class WordDocument:
    def __init__(self, title: str, author: str) -> None:
        self._document = Document()
        self._counts = {"table": 0, "figure": 0}
        self._section = [0]
        self._use_word_2013()
        page = self._document.sections[0]
        page.page_width, page.page_height = Cm(21), Cm(29.7)
        page.left_margin = page.right_margin = Cm((21 - TEXT_WIDTH) / 2)
        page.top_margin = page.bottom_margin = Cm(2.4)
        for name, (chinese_font, size) in _STYLES.items():
            self._set_style(name, chinese_font, size)
        number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
        footer = page.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        footer._p.append(number)
        properties = self._document.core_properties
        properties.title, properties.author, properties.comments = (
            title,
            xml_safe(author)[:255],
            "",
        )
        properties.created = properties.modified = datetime.now(UTC)
        self.centred(title, "Title")

    def _use_word_2013(self) -> None:
        """The template asks for Word 2010's compatibility mode, with Japanese as its East Asian language."""
        settings = self._document.settings.element
        for setting in settings.iter(qn("w:compatSetting")):
            if setting.get(qn("w:name")) == "compatibilityMode":
                setting.set(qn("w:val"), "15")
        for language in settings.iter(qn("w:themeFontLang")):
            language.set(qn("w:eastAsia"), "zh-CN")
        for language in self._document.styles.element.iter(qn("w:lang")):
            language.set(qn("w:eastAsia"), "zh-CN")

    def _set_style(self, name: str, chinese_font: str, size: float) -> None:
        style = self._document.styles[name]
        style.font.size, style.font.bold, style.font.color.rgb = Pt(size), False, RGBColor(0, 0, 0)
        style.paragraph_format.space_after = Pt(0 if name == "Body Text 3" else 6)
        style.paragraph_format.line_spacing = 1.0
        properties = style.element.get_or_add_rPr()
        # The template's theme fonts would win over any font named here.
        fonts = properties.get_or_add_rFonts()
        fonts.attrib.clear()
        fonts.set(qn("w:eastAsia"), chinese_font)
        for script in ("w:ascii", "w:hAnsi"):
            fonts.set(qn(script), "Courier New" if name == "macro" else "Times New Roman")
        properties.append(OxmlElement("w:lang", {qn("w:val"): "en-US", qn("w:eastAsia"): "zh-CN"}))

    def paragraph(self, text: str = "", style: str = "Normal") -> Paragraph:
        return self._document.add_paragraph(xml_safe(text), style)

    def centred(self, text: str = "", style: str = "Normal") -> Paragraph:
        paragraph = self.paragraph(text, style)
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        return paragraph

    def heading(self, text: str, level: int = 1, numbered: bool = True) -> None:
        if numbered:
            self._section = (
                [self._section[0] + 1] if level == 1 else [self._section[0], sum(self._section[1:]) + 1]
            )
            text = f"{'.'.join(map(str, self._section))}  {text}"
        self.paragraph(text, f"Heading {level}")

    def code(self, text: str) -> None:
        self.paragraph("\n".join(text.expandtabs(4).splitlines()), "macro")

    def equation(self, xml: str, lead: str = "") -> None:
        if lead:
            self.paragraph(lead).paragraph_format.keep_with_next = True
        paragraph = self.centred()
        paragraph._p.append(parse_xml(xml))

    def _caption(self, kind: str, template: str, title: str) -> Paragraph:
        self._counts[kind] += 1
        return self.centred(template.format(number=self._counts[kind], title=title), "Caption")

    def figure(self, png: bytes, title: str) -> None:
        paragraph = self.centred()
        paragraph.paragraph_format.keep_with_next = True
        paragraph.add_run().add_picture(io.BytesIO(png), width=Cm(15.5))
        self._caption("figure", _("图 {number}  {title}"), title)

    def table(self, table: Table) -> None:
        self._caption("table", _("表 {number}  {title}"), table.title).paragraph_format.keep_with_next = True
        spans = list(group_spans(table.headings))
        lines = [[""] * len(table.headings)] if spans else []
        lines.append([heading.name for heading in table.headings])
        head = len(lines)
        lines += [[cell_text(cell) for cell in row] for row in table.rows]
        grid = self._document.add_table(len(lines), len(table.headings), "Table Grid")
        grid.alignment, grid.autofit = WD_TABLE_ALIGNMENT.CENTER, False
        widths = _column_widths(lines)
        for column, width in zip(grid.columns, widths, strict=True):
            column.width = Cm(width)
        for group, first, _last in spans:
            lines[0][first] = group
        style_id = self._document.styles["Body Text 3"].style_id
        rows = list(grid.rows)
        for at, (row, line) in enumerate(zip(rows, lines, strict=True)):
            properties = row._tr.get_or_add_trPr()
            properties.append(OxmlElement("w:cantSplit"))
            if at < head:
                properties.append(OxmlElement("w:tblHeader"))
            for cell, text, width in zip(row.cells, line, widths, strict=True):
                cell.width, cell.vertical_alignment = Cm(width), WD_CELL_VERTICAL_ALIGNMENT.CENTER
                paragraph = cell.paragraphs[0]
                paragraph._p.style = style_id
                paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
                # A short table stays on one page.
                paragraph.paragraph_format.keep_with_next = at < (len(lines) - 1 if len(lines) < 16 else head)
                if text:
                    paragraph.add_run(xml_safe(text)).bold = at < head or None
        top, second = rows[0].cells, rows[head - 1].cells
        for _group, first, last in spans:
            top[first].merge(top[last])
        for column, heading in enumerate(table.headings):
            if spans and not heading.group:
                top[column].merge(second[column])
        self.paragraph(style="Body Text 3")

    def to_bytes(self) -> bytes:
        output = io.BytesIO()
        self._document.save(output)
        return output.getvalue()


def fits_the_page(table: Table) -> bool:
    """Return whether it has room for its numbers. A long text may take several lines."""
    lines = [[heading.name for heading in table.headings], *(list(map(cell_text, row)) for row in table.rows)]
    return sum(min(width, WIDEST_UNBROKEN) for width in _wanted_widths(lines)) <= TEXT_WIDTH


def _wanted_widths(lines: list[list[str]]) -> list[float]:
    return [0.52 + 0.17 * max(*map(text_width, column), 3) for column in zip(*lines, strict=True)]


def _column_widths(lines: list[list[str]]) -> list[float]:
    """Return the widths in cm. In too wide a table the widest give way first, so that numbers never wrap."""
    # A per cent sign is as wide as two digits.
    wanted = _wanted_widths([[text.replace("%", "%%") for text in line] for line in lines])
    if sum(wanted) <= TEXT_WIDTH:
        return [width * min(TEXT_WIDTH / sum(wanted), 1.4) for width in wanted]
    most = max(wanted)
    while sum(min(width, most) for width in wanted) > TEXT_WIDTH:
        most *= 0.97
    return [min(width, most) for width in wanted]
