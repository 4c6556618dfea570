"""`kivonat dead-letters`: inspect and retry refused messages."""

import sys
from typing import Annotated

from cyclopts import App, Parameter

from kivonat.cli.cluster_options import DEFAULT_CLUSTER, ClusterOptions, exit_on_signals
from kivonat.cli.options import AsJson
from kivonat.cli.output import Refusals, out, plain, print_json, say, with_progress
from kivonat.errors import Refused
from kivonat.stream import dead_letters
from kivonat.stream.client import Client
from kivonat.stream.results import place_of

app = App(name="dead-letters", help="Inspect and retry refused messages.")


@app.command(name="list")
def list_letters(
    *,
    as_json: AsJson = False,
    replayed_too: Annotated[bool, Parameter(name="--all", help="Also those already replayed.")] = False,
    cluster: ClusterOptions = DEFAULT_CLUSTER,
) -> None:
    """Print each dead letter's origin, stage and cause. With --json, its input too."""
    exit_on_signals()
    refusals = Refusals()
    with Client(cluster) as client:
        for record in dead_letters.records(client, replayed_too=replayed_too):
            try:
                letter = dead_letters.letter_in(record)
            except Refused as refusal:
                refusals.report(place_of(record), refusal)
                continue
            if as_json:
                print_json(letter)
            else:
                name = letter.id or (record.key or b"-").decode(errors="replace")
                line = f"{place_of(letter.origin)} {name}: {letter.stage}, {letter.cause}: {letter.message}"
                out.print(plain(line), soft_wrap=True)
    sys.exit(refusals.status)


@app.command
def replay(*, cluster: ClusterOptions = DEFAULT_CLUSTER) -> None:
    """Publish the input of each dead letter again, once. What is refused again becomes a new letter."""
    exit_on_signals()
    refusals = Refusals()
    count = 0
    with Client(cluster) as client:
        for record, refusal in with_progress(dead_letters.replay(client), "Replaying"):
            if refusal:
                refusals.report(place_of(record), refusal)
            else:
                count += 1
    say(f"Replayed {count:,} to {cluster.decisions}")
    sys.exit(refusals.status)
