"""Word files made from pieces of XML, and a reader of tracked changes that shares no code with the product."""

import io
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
MATHS = "http://schemas.openxmlformats.org/officeDocument/2006/math"
W = f"{{{MAIN}}}"
_NAMESPACES = {
    "w": MAIN,
    "r": LINKS,
    "m": MATHS,
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "wp": "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "w14": "http://schemas.microsoft.com/office/word/2010/wordml",
    "v": "urn:schemas-microsoft-com:vml",
}
_STRICT = {
    MAIN: "http://purl.oclc.org/ooxml/wordprocessingml/main",
    LINKS: "http://purl.oclc.org/ooxml/officeDocument/relationships",
    MATHS: "http://purl.oclc.org/ooxml/officeDocument/math",
}
_CHARACTERS = {"tab": "\t", "br": "\v", "softHyphen": "\xad", "noBreakHyphen": "\u2011"}
BOLD, ITALIC, RAISED = "<w:b/>", "<w:i/>", '<w:vertAlign w:val="superscript"/>'


def r(text, properties=""):
    content = f'<w:t xml:space="preserve">{escape(text)}</w:t>'
    for name, character in _CHARACTERS.items():
        content = content.replace(character, f'</w:t><w:{name}/><w:t xml:space="preserve">')
    return f"<w:r>{properties and f'<w:rPr>{properties}</w:rPr>'}{content}</w:r>"


def _runs(parts):
    return "".join(part if part.startswith("<") else r(part) for part in parts)


def p(*parts, properties=""):
    """Each part is XML, or the text of a plain run."""
    return f"<w:p>{properties and f'<w:pPr>{properties}</w:pPr>'}{_runs(parts)}</w:p>"


def val(name, value):
    return f'<w:{name} w:val="{value}"/>'


def around(name, *parts, attributes=""):
    return f"<w:{name} {attributes}>{_runs(parts)}</w:{name}>"


def link(*parts):
    return around("hyperlink", *parts, attributes='w:anchor="top"')


def tracked(kind, *parts, number=900):
    """Ann's change."""
    xml = around(kind, *parts, attributes=f'w:id="{number}" w:author="Ann" w:date="2026-01-01T00:00:00Z"')
    return xml.replace("<w:t ", "<w:delText ").replace("</w:t>", "</w:delText>") if kind == "del" else xml


def control(settings, *parts):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr>{around('sdtContent', *parts)}</w:sdt>"


def mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def begin(code):
    halves = (code[: len(code) // 2], code[len(code) // 2 :])
    written = "".join(f'<w:r><w:instrText xml:space="preserve">{escape(half)}</w:instrText></w:r>' for half in halves)
    return mark("begin") + written + mark("separate")


def field(code, *parts):
    return begin(code) + _runs(parts) + mark("end")


def table(*cells):
    row = "".join(f"<w:tc>{cell}</w:tc>" for cell in cells)
    grid = '<w:gridCol w:w="3000"/>' * len(cells)
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid><w:tr>{row}</w:tr></w:tbl>"


def text_box(content):
    """As Word saves it: once as a shape, and once more for older programs."""
    size = 'cx="3000000" cy="500000"'
    return (
        '<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wp:inline>'
        f'<wp:extent {size}/><wp:docPr id="1" name="Box"/><a:graphic><a:graphicData uri="{_NAMESPACES["wps"]}">'
        f'<wps:wsp><wps:cNvSpPr txBox="1"/><wps:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm>'
        '<a:prstGeom prst="rect"/></wps:spPr>'
        f"<wps:txbx><w:txbxContent>{content}</w:txbxContent></wps:txbx><wps:bodyPr/></wps:wsp>"
        "</a:graphicData></a:graphic></wp:inline></w:drawing></mc:Choice><mc:Fallback><w:pict><v:shape><v:textbox>"
        f"<w:txbxContent>{content}</w:txbxContent></v:textbox></v:shape></w:pict></mc:Fallback>"
        "</mc:AlternateContent></w:r>"
    )


def formula(text):
    return f"<m:oMath><m:r><m:t>{text}</m:t></m:r></m:oMath>"


def style(key, name, formatting="", based_on="", kind="paragraph"):
    inner = val("name", name) + (based_on and val("basedOn", based_on)) + f"<w:rPr>{formatting}</w:rPr>"
    return f'<w:style w:type="{kind}" w:styleId="{key}" w:default="{int(key == "Normal")}">{inner}</w:style>'


def zipped(members):
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def unzipped(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def docx(*body, is_strict=False, main="document", **parts):
    """`parts` are the contents of the styles, footnotes, endnotes or comments."""
    declared = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in _NAMESPACES.items()) + ' mc:Ignorable="w14"'
    kinds = {main: "document.main"} | {name: name for name in parts}
    office = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    package = "http://schemas.openxmlformats.org/package/2006"

    def links(**targets):
        rows = (f'<Relationship Id="{kind}" Type="{LINKS}/{kind}" Target="{to}"/>' for kind, to in targets.items())
        return f'<Relationships xmlns="{package}/relationships">{"".join(rows)}</Relationships>'

    members = {
        "[Content_Types].xml": f'<Types xmlns="{package}/content-types">'
        '<Default Extension="png" ContentType="image/png"/>'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        + "".join(
            f'<Override PartName="/word/{n}.xml" ContentType="{office}.{kind}+xml"/>' for n, kind in kinds.items()
        )
        + "</Types>",
        "_rels/.rels": links(officeDocument=f"word/{main}.xml"),
        f"word/{main}.xml": f"<w:document {declared}><w:body>{''.join(body)}</w:body></w:document>",
        **({f"word/_rels/{main}.xml.rels": links(**{name: f"{name}.xml" for name in parts})} if parts else {}),
        **{f"word/{name}.xml": f"<w:{name} {declared}>{xml}</w:{name}>" for name, xml in parts.items()},
    }
    for usual, strict in _STRICT.items() if is_strict else ():
        members = {name: xml.replace(usual, strict) for name, xml in members.items()}
    return zipped(members | {"word/media/image1.png": bytes(range(256))})


def part(data, name="document"):
    xml = unzipped(data)[f"word/{name}.xml"]
    return etree.fromstring(xml.replace(_STRICT[MAIN].encode(), MAIN.encode()))


def _is_ours(element):
    return element.get(f"{W}author") == "TeachBS"


def _described(element):
    return element.tag, sorted((k, v) for k, v in element.items() if k != f"{W}id" or not element.get(f"{W}author"))


def rejected(data, name="document"):
    """Without our changes and comments: each character or other leaf, with its formatting and its ancestors."""
    root, found = part(data, name), []
    ours = {c.get(f"{W}id") for c in part(data, "comments") if _is_ours(c)} if comments(data) else ()
    for leaf in root.iter(etree.Element):
        above = list(leaf.iterancestors())
        if len(leaf) or any(each.tag == f"{W}ins" and _is_ours(each) for each in above):
            continue
        if above and above[0].tag != f"{W}rPr" and any(each.tag == f"{W}rPr" for each in above):
            continue
        if f"{W}rPr" in (leaf.tag, above[0].tag) or ("comment" in leaf.tag and leaf.get(f"{W}id") in ours):
            continue
        formatting = [_described(each) for each in above[0].iterfind(f"{W}rPr//*")]
        place = [_described(each) for each in above if not _is_ours(each)]
        is_text = leaf.tag in (f"{W}t", f"{W}delText")
        found += [
            (each, formatting, place) for each in (leaf.text or "" if is_text else [(_described(leaf), leaf.text)])
        ]
    return found


def shown(data, name="document"):
    """Each paragraph, with our changes as [-old-] and {+new+}, and without what others have deleted."""
    lines = []
    for paragraph in part(data, name).iter(f"{W}p"):
        line = ""
        for leaf in paragraph.iterfind(f".//{W}r/*"):
            text = leaf.text or "" if leaf.tag in (f"{W}t", f"{W}delText") else _CHARACTERS.get(leaf.tag[len(W) :], "")
            change = next(leaf.iterancestors(f"{W}ins", f"{W}del", f"{W}moveFrom"), None)
            if not text or next(leaf.iterancestors(f"{W}p")) is not paragraph:
                continue
            if change is not None and _is_ours(change):
                assert leaf.tag != (f"{W}delText" if change.tag == f"{W}ins" else f"{W}t")
                line += f"{{+{text}+}}" if change.tag == f"{W}ins" else f"[-{text}-]"
            elif change is None or change.tag == f"{W}ins":
                line += text
        lines.append(line.replace("-][-", "").replace("+}{+", ""))
    return lines


def comments(data):
    """The author and the text of each."""
    if "word/comments.xml" not in unzipped(data):
        return []
    return [(c.get(f"{W}author"), "\n".join("".join(p.itertext()) for p in c)) for c in part(data, "comments")]
