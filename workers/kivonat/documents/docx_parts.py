"""The XML parts of a DOCX, parsed within limits."""

import posixpath
import zipfile
from collections.abc import Callable
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from kivonat.documents.limits import MAX_DOCX_NODES, MAX_UNPACKED_BYTES, over_limit
from kivonat.errors import Refused


class Parts:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._entries = {entry.filename.replace("\\", "/").lower(): entry for entry in archive.infolist()}
        self._uncounted: list[bytes] = []
        self._nodes = 0
        main = self._targets("").get("officeDocument", "word/document.xml")
        self._names = self._targets(main) | {"document": main}

    def tree(self, kind: str, shrink: Callable[[bytes], bytes]) -> Element:
        """The part of this kind, such as `styles`. A missing one is empty."""
        return _parse(shrink(self._read(self._names.get(kind, f"word/{kind}.xml"))))

    def _targets(self, source: str) -> dict[str, str]:
        """The parts that a part refers to, by kind."""
        folder, name = posixpath.split(source)
        relations = _parse(self._read(posixpath.join(folder, "_rels", f"{name}.rels")))
        targets = {each.get("Type", "").rpartition("/")[2]: each.get("Target", "") for each in relations}
        return {kind: posixpath.join(folder, target) for kind, target in targets.items()}

    def _read(self, name: str) -> bytes:
        if not (entry := self._entries.get(posixpath.normpath(name).lstrip("/").lower())):
            return b"<missing/>"
        if entry.file_size > MAX_UNPACKED_BYTES:
            raise over_limit("unpacked DOCX", MAX_UNPACKED_BYTES // 10**6, "MB")
        with self._archive.open(entry) as part:
            xml = part.read(MAX_UNPACKED_BYTES)
        self._count(xml)
        return xml

    def _count(self, xml: bytes) -> None:
        """A node takes at least a byte, so the parts of an ordinary file need no counting."""
        self._uncounted.append(xml)
        if self._nodes + sum(map(len, self._uncounted)) > MAX_DOCX_NODES:
            for each in self._uncounted:
                self._nodes += each.count(b"<") - each.count(b"</") + each.count(b"=")
            self._uncounted.clear()
        if self._nodes > MAX_DOCX_NODES:
            raise over_limit("DOCX", MAX_DOCX_NODES, "elements and attributes")


def _parse(xml: bytes) -> Element:
    """Tags lose their namespaces, which differ between strict and ordinary files."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.StartDoctypeDeclHandler = _refuse_doctype
    parser.Parse(xml, True)
    root = builder.close()
    local = {name: name.rpartition(":")[2] for name in parser.intern if name}
    for element in root.iter():
        element.tag = local[element.tag]
    return root


def _refuse_doctype(*_: object) -> None:
    """A DOCTYPE's entities could multiply the text."""
    raise Refused("unreadable", "the DOCX has a DOCTYPE, which the format forbids; save it again from Word")


def attribute(element: Element, name: str = "val") -> str | None:
    if (usual := element.get("w:" + name)) is not None:
        return usual
    return next((value for key, value in element.items() if key.rpartition(":")[2] == name), None)


def child(parent: Element | None, *path: str) -> Element | None:
    """Several times quicker than `find` with a path."""
    for tag in path:
        if parent is None:
            break
        parent = parent.find(tag)
    return parent


def value_of(parent: Element | None, *path: str) -> str | None:
    element = child(parent, *path)
    return None if element is None else attribute(element)


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")


def number_in(value: str | None, default: int) -> int:
    try:
        return int((value or "")[:10])
    except ValueError:
        return default
