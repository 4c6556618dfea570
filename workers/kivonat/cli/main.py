"""The `kivonat` command."""

import os
import sys
from importlib.metadata import version

from cyclopts import App, CycloptsError, Parameter
from cyclopts.config import Env

from kivonat.cli.output import REFUSED, WRONG_CALL, complain
from kivonat.errors import Refused, SetupError

# Imported on use, so that no command pays for another's libraries.
COMMANDS = {
    "extract": "extract:extract",
    "check": "check:check",
    "run": "system:run",
    "up": "system:up",
    "broker": "system:broker",
    "worker": "system:worker",
    "topics": "topics:topics",
    "publish": "topics:publish",
    "withdraw": "topics:withdraw",
    "results": "topics:results",
    "dead-letters": "dead_letters:app",
    "index": "index:index",
    "search": "search:search",
    "ask": "ask:ask",
    "rerank": "ask:rerank",
    "serve": "serve:serve",
    "feedback": "feedback:app",
    "readability": "readability:readability",
    "cloze": "readability:cloze",
    "validity": "validity:validity",
    "train": "train:train",
    "evaluate": "evaluate:evaluate",
}

app = App(
    name="kivonat",
    help="The four sentences of a court decision that tell a lawyer whether to read on.",
    version=lambda: version("kivonat"),
    config=Env("KIVONAT_", command=False),
    default_parameter=Parameter(negative=()),
)
for name, target in COMMANDS.items():
    app.command(f"kivonat.cli.{target}", name=name)


def main() -> None:
    try:
        app(exit_on_error=False)
    except CycloptsError:
        sys.exit(WRONG_CALL)
    except SetupError as error:
        complain(str(error))
        sys.exit(WRONG_CALL)
    except Refused as error:
        complain(str(error))
        sys.exit(REFUSED)
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
