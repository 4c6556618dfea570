"""The XML parts of a DOCX, parsed within limits."""

import zipfile
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from kivonat.documents.limits import MAX_DOCX_DEPTH, MAX_DOCX_NODES, MAX_UNPACKED_BYTES, over_limit
from kivonat.errors import Refused


class Parts:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._depth = self._nodes = 0

    def tree(self, name: str) -> Element:
        """Parse the XML and drop its namespaces, which differ between strict and ordinary files."""
        if name not in self._archive.namelist():
            return Element("missing")
        if self._archive.getinfo(name).file_size > MAX_UNPACKED_BYTES:
            raise over_limit("unpacked DOCX", MAX_UNPACKED_BYTES // 10**6, "MB")
        with self._archive.open(name) as part:
            xml = part.read(MAX_UNPACKED_BYTES)
        self._count(xml.count(b"="))  # attributes, before the parser gathers a tag's own
        builder, parser = TreeBuilder(), expat.ParserCreate()

        def start(tag: str, attributes: dict[str, str]) -> None:
            self._count(1)
            self._depth += 1
            if self._depth > MAX_DOCX_DEPTH:
                raise over_limit("DOCX", MAX_DOCX_DEPTH, "levels of nesting")
            builder.start(_local(tag), {_local(key): value for key, value in attributes.items()})

        def end(tag: str) -> None:
            self._depth -= 1
            builder.end(_local(tag))

        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = builder.data
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.Parse(xml, True)
        return builder.close()

    def _count(self, nodes: int) -> None:
        self._nodes += nodes
        if self._nodes > MAX_DOCX_NODES:
            raise over_limit("DOCX", MAX_DOCX_NODES, "elements and attributes")


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _refuse_doctype(*_: object) -> None:
    """A DOCTYPE's entities could multiply the text."""
    raise Refused("unreadable", "the DOCX has a DOCTYPE, which the format forbids; save it again from Word")
