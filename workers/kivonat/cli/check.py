"""`kivonat check`: written summaries against their sources."""

from pathlib import Path
from typing import Literal

import msgspec
from threadpoolctl import threadpool_limits

from kivonat.cli.claims import print_check
from kivonat.cli.options import AsJson, Paths, required
from kivonat.cli.output import FAILED_CHECK, Refusals, print_json, with_progress
from kivonat.documents import read_paths
from kivonat.errors import Refused
from kivonat.languages import LanguageCode
from kivonat.messages import Decision
from kivonat.stages.check import check_written
from kivonat.stages.setup import Setup

_FAILING = {"contradicted": ("contradicted",), "unverified": ("contradicted", "unverified")}


def check(
    *paths: Paths,
    as_json: AsJson = False,
    fail_on: Literal["contradicted", "unverified"] | None = None,
    model: Path | None = None,
    language: LanguageCode | None = None,
    entailment: bool = False,
) -> int:
    """Check each row's `summary` against its `text`, claim by claim, and suggest a repair where one is clear.

    Parameters
    ----------
    fail_on
        Exit with status 3 if a summary has this verdict. `unverified` includes `contradicted`.
    model
        A folder made by `kivonat train`.
    language
        The language of rows that do not state theirs.
    entailment
        Ask an entailment model too. It needs the extra of that name.
    """
    setup = Setup(model=model, language=language, entailment=entailment)
    setup.verify()
    threadpool_limits(1, "blas")  # the matrices are small: more threads only spin
    refusals, verdicts = Refusals(), set()
    for origin, content in with_progress(read_paths(required(paths)), "Checking"):
        try:
            if not isinstance(content, Decision):
                raise (
                    content
                    if isinstance(content, Refused)
                    else Refused("wrong_schema", "the row has no `text`")
                )
            checked = check_written(content, setup)
        except Refused as refusal:
            refusals.report(origin, refusal)
            continue
        verdicts.add(checked.verdict)
        if as_json:
            print_json({"id": content.id} | msgspec.structs.asdict(checked))
        else:
            print_check(content.id, content.summary or "", checked)
    return FAILED_CHECK if fail_on and verdicts.intersection(_FAILING[fail_on]) else refusals.status
