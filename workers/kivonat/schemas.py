"""JSON Schemas of the public messages, and an AsyncAPI document of their topics."""

import json
import sys
from pathlib import Path
from typing import Any

import msgspec

from kivonat import messages

# Each public topic, what Kivonat does with it, and the messages on it.
TOPICS: dict[str, tuple[str, list[type]]] = {
    "decisions": ("receive", [messages.Decision, messages.Withdrawal]),
    "extracts": ("send", [messages.Result, messages.Withdrawn]),
    "dead-letters": ("send", [messages.DeadLetter]),
}
_KINDS = [kind for _, kinds in TOPICS.values() for kind in kinds]
_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def asyncapi() -> dict[str, Any]:
    payloads, components = msgspec.json.schema_components(_KINDS, ref_template="#/components/schemas/{name}")
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Kivonat", "version": "1", "description": "The topic prefix is a setting."},
        "defaultContentType": "application/json",
        "channels": {
            topic: {
                "address": f"kivonat.{topic}",
                "messages": {
                    kind.__name__: {"$ref": f"#/components/messages/{kind.__name__}"} for kind in kinds
                },
            }
            for topic, (_, kinds) in TOPICS.items()
        },
        "operations": {
            f"{action}-{topic}": {"action": action, "channel": {"$ref": f"#/channels/{topic}"}}
            for topic, (action, _) in TOPICS.items()
        },
        "components": {
            "messages": {
                kind.__name__: {"payload": payload} for kind, payload in zip(_KINDS, payloads, strict=True)
            },
            "schemas": components,
        },
    }


def documents() -> dict[str, dict[str, Any]]:
    """The content of `schemas/`, by file name."""
    schemas = {
        f"{kind.__name__}.schema.json": {"$schema": _DIALECT, **msgspec.json.schema(kind)} for kind in _KINDS
    }
    return schemas | {"asyncapi.json": asyncapi()}


if __name__ == "__main__":
    for name, document in documents().items():
        Path(sys.argv[1], name).write_text(json.dumps(document, indent=2) + "\n", "utf-8")
