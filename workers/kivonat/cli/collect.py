"""`kivonat collect`: the public collection, into the ingest topic or a folder."""

import sqlite3
import time
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Annotated, NoReturn

from cyclopts import Parameter
from cyclopts.validators import Number

from kivonat.cli.cluster_options import DEFAULT_CLUSTER, ClusterOptions, exit_on_signals
from kivonat.cli.output import DONE, REFUSED, complain, say
from kivonat.cli.search_options import DEFAULT_FOLDER
from kivonat.documents.collection.collector import Collector, Destination
from kivonat.documents.collection.folder import collecting_into_folder
from kivonat.documents.collection.protocol import Unavailable
from kivonat.documents.collection.site import Site
from kivonat.documents.collection.state import State
from kivonat.errors import SetupError
from kivonat.stream.collecting import collecting_into_topic

_INTERVAL, _LOOPBACK_INTERVAL = 900, 2

Seconds = Annotated[float | None, Parameter(validator=Number(gte=0, lte=30 * 86_400))]


def collect(
    *,
    address: Annotated[str, Parameter(name="--from")],
    out: Path | None = None,
    once: bool = False,
    pause: Seconds = None,
    interval: Seconds = None,
    state: Path | None = None,
    cluster: ClusterOptions = DEFAULT_CLUSTER,
) -> int:
    """Follow the public collection into the ingest topic: first all that it holds, then what is new.

    Stop it at any time. The same command goes on from there.

    Parameters
    ----------
    address
        The site, as https://HOST.
    out
        Write the files and a listing to this folder instead.
    once
        End when there is nothing more to fetch.
    pause
        Seconds between two requests. Without it, 2, or none on loopback.
    interval
        Seconds between two looks for what is new. Without it, 900, or 2 on loopback.
    state
        The file that tells what went to the topic. Without it, one in Kivonat's data folder.
    """
    if out and state:
        raise SetupError("--out keeps its state in that folder; leave --state out")
    exit_on_signals(None if once else DONE)
    with closing(Site(address, pause, say)) as site:
        opening: AbstractContextManager[tuple[Destination, State]] = (
            collecting_into_folder(out)
            if out
            else collecting_into_topic(cluster, site.address, state, DEFAULT_FOLDER)
        )
        try:
            with opening as (destination, known):
                place = out or f"{cluster.decisions}, with the state in {known.path}"
                say(f"Collecting from {site.address} into {place}")
                collector = Collector(site, destination, known, say)
                if once:
                    return _once(collector)
                usual = _LOOPBACK_INTERVAL if site.is_loopback else _INTERVAL
                _follow(collector, usual if interval is None else interval)
        except sqlite3.Error as error:
            raise SetupError(f"cannot keep the collector's state: {error}") from None


def _once(collector: Collector) -> int:
    try:
        collector.catch_up()
    except Unavailable as error:
        raise SetupError(f"{error}. Run the same command later, and it goes on from here") from None
    finally:
        say(collector.summary)
    return REFUSED if collector.waiting or collector.found_a_gap else DONE


def _follow(collector: Collector, interval: float) -> NoReturn:
    is_up_to_date = False
    while True:
        try:
            collector.catch_up()
        except Unavailable as error:
            complain(f"{error}. Going on in {interval:g} s")
            is_up_to_date = False
        else:
            if collector.counts or not is_up_to_date:
                say(f"{collector.summary}. Looking for more every {interval:g} s; Ctrl-C stops.")
            is_up_to_date = True
        time.sleep(interval)
