"""Commands that look at the topics: `topics` and `results`."""

import re
import sys
from contextlib import suppress
from datetime import UTC, datetime
from typing import Literal

from kivonat.cli.cards import print_result
from kivonat.cli.cluster_options import DEFAULT_CLUSTER, ClusterOptions, exit_on_signals
from kivonat.cli.options import AsJson
from kivonat.cli.output import DONE, Refusals, out, say
from kivonat.cli.spreadsheet import Spreadsheet
from kivonat.errors import Refused, SetupError
from kivonat.stream.client import Client
from kivonat.stream.results import place_of, result_in, standing_records
from kivonat.stream.topics import differences, ensure_topics


def topics(*, cluster: ClusterOptions = DEFAULT_CLUSTER) -> None:
    """Create the topics that are missing, and name each setting of the others that differs from ours."""
    with Client(cluster) as client:
        client.call(ensure_topics(cluster))
        for difference in client.call(differences(cluster)):
            say(f"warning: {difference}")
    out.print("\n".join(cluster.topics))


def results(
    *,
    follow: bool = False,
    since: str | None = None,
    as_json: AsJson = False,
    csv: bool = False,
    separator: Literal[",", ";"] = ",",
    cluster: ClusterOptions = DEFAULT_CLUSTER,
) -> None:
    """Print the result that now stands for each decision.

    Parameters
    ----------
    follow
        Then keep printing results as they come.
    since
        Only what was published or withdrawn at or after this time: 2025-10-01, or 2025-10-01T08:00Z.
        Without a zone, it is local time.
    csv
        Print a row for each, with its brief and without its text.
    separator
        Between the cells. Excel expects a semicolon where the decimal mark is a comma.
    """
    if csv and as_json:
        raise SetupError("choose --csv or --json")
    earliest = None if since is None else _time_of(since)
    exit_on_signals(DONE if follow else None)
    refusals = Refusals()
    with Client(cluster) as client:
        records = standing_records(client, follow=follow, since=earliest)
        sheet = Spreadsheet(separator) if csv else None
        for record in records:
            result = result_in(record.value or b"")
            if isinstance(result, Refused):
                refusals.report(place_of(record), result)
            elif sheet:
                sheet.add(result, datetime.fromtimestamp(record.timestamp / 1000, UTC))
            else:
                print_result(result, as_json)
    sys.exit(refusals.status)


def _time_of(text: str) -> datetime:
    # The dashes are required, or a count of seconds could pass for a date.
    with suppress(ValueError, OverflowError):
        if re.match(r"\d{4}-\d\d-\d\d", text):
            return datetime.fromisoformat(text).astimezone()
    raise SetupError(f"--since takes a time such as 2025-10-01 or 2025-10-01T08:00Z, not {text!r}")
