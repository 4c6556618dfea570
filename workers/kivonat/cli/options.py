"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from kivonat.errors import SetupError
from kivonat.stages.setup import Setup

Paths = Annotated[
    Path, Parameter(allow_leading_hyphen=False, help="Files or folders; `-` is standard input.")
]
ListingFile = Annotated[
    Path | None, Parameter(help="A CSV, XLSX or JSON file whose rows give each file its fields.")
]
AsJson = Annotated[bool, Parameter(name="--json", help="Print one JSON object a line.")]
NoEncoder = Annotated[bool, Parameter(help="Leave the encoder out, even though its extra is installed.")]
SetupOptions = Annotated[Setup, Parameter(name="*", group="Extraction")]
DEFAULT_SETUP = Setup()


def required(paths: tuple[Path, ...]) -> tuple[Path, ...]:
    if not paths:
        raise SetupError("name at least one file or folder, or `-` for standard input")
    return paths
