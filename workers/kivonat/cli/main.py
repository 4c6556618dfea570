"""The `kivonat` command."""

import os
import sys
from importlib.metadata import version
from io import TextIOWrapper
from typing import TextIO

from cyclopts import App, CycloptsError, Group, Parameter
from cyclopts.config import Env

from kivonat.cli.output import REFUSED, WRONG_CALL, complain
from kivonat.errors import Refused, SetupError
from kivonat.process import collect_garbage_seldom

# Imported on use, so that no command pays for another's libraries. Hence their summaries stand here.
COMMANDS = {
    "Decisions": {
        "extract": ("extract:extract", "Print the extracts of files and folders, with no broker."),
        "run": ("system:run", "Print the extracts, through a Kafka and workers started for this run."),
        "check": ("check:check", "Check written summaries against their sources."),
        "readability": ("readability:readability", "Print the readability formulas of texts."),
    },
    "Stream": {
        "up": ("system:up", "Run the whole system, with its search pages, until stopped."),
        "broker": ("system:broker", "Run a local Kafka alone, on loopback, with the topics made."),
        "worker": ("system:worker", "Run one stage's worker."),
        "topics": ("topics:topics", "Create or check the topics on a cluster."),
        "publish": ("publish:publish", "Write decisions to the ingest topic."),
        "collect": ("collect:collect", "Follow the public collection, into the ingest topic or a folder."),
        "withdraw": ("publish:withdraw", "Take decisions off the results topic and the index."),
        "reprocess": ("publish:reprocess", "Run the standing results through the present model."),
        "results": ("topics:results", "Read the results topic."),
        "dead-letters": ("dead_letters:app", "List or replay refused messages."),
    },
    "Search": {
        "index": ("index:index", "Fill the index, from files or from the results topic."),
        "search": ("search:search", "Find decisions by words, case number or provision."),
        "ask": ("ask:ask", "Ask in everyday words. This is research, not legal advice."),
        "rerank": ("ask:rerank", "Order the answers of a question-and-answer archive."),
        "serve": ("serve:serve", "Serve the search pages and their API."),
        "editors": ("editors:app", "Add, list or revoke the editors' logins."),
        "feedback": ("feedback:app", "Report or export what readers and editors said."),
    },
    "Lab": {
        "train": ("train:train", "Make a model folder from a corpus."),
        "evaluate": ("evaluate:evaluate", "Score extracts or answers against references."),
        "cloze": ("readability:cloze", "Make Smart Cloze tests."),
        "validity": ("validity:validity", "Compare readability measures with readers' scores."),
    },
}

app = App(
    name="kivonat",
    help="The four sentences of a court decision that tell a lawyer whether to read on.",
    version=lambda: version("kivonat"),
    config=Env("KIVONAT_", command=False),
    default_parameter=Parameter(negative=()),
)
for title, commands in COMMANDS.items():
    group = Group.create_ordered(title)
    for place, (name, (target, summary)) in enumerate(commands.items()):
        app.command(f"kivonat.cli.{target}", name=name, help=summary, group=group, sort_key=place)


def main() -> None:
    collect_garbage_seldom()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Latin-2 terminal lacks a card's arrows
    try:
        try:
            app(exit_on_error=False)
        finally:
            sys.stdout.flush()
    except CycloptsError:
        sys.exit(WRONG_CALL)
    except SetupError as error:
        complain(str(error))
        sys.exit(WRONG_CALL)
    except Refused as error:
        complain(str(error))
        sys.exit(REFUSED)
    except BrokenPipeError:
        _discard(sys.stdout)  # the reader left, as `head` does
    except OSError as error:
        _discard(sys.stdout)
        try:
            complain(f"{error.filename or 'input or output failed'}: {error.strerror or error}")
        except OSError:
            _discard(sys.stderr)
        sys.exit(WRONG_CALL)


def _discard(stream: TextIO) -> None:
    """Python would fail again on what is unwritten, when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
