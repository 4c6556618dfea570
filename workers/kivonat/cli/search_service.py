"""The indexer and the pages, as children of `up`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from kivonat.cli.output import WRONG_CALL, say
from kivonat.cli.search_options import Web
from kivonat.errors import SetupError
from kivonat.search.backend import Busy
from kivonat.search.opening import open_index
from kivonat.search.retry import Retry
from kivonat.stages.setup import Setup
from kivonat.stream.cluster import Cluster
from kivonat.stream.local.child import child

# In a backfill the workers come first, and the index catches up.
_INDEXER_NICENESS = 15


@contextmanager
def search_service(
    cluster: Cluster,
    place: str,
    feedback: Path,
    port: int | None,
    setup: Setup,
    web: Web,
    indexer_metrics: tuple[str, int | None],
    pages_metrics: tuple[str, int | None],
) -> Iterator[Callable[[], None]]:
    """Gives a function to call now and then, which starts again a child that has died."""
    try:
        Retry(say)(lambda: open_index(place, to_write=True)).close()
    except Busy as error:
        say(f"Going on without search: {error}")
        yield lambda: None
        return
    # By the environment, which keeps passwords off the command line.
    settings = {
        "index": _variables(
            index=place,
            metrics_host=indexer_metrics[0],
            metrics_port=indexer_metrics[1],
            **_values_of(cluster),
        ),
        "serve": _variables(
            index=place,
            feedback=feedback,
            port=port,
            model=setup.model,
            entailment=setup.entailment,
            metrics_host=pages_metrics[0],
            metrics_port=pages_metrics[1],
            **_values_of(web),
            **_values_of(cluster),
        ),
    }
    with ExitStack() as stack:
        running: dict[str, Any] = {}

        def watch() -> None:
            for command, variables in settings.items():
                status = running[command].poll() if command in running else 0
                if status == WRONG_CALL:
                    raise SetupError(f"`kivonat {command}` stopped, so the workers were stopped too")
                if status is not None:
                    program = (sys.executable, "-P", "-m", "kivonat", command)
                    running[command] = stack.enter_context(child("guard", "", *program, variables=variables))
                    if command == "index":
                        os.setpriority(os.PRIO_PGRP, running[command].pid, _INDEXER_NICENESS)

        watch()
        yield watch


def _values_of(options: Cluster | Web) -> dict[str, object]:
    return {field.name: getattr(options, field.name) for field in fields(options)}


def _variables(**values: object) -> dict[str, str | None]:
    """What is not set must not be inherited either: `up` and `serve` mean different ports."""
    texts = {name: " ".join(value) if isinstance(value, tuple) else value for name, value in values.items()}
    return {
        f"KIVONAT_{name.upper()}": None if text in (None, "") else str(text) for name, text in texts.items()
    }
