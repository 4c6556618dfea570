import json

import pytest
from jsonschema import Draft202012Validator

from kivonat.schemas import documents
from tests.support import ROOT, json_lines, kivonat

PUBLISHED = {path.name: json.loads(path.read_bytes()) for path in (ROOT / "schemas").glob("*.json")}


def validator(name):
    schema = PUBLISHED[f"{name}.schema.json"]
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def test_the_published_schemas_match_the_message_types():
    assert json.loads(json.dumps(documents())) == PUBLISHED, "run `make schemas`"


def test_real_results_validate():
    results = json_lines(kivonat("extract", ROOT / "examples", "--json", "--explain").stdout)
    assert len(results) == len(list((ROOT / "examples").iterdir()))
    in_asyncapi = Draft202012Validator(PUBLISHED["asyncapi.json"] | {"$ref": "#/components/schemas/Result"})
    for result in results:
        for schema in (validator("Result"), in_asyncapi):
            schema.validate(result)
            assert not schema.is_valid(result | {"status": "unheard of"})


@pytest.mark.parametrize(
    ("name", "message", "valid"),
    [
        ("Decision", {"id": "a", "text": "b", "unknown": 1}, True),
        ("Decision", {"id": "a"}, False),
        ("Decision", {"id": "", "text": "b"}, False),
        ("Withdrawal", {"id": "a", "withdrawn": True}, True),
        ("Withdrawal", {"withdrawn": True}, False),
    ],
)
def test_ingest_messages(name, message, valid):
    assert validator(name).is_valid(message) is valid


def test_all_versions_is_in_the_schema_and_is_printed_only_when_true():
    rows = '{"id": "a", "withdrawn": true}\n{"id": "b", "version": 2, "withdrawn": true}\n'
    markers = json_lines(kivonat("extract", "-", "--json", input=rows).stdout)
    assert markers == [
        {"format": 1, "id": "a", "version": 0, "status": "withdrawn", "all_versions": True},
        {"format": 1, "id": "b", "version": 2, "status": "withdrawn"},
    ]
    assert all(map(validator("Withdrawn").is_valid, markers))
    assert not validator("Withdrawn").is_valid(markers[0] | {"all_versions": "yes"})
