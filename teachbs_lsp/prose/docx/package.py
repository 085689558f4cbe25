"""The zip archive of a Word file. A part that is not changed is saved byte for byte."""

import copy
import io
import posixpath
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import BinaryIO
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from teachbs_lsp.core.errors import InputError, first_line
from teachbs_lsp.core.limits import MAX_ARCHIVE_BYTES, MAX_XML_BYTES

Element = etree._Element
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # How both Word 97's files and encrypted ones start.
_CONTENT_TYPES = "[Content_Types].xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_SAVE = "open it in Word or LibreOffice and save it as .docx"


def _damaged(cause: str) -> InputError:
    return InputError(f"is damaged, or is not a Word file ({cause}); {_SAVE}")


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise _damaged(first_line(error)) from error


def _relationships_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


class Package:
    """Parts go by their names in the archive, in any case."""

    def __init__(self, data: bytes) -> None:
        if data.startswith(_COMPOUND_FILE):
            if "EncryptedPackage".encode("utf-16-le") in data:
                raise InputError("is encrypted; open it in Word or LibreOffice and save a copy without the password")
            raise InputError(f"is encrypted, or in Word's old .doc format; {_SAVE}, without a password")
        with _unpacking():
            self._archive = ZipFile(io.BytesIO(data))
        members = self._archive.infolist()
        if max(len(data), sum(member.file_size for member in members)) > MAX_ARCHIVE_BYTES:
            limit = MAX_ARCHIVE_BYTES // 10**6
            raise InputError(f"too large to check: it unpacks past the limit of {limit} MB; compress its pictures")
        if any(member.flag_bits & 1 for member in members):
            raise InputError("is an encrypted archive; save a copy without the password")
        # Word knows no other method, and zipfile cannot stop the others at a member's stated size.
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise _damaged("it is compressed in a way that Word does not read")
        self._members = {member.filename.lower(): member for member in members}
        self._parsed: dict[str, Element] = {}
        self._changed: dict[str, str] = {}
        self._room = MAX_XML_BYTES
        if (main := self.related("", "officeDocument")) is None:
            raise _damaged("it holds no document")
        self.main = main
        root = etree.QName(self.xml(main))
        if root.localname != "document" or "wordprocessingml" not in (root.namespace or ""):
            raise _damaged("it holds another kind of document")
        self.w = f"{{{root.namespace}}}"  # What the names of Word's elements start with. Strict files have their own.

    def xml(self, part: str) -> Element:
        if (key := part.lower()) not in self._parsed:
            self._parsed[key] = self._parse(self._members[key])
        return self._parsed[key]

    def _parse(self, member: ZipInfo) -> Element:
        self._room -= member.file_size
        if self._room < 0:
            limit = MAX_XML_BYTES // 10**6
            raise InputError(f"too large to check: its text unpacks past the limit of {limit} MB; split it in parts")
        with _unpacking(), self._archive.open(member) as stream:
            data = stream.read(member.file_size + 1)  # Without a size, it would unpack more than is stated.
        entities = InputError(f"declares XML entities or a DTD in {member.filename}, which is not safe; {_SAVE}")
        try:
            root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
        except etree.XMLSyntaxError as error:
            raise entities if b"<!ENTITY" in data else _damaged(f"{member.filename}: {first_line(error)}") from error
        if root.getroottree().docinfo.internalDTD is not None:
            raise entities
        return root

    def _links(self, part: str, kind: str) -> Iterator[Element]:
        if (name := _relationships_of(part)).lower() in self._members or name.lower() in self._parsed:
            yield from (link for link in self.xml(name) if link.get("Type", "").endswith(f"/{kind}"))

    def related(self, part: str, kind: str) -> str | None:
        """The name of `part`'s styles, footnotes or the like, if it has any."""
        for link in self._links(part, kind):
            name = posixpath.normpath(posixpath.join("/", posixpath.dirname(part), link.get("Target", ""))).lstrip("/")
            for spelling in (name, unquote(name)):
                if spelling.lower() in self._members or spelling.lower() in self._parsed:
                    return spelling
        return None

    def change(self, part: str) -> Element:
        """The part's XML, which `save` will write as it is then."""
        self._changed[part.lower()] = part
        return self.xml(part)

    def add(self, kind: str, root: Element) -> str:
        """Give the document a part of a kind that it lacks, such as "comments"."""
        if _CONTENT_TYPES.lower() not in self._members:
            raise _damaged(f"it has no {_CONTENT_TYPES}")
        names = (posixpath.join(posixpath.dirname(self.main), f"{kind}{number or ''}.xml") for number in count())
        name = next(name for name in names if name.lower() not in self._members)
        self._parsed[name.lower()], self._changed[name.lower()] = root, name

        types = self.change(_CONTENT_TYPES)
        if not any(entry.get("PartName", "").lower() == f"/{name}".lower() for entry in types):
            media_type = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
            etree.SubElement(
                types, types.tag.replace("}Types", "}Override"), PartName=f"/{name}", ContentType=media_type
            )

        if (listing := _relationships_of(self.main)).lower() not in self._members:
            self._parsed[listing.lower()] = etree.fromstring(f'<Relationships xmlns="{_RELATIONSHIPS}"/>')
        links = self.change(listing)
        for dangling in list(self._links(self.main, kind)):
            links.remove(dangling)
        taken = {link.get("Id") for link in links}
        family = next(self._links("", "officeDocument")).get("Type", "").rpartition("/")[0]
        etree.SubElement(
            links,
            f"{{{_RELATIONSHIPS}}}Relationship",
            Id=next(f"rId{number}" for number in count(1) if f"rId{number}" not in taken),
            Type=f"{family}/{kind}",
            Target=posixpath.basename(name),
        )
        return name

    def save(self, stream: BinaryIO) -> None:
        added = [ZipInfo(name) for key, name in self._changed.items() if key not in self._members]
        with _unpacking(), ZipFile(stream, "w") as archive:
            for member in (*self._members.values(), *added):
                if (key := member.filename.lower()) in self._changed:
                    tree = self._parsed[key].getroottree()
                    data = etree.tostring(tree, encoding="UTF-8", xml_declaration=True, standalone=True)
                    archive.writestr(copy.copy(member), data, ZIP_DEFLATED)
                else:
                    with self._archive.open(member) as old, archive.open(copy.copy(member), "w") as new:
                        shutil.copyfileobj(old, new)
