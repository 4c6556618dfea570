"""Every failure as a page in the reader's language, or as JSON for the API."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from msgspec import Struct
from starlette.exceptions import HTTPException

from kivonat.errors import Cause, Refused, SetupError
from kivonat.languages.folders import read_table
from kivonat.search.backend import Outdated
from kivonat.web.login import ask_to_log_in
from kivonat.web.site import as_json, language_of, page, words_of

_SOURCE_LANGUAGE = "en"  # of the messages in the code
_GROUPING = re.compile(r"(?<=\d),(?=\d{3})")


class Refusals(Struct):
    """The fields are explained in `hu/refusals.toml`."""

    causes: dict[Cause, str]
    messages: dict[str, str]


def explain(request: Request, error: Exception) -> Response:
    if request.url.path.startswith("/api/"):
        response = as_json({"error": _for_a_program(error)}, _status_of(error))
    elif _status_of(error) == 401:
        response = ask_to_log_in(request)
    else:
        status, message = _status_of(error), message_for_a_reader(error, language_of(request))
        response = page(request, "error.html", status, message=message)
    response.headers.update(getattr(error, "headers", None) or {})
    return response


def _status_of(error: Exception) -> int:
    if isinstance(error, HTTPException):
        return error.status_code
    if isinstance(error, Refused) and error.cause == "too_large":
        return 413
    if isinstance(error, Refused | RequestValidationError):
        return 422
    return 503 if isinstance(error, SetupError) else 500


def _for_a_program(error: Exception) -> str:
    if isinstance(error, HTTPException):
        return str(words_of(_SOURCE_LANGUAGE)["errors"].get(error.detail, error.detail))
    if isinstance(error, RequestValidationError):
        return "; ".join(map(_worded, error.errors()))
    return error.message if isinstance(error, Refused) else message_for_a_reader(error, _SOURCE_LANGUAGE)


def _worded(problem: Mapping[str, Any]) -> str:
    if problem["type"] == "json_invalid":
        return f"the body is not valid JSON, at character {problem['loc'][-1]}"
    return f"{problem['loc'][-1]}: {problem['msg']}"


def message_for_a_reader(error: Exception, language: str) -> str:
    words = words_of(language)
    errors: dict[str, str] = words["errors"]
    if isinstance(error, HTTPException):
        # The framework's own refusals come with English words, and no name of ours.
        by_status = {404: "no_page", 405: "wrong_method"}.get(error.status_code, "bad_request")
        return errors.get(error.detail, errors[by_status])
    if isinstance(error, RequestValidationError):
        return " ".join(dict.fromkeys(_invalid_field(each, words) for each in error.errors()))
    if isinstance(error, Refused):
        return _translated(error, language)
    # Their own words may hold a path or an address.
    if isinstance(error, SetupError):
        return errors["outdated" if isinstance(error, Outdated) else "unavailable"]
    return errors["failed"]


def _invalid_field(problem: Mapping[str, Any], words: Mapping[str, Any]) -> str:
    name = next(each for each in reversed(problem["loc"]) if isinstance(each, str))
    label = words["fields"].get(name.rstrip("0123456789")) or words["facets"].get(name, name)
    message: str = words["invalid"].get(problem["type"], words["invalid"]["other"])
    return message.format(field=label, **problem.get("ctx", {}))


def _translated(refusal: Refused, language: str) -> str:
    if language == _SOURCE_LANGUAGE:
        return f"{refusal.message[:1].upper()}{refusal.message[1:]}."
    table, thousands = refusals_of(language), words_of(language)["thousands"]
    for source, translation in table.messages.items():
        if found := re.fullmatch("(.+?)".join(map(re.escape, source.split("{}"))), refusal.message):
            return translation.format(*(_GROUPING.sub(thousands, value) for value in found.groups()))
    return table.causes[refusal.cause]


@cache
def refusals_of(language: str) -> Refusals:
    return read_table(language, "refusals", Refusals)
