"""`kivonat serve`."""

from pathlib import Path

from threadpoolctl import threadpool_limits

from kivonat.cli.cluster_options import exit_on_signals
from kivonat.cli.output import DONE, say
from kivonat.cli.search_options import DEFAULT_FEEDBACK, DEFAULT_INDEX, DEFAULT_WEB, IndexPlace, WebOptions
from kivonat.models.asker import asker_of
from kivonat.models.encoder import has_encoder
from kivonat.search.analysis import analyser_of
from kivonat.search.asking.adviser import Adviser
from kivonat.search.asking.ranking import Steps
from kivonat.search.backend import open_index
from kivonat.search.feedback import Feedback
from kivonat.search.library import Library
from kivonat.search.web.app import is_loopback, listen, run_server
from kivonat.search.web.site import Site
from kivonat.stages.setup import Setup

_USUAL_PORT = 8000


def serve(
    *,
    place: IndexPlace = DEFAULT_INDEX,
    feedback: Path = DEFAULT_FEEDBACK,
    port: int | None = None,
    model: Path | None = None,
    web: WebOptions = DEFAULT_WEB,
) -> None:
    """Serve the search pages and their JSON API until stopped.

    Parameters
    ----------
    feedback
        The SQLite file that keeps ratings and reviews.
    port
        Without it, 8000, or a free one if that is taken.
    model
        The model for uploaded decisions, questions and the blind review.
    """
    exit_on_signals(DONE)
    threadpool_limits(1, "blas")
    setup = Setup(model=model)
    setup.verify()
    library = Library(open_index(place))
    listener = listen(web.host, port, _USUAL_PORT)
    is_public = bool(web.public_host) or not is_loopback(listener)
    if is_public and not web.token:
        say("Others can reach this server, so the editors' pages are locked until KIVONAT_TOKEN is set.")
    for language in library.languages():
        analyser_of(language)
    adviser = Adviser(library, asker_of(model), Steps(encoder=has_encoder() and not web.no_encoder))
    site = Site(library, adviser, Feedback(feedback), setup, web.token, is_public)
    run_server(site, listener, web.public_host, web.rate, say)
