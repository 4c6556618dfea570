"""`kivonat check`: written summaries against their sources."""

from pathlib import Path

import msgspec
from rich.text import Text

from kivonat.cli.options import AsJson, Paths, required
from kivonat.cli.output import Refusals, out, plain, print_findings, print_json, with_progress
from kivonat.documents import read_paths
from kivonat.errors import Refused
from kivonat.languages import LanguageCode
from kivonat.messages import Decision
from kivonat.stages.check import check_written
from kivonat.stages.setup import Setup


def check(
    *paths: Paths, as_json: AsJson = False, model: Path | None = None, language: LanguageCode | None = None
) -> int:
    """Check each row's `summary` against its `text`, and suggest a repair where one is clear.

    Parameters
    ----------
    model
        A folder made by `kivonat train`.
    language
        The language of rows that do not state theirs.
    """
    setup = Setup(model=model, language=language)
    setup.verify()
    refusals = Refusals()
    for origin, content in with_progress(read_paths(required(paths)), "Checking"):
        try:
            if not isinstance(content, Decision):
                raise (
                    content
                    if isinstance(content, Refused)
                    else Refused("wrong_schema", "the row has no `text`")
                )
            verdict = check_written(content, setup)
        except Refused as refusal:
            refusals.report(origin, refusal)
            continue
        if as_json:
            print_json({"id": content.id} | msgspec.structs.asdict(verdict))
        else:
            word = ("faithful", "green") if verdict.faithful else ("not faithful", "red")
            out.print(Text.assemble((plain(content.id), "bold"), "  ", word))
            print_findings(verdict)
    return refusals.status
