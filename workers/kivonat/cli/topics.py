"""Commands for the public topics: `topics`, `publish`, `withdraw` and `results`."""

import sys
from collections.abc import Iterable
from typing import Annotated

from cyclopts import Parameter

from kivonat.cli.cluster_options import DEFAULT_CLUSTER, ClusterOptions, exit_on_signals
from kivonat.cli.options import AsJson, Paths, required
from kivonat.cli.output import DONE, Refusals, out, print_result, say, with_progress
from kivonat.documents import Item, read_paths
from kivonat.errors import Refused, SetupError
from kivonat.messages import parse_input
from kivonat.stream.client import Client
from kivonat.stream.cluster import Cluster
from kivonat.stream.results import read_results
from kivonat.stream.topics import differences, ensure_topics


def topics(*, cluster: ClusterOptions = DEFAULT_CLUSTER) -> None:
    """Create the topics that are missing, and name each setting of the others that differs from ours."""
    with Client(cluster) as client:
        client.call(ensure_topics(cluster))
        for difference in client.call(differences(cluster)):
            say(f"warning: {difference}")
    out.print("\n".join(cluster.topics))


def publish(*paths: Paths, cluster: ClusterOptions = DEFAULT_CLUSTER) -> None:
    """Write the decisions in these files and folders to the ingest topic."""
    _publish(read_paths(required(paths)), cluster)


def withdraw(
    *ids: str,
    up_to: Annotated[int | None, Parameter(name="--up-to")] = None,
    cluster: ClusterOptions = DEFAULT_CLUSTER,
) -> None:
    """Take decisions off the results topic. Only a higher version publishes one again.

    Parameters
    ----------
    ids
        The decisions' ids.
    up_to
        Withdraw this version and all below it. Without it, every version seen so far.
    """
    if not ids:
        raise SetupError("name at least one id")
    try:
        items = [Item(name, parse_input({"id": name, "version": up_to, "withdrawn": True})) for name in ids]
    except Refused as refusal:
        raise SetupError(f"wrong id or version: {refusal}") from None
    _publish(items, cluster)


def results(
    *, follow: bool = False, as_json: AsJson = False, cluster: ClusterOptions = DEFAULT_CLUSTER
) -> None:
    """Print the result that now stands for each decision.

    Parameters
    ----------
    follow
        Then keep printing results as they come.
    """
    exit_on_signals(DONE if follow else None)
    refusals = Refusals()
    with Client(cluster) as client:
        for place, result in read_results(client, follow=follow):
            if isinstance(result, Refused):
                refusals.report(place, result)
            else:
                print_result(result, as_json)
    sys.exit(refusals.status)


def _publish(items: Iterable[Item], cluster: Cluster) -> None:
    exit_on_signals()
    refusals = Refusals()
    count = 0
    with Client(cluster) as client:
        client.call(ensure_topics(cluster))
        for origin, content in with_progress(items, "Publishing"):
            try:
                if isinstance(content, Refused):
                    raise content
                client.publish(content)
                count += 1
            except Refused as refusal:
                refusals.report(origin, refusal)
        client.flush()
    say(f"Published {count:,} to {cluster.decisions}")
    sys.exit(refusals.status)
