"""What the commands that use the index share."""

from dataclasses import dataclass, field
from typing import Annotated

from cyclopts import Parameter, validators
from platformdirs import user_data_path

DEFAULT_FOLDER = user_data_path("kivonat")
DEFAULT_INDEX = str(DEFAULT_FOLDER / "index")
DEFAULT_FEEDBACK = DEFAULT_FOLDER / "feedback.sqlite"

IndexPlace = Annotated[
    str, Parameter(name="--index", help="A folder, or OpenSearch as http://HOST:9200/NAME.")
]


@dataclass(frozen=True, kw_only=True)
class Web:
    """How the pages are served.

    Parameters
    ----------
    host
        The address to listen on.
    public_host
        A name under which others reach the pages, as through a proxy.
    token
        A shared key for the editors' pages and API. Use the variable, since a command line is visible
        to other users.
    rate
        Requests a minute from one address; a write counts as ten.
    no_encoder
        Changes nothing, since questions are answered without the encoder.
    """

    host: str = "127.0.0.1"
    public_host: tuple[str, ...] = ()
    token: str | None = field(default=None, repr=False)
    rate: Annotated[int, Parameter(validator=validators.Number(gte=10))] = 1200
    no_encoder: bool = False


WebOptions = Annotated[Web, Parameter(name="*", group="Pages")]
DEFAULT_WEB = Web()
