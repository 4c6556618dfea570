"""Commands that write to the ingest topic: `publish`, `withdraw` and `reprocess`."""

import sys
from collections.abc import Iterable
from typing import Annotated

from cyclopts import Parameter
from cyclopts.validators import Number

from kivonat.cli.cluster_options import DEFAULT_CLUSTER, ClusterOptions, exit_on_signals
from kivonat.cli.options import ListingFile, Paths, required
from kivonat.cli.output import REFUSED, Refusals, complain, plain, say, with_progress
from kivonat.documents import Item
from kivonat.documents.reading import read_paths
from kivonat.errors import Refused, SetupError
from kivonat.messages import MAX_VERSION, Decision, parse_input
from kivonat.stream.client import Client
from kivonat.stream.cluster import Cluster
from kivonat.stream.forecast import Fate, Forecast, Sent
from kivonat.stream.reprocessing import reprocess_results
from kivonat.stream.topics import ensure_ingest_topic
from kivonat.stream.wire import origin_at

NoCheck = Annotated[bool, Parameter(help="Only send; do not read the topics to tell what will come of it.")]


def publish(
    *paths: Paths,
    listing: ListingFile = None,
    # Not from KIVONAT_VERSION, which more often names the release to install.
    version: Annotated[int, Parameter(validator=Number(gte=0, lte=MAX_VERSION), allow_config=False)] = 1,
    no_check: NoCheck = False,
    cluster: ClusterOptions = DEFAULT_CLUSTER,
) -> None:
    """Write the decisions in these files and folders to the ingest topic, and name those that will not stand.

    Parameters
    ----------
    version
        The version of the decisions that state none.
    """
    refusals = Refusals()
    if fates := _send(read_paths(required(paths), version, listing, say), cluster, refusals, no_check):
        lost = [_why_not(sent, fate) for sent, fate in fates if not fate.takes_effect]
        for reason in lost:
            say(reason)
        for sent, fate in fates:
            if not isinstance(sent.message, Decision) and not fate.is_known:
                say(_unknown(sent))
        if len(lost) < len(fates):
            say(f"Published {len(fates) - len(lost):,} to {cluster.decisions}")
        if lost:
            say(f"Sent {len(lost):,} to {cluster.decisions} that will be superseded")
    sys.exit(refusals.status)


def withdraw(
    *ids: str,
    up_to: Annotated[int | None, Parameter(name="--up-to")] = None,
    no_check: NoCheck = False,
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
    refusals = Refusals()
    for sent, fate in _send(items, cluster, refusals, no_check):
        if fate.is_known and fate.takes_effect:
            say(f"{plain(sent.message.id)}: will be withdrawn up to version {fate.standing.version}")
        else:
            complain(_why_not(sent, fate) if fate.is_known else _unknown(sent))
            refusals.status = REFUSED
    sys.exit(refusals.status)


def reprocess(*, cluster: ClusterOptions = DEFAULT_CLUSTER) -> None:
    """Run what stands on the results topic through the workers' present model.

    A correction or a withdrawal that is published meanwhile still wins.
    """
    exit_on_signals()
    refusals = Refusals()
    count = 0
    with Client(cluster) as client:
        for name, refusal in with_progress(reprocess_results(client), "Reprocessing"):
            if refusal:
                refusals.report(name, refusal)
            else:
                count += 1
    say(f"Sent {count:,} to {cluster.decisions} to be reprocessed")
    sys.exit(refusals.status)


def _send(
    items: Iterable[Item], cluster: Cluster, refusals: Refusals, no_check: bool
) -> list[tuple[Sent, Fate]]:
    """Sends whatever the check may find. Gives each message's fate, or says that they are not known."""
    exit_on_signals()
    with Client(cluster) as client:
        client.call(ensure_ingest_topic(cluster))
        forecast, why_not = None, "--no-check was given"
        try:
            forecast = None if no_check else Forecast(client)
        except SetupError as error:
            why_not = str(error)
        sent = _send_each(client, items, refusals)
        try:
            if forecast and sent:
                fates = forecast.fates(sent)
                if not forecast.saw_ingest:
                    say(f"Could not check what is still on its way: cannot read {cluster.decisions}")
                return list(zip(sent, fates, strict=True))
        except SetupError as error:
            why_not = str(error)
    say(f"Sent {len(sent):,} to {cluster.decisions}")
    if sent:
        say(f"Could not check for higher versions, withdrawals or unknown ids: {why_not}")
    return []


def _send_each(client: Client, items: Iterable[Item], refusals: Refusals) -> list[Sent]:
    answers = []
    for place, content in with_progress(items, "Publishing"):
        if isinstance(content, Refused):
            refusals.report(place, content)
            continue
        try:
            answer = client.publish(content)
        except Refused as refusal:
            refusals.report(f"{place} (id {plain(content.id)})", refusal)
        else:
            is_decision = isinstance(content, Decision)
            answers.append(
                (Decision(content.id, "", content.version or 0) if is_decision else content, answer)
            )
    client.flush()
    return [Sent(message, origin_at(answer.result())) for message, answer in answers]


def _why_not(sent: Sent, fate: Fate) -> str:
    message, version = sent.message, fate.standing.version
    doubt = "" if fate.is_certain else " (unless what is still on its way becomes a dead letter)"
    if not isinstance(message, Decision):
        return (
            f"{plain(message.id)}: version {version} stays{doubt}; `withdraw --up-to {version}` takes it off"
        )
    winner = f"the withdrawal of version {version}" if fate.standing.withdrawn else f"version {version}"
    return (
        f"{plain(message.id)}: version {message.version} will be superseded by {winner}{doubt}; "
        f"to replace that, publish it as version {version + 1}"
    )


def _unknown(sent: Sent) -> str:
    return (
        f"{plain(sent.message.id)}: unknown id: no such decision was found. "
        "The withdrawal was sent all the same, in case one is on its way"
    )
