"""Commands that look at the topics: `topics` and `results`."""

import sys

from kivonat.cli.cards import print_result
from kivonat.cli.cluster_options import DEFAULT_CLUSTER, ClusterOptions, exit_on_signals
from kivonat.cli.options import AsJson
from kivonat.cli.output import DONE, Refusals, out, say
from kivonat.errors import Refused
from kivonat.stream.client import Client
from kivonat.stream.results import read_results
from kivonat.stream.topics import differences, ensure_topics


def topics(*, cluster: ClusterOptions = DEFAULT_CLUSTER) -> None:
    """Create the topics that are missing, and name each setting of the others that differs from ours."""
    with Client(cluster) as client:
        client.call(ensure_topics(cluster))
        for difference in client.call(differences(cluster)):
            say(f"warning: {difference}")
    out.print("\n".join(cluster.topics))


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
