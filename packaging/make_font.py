"""Make resources/fonts/FisherSans.ttf from Noto Sans CJK SC (Debian's fonts-noto-cjk).

The font is cut to GBK, since GB2312 lacks characters in people's names. It is converted to TrueType
outlines, which PDF export can embed, and renamed so that it never shadows an installed Noto.

    python packaging/make_font.py /usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection

TARGET = Path(__file__).parents[1] / "resources" / "fonts" / "FisherSans.ttf"
# Noto's own line height is 1.45 em, which wastes a small screen.
ASCENT, DESCENT = 1000, 260


def main(collection: str) -> None:
    fonts = TTCollection(collection).fonts
    source = next(font for font in fonts if font["name"].getDebugName(1) == "Noto Sans CJK SC")
    in_gbk = [code for code in range(0x20, 0x10000) if chr(code).encode("gbk", "ignore")]
    subsetter = subset.Subsetter(subset.Options(layout_features=[], notdef_outline=True))
    subsetter.populate(unicodes=[*in_gbk, *range(0xA0, 0x100), ord("−")])
    subsetter.subset(source)

    outlines = source.getGlyphSet()
    glyphs = {}
    for name in source.getGlyphOrder():
        pen = TTGlyphPen(None)
        outlines[name].draw(Cu2QuPen(pen, max_err=1, reverse_direction=True))
        glyphs[name] = pen.glyph()

    builder = FontBuilder(source["head"].unitsPerEm, isTTF=True)
    builder.setupGlyphOrder(source.getGlyphOrder())
    builder.setupCharacterMap(source.getBestCmap())
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {name: (outlines[name].width, getattr(glyph, "xMin", 0)) for name, glyph in glyphs.items()}
    )
    builder.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    builder.setupNameTable(
        {
            "copyright": source["name"].getDebugName(0),
            "familyName": "Fisher Sans",
            "styleName": "Regular",
            "uniqueFontIdentifier": "FisherSans-Regular",
            "fullName": "Fisher Sans",
            "psName": "FisherSans-Regular",
            "licenseDescription": source["name"].getDebugName(13),
        }
    )
    builder.setupOS2(
        sTypoAscender=ASCENT,
        sTypoDescender=-DESCENT,
        usWinAscent=ASCENT,
        usWinDescent=DESCENT,
        sxHeight=source["OS/2"].sxHeight,
        sCapHeight=source["OS/2"].sCapHeight,
        fsType=0,
        fsSelection=0x40,
        ulCodePageRange1=source["OS/2"].ulCodePageRange1,
    )
    builder.setupPost(keepGlyphNames=False)
    builder.save(TARGET)


if __name__ == "__main__":
    main(sys.argv[1])
