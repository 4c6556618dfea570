"""`kivonat editors`: who may log in to the editors' pages."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from kivonat.cli.options import AsJson
from kivonat.cli.output import out, print_json, print_table, say
from kivonat.cli.search_options import DEFAULT_FEEDBACK
from kivonat.desk.feedback import Feedback
from kivonat.desk.logins import Logins

app = App(name="editors", help="Give editors their logins, and revoke them. The pages may be running.")

FeedbackFile = Annotated[Path, Parameter(help="The SQLite file that the pages were started with.")]


@app.command
def add(name: str, /, *, feedback: FeedbackFile = DEFAULT_FEEDBACK) -> None:
    """Print a new key for this editor. An earlier key of theirs stops working."""
    logins = Logins(Feedback(feedback))
    known = [editor.name for editor in logins.editors()]
    name, key = logins.add(name)
    if name in known:
        say(f"{name} has a new key in {feedback}. The earlier one no longer works.")
    else:
        say(f"Added {name} to {feedback}.")
    if not known:
        say("The editors' pages now need a login, on this machine too.")
    say("The key is shown only this once:")
    out.print(key, soft_wrap=True)


@app.command(name="list")
def list_editors(*, feedback: FeedbackFile = DEFAULT_FEEDBACK, as_json: AsJson = False) -> None:
    """Print every editor, with when they were added and revoked."""
    editors = Logins(Feedback(feedback, create=False)).editors()
    if as_json:
        for editor in editors:
            print_json(editor._asdict())
    elif editors:
        rows = [[editor.name, editor.added, editor.revoked or ""] for editor in editors]
        print_table(["Editor", "Added", "Revoked"], rows)
    else:
        say(f"There are no editors in {feedback}.")


@app.command
def revoke(name: str, /, *, feedback: FeedbackFile = DEFAULT_FEEDBACK) -> None:
    """End this editor's key and sessions at once. Their work stays, under their name."""
    say(f"{Logins(Feedback(feedback, create=False)).revoke(name)} can no longer log in.")
