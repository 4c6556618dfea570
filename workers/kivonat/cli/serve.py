"""`kivonat serve`."""

from pathlib import Path

from threadpoolctl import threadpool_limits

from kivonat.ask.adviser import Adviser
from kivonat.ask.ranking import Steps
from kivonat.cli.cluster_options import DEFAULT_CLUSTER, ClusterOptions, exit_on_signals
from kivonat.cli.output import DONE, say
from kivonat.cli.search_options import DEFAULT_FEEDBACK, DEFAULT_INDEX, DEFAULT_WEB, IndexPlace, WebOptions
from kivonat.desk.changes import Changes
from kivonat.desk.courier import Courier
from kivonat.desk.edited_library import EditedLibrary
from kivonat.desk.feedback import Feedback
from kivonat.errors import SetupError
from kivonat.models.asker import asker_of
from kivonat.search.analysis import analyser_of
from kivonat.search.backend import NoIndex, Outdated, Unavailable
from kivonat.search.renewal import open_to_read
from kivonat.search.retry import Retry
from kivonat.search.stamps import require_current
from kivonat.stages.check import load_entailment
from kivonat.stages.setup import Setup
from kivonat.stream import monitor
from kivonat.web.app import is_loopback, listen, run_server
from kivonat.web.site import Site

_USUAL_PORT = 8000
_USUAL_METRICS_PORT = 9408


def serve(
    *,
    place: IndexPlace = DEFAULT_INDEX,
    feedback: Path = DEFAULT_FEEDBACK,
    port: int | None = None,
    model: Path | None = None,
    entailment: bool = False,
    wait: bool = False,
    metrics_host: str = "127.0.0.1",
    metrics_port: int | None = None,
    web: WebOptions = DEFAULT_WEB,
    cluster: ClusterOptions = DEFAULT_CLUSTER,
) -> None:
    """Serve the search pages and their JSON API until stopped.

    With --broker, edits go to the results topic. Without it, they are written to the index.

    Parameters
    ----------
    feedback
        The SQLite file that keeps edits, logins, ratings and reviews.
    port
        Without it, 8000, or a free one if that is taken.
    model
        The model for uploaded decisions, questions and the blind review.
    entailment
        Check pasted summaries with an entailment model too. It needs the extra of that name.
    wait
        If there is no index yet, wait until the indexer has made one.
    metrics_host
        The address of /metrics and /healthz.
    metrics_port
        Without it, 9408, or a free one if that is taken.
    """
    exit_on_signals(DONE)
    threadpool_limits(1, "blas")
    setup = Setup(model=model, entailment=entailment)
    setup.verify()
    load_entailment(setup)
    site: Site | None = None
    metrics = monitor.serve(metrics_host, metrics_port, _USUAL_METRICS_PORT, lambda: _problem_of(site))
    say(f"The pages' metrics are on {metrics}")
    retry = Retry(say, on=(Unavailable, NoIndex) if wait else ())
    index, store = retry(lambda: open_to_read(place, say)), Feedback(feedback)
    library = EditedLibrary(index, Changes(store))
    courier = Courier(Changes(store), index, place, cluster, say)
    listener = listen(web.host, port, _USUAL_PORT)
    is_public = bool(web.public_host) or not is_loopback(listener)
    for language in library.languages():
        analyser_of(language)
    adviser = Adviser(library, asker_of(model), Steps())
    site = Site(library, adviser, store, setup, web.token, is_public, courier.wake)
    courier.start()
    if is_public and not web.token and all(editor.revoked for editor in site.logins.editors()):
        say(
            "Others can reach this server, so the editors' pages are locked"
            " until you run `kivonat editors add NAME` or set KIVONAT_TOKEN."
        )
    run_server(site, listener, web.public_host, web.rate, say)


def _problem_of(site: Site | None) -> str | None:
    if site is None:
        return "the pages are starting, or waiting for the index"
    try:
        site.library.result("any")
        require_current(site.library.index)
    except Outdated as error:
        return str(error)
    except SetupError:
        return "the index does not answer"  # its own words may hold a path or an address
    return None
