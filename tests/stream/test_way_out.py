import csv
import io
from datetime import UTC, datetime

import msgspec
import pytest

from kivonat import extract
from kivonat.cli.spreadsheet import Spreadsheet
from kivonat.cli.topics import results
from kivonat.errors import SetupError
from kivonat.messages import Origin, Withdrawn
from kivonat.stream import connections, wire
from kivonat.stream.client import Client
from kivonat.stream.versions import STANDING_HEADER, Standing
from tests.stream.harness import flags
from tests.support import ROOT, json_lines, kivonat

NOW = datetime.now(UTC).replace(microsecond=0).timestamp()


@pytest.fixture(scope="module")
def card():
    return extract((ROOT / "examples/first-instance-dog-bite.txt").read_text("utf-8"))


def rows_in(text, separator=","):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:]), delimiter=separator))


def put(cluster, *timed_results):
    async def produce():
        async with connections.producer(cluster) as producer:
            for ago, result in timed_results:
                standing = Standing(result.version, result.status == "withdrawn", Origin(0, "", 0, 0))
                value, headers = msgspec.json.encode(result), [wire.header(STANDING_HEADER, standing)]
                at = round((NOW - ago) * 1000)
                await producer.send_and_wait(cluster.extracts, value, result.id.encode(), None, at, headers)

    with Client(cluster) as client:
        client.call(produce())


def test_since_gives_what_stands_and_has_changed(cluster, card):
    def named(name, version=1):
        return msgspec.structs.replace(card, id=name, version=version)

    put(
        cluster,
        *((9000, named(name)) for name in ("old", "corrected", "gone")),
        (200, named("outranked", 2)),
        (100, named("corrected", 2)),
        (50, named("outranked", 1)),
        (10, Withdrawn(id="gone", version=1)),
    )
    since = datetime.fromtimestamp(NOW - 100, UTC)
    done = kivonat("results", "--csv", "--separator", ";", "--since", since.isoformat(), *flags(cluster))
    rows = {row["id"]: row for row in rows_in(done.stdout, ";")}
    assert {name: row["status"] for name, row in rows.items()} == {"corrected": "ok", "gone": "withdrawn"}
    row = rows["corrected"]
    assert datetime.fromisoformat(row["published"]) == since
    assert (row["version"], row["decided"], row["merits"]) == ("2", "2024-05-23", "partly_granted")
    assert (row["subject"], row["law_area"]) == (card.brief.subject, "civil")
    assert row["extract"].split("\n") == [" ".join(each.text.split()) for each in card.sentences]
    assert not rows["gone"]["extract"]
    assert len(json_lines(kivonat("results", "--json", "--since", "1960-01-01", *flags(cluster)).stdout)) == 4
    assert kivonat("results", "--json", "--since", "2999-01-01", *flags(cluster)).stdout == ""


@pytest.mark.parametrize("time", ["", "yesterday", "6/5/24", "1701021230123", "2025-13-01"])
def test_a_time_that_is_none_is_refused(time):
    with pytest.raises(SetupError, match="--since takes a time"):
        results(since=time)


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t @SUM(A1)", "'@SUM(A1)"),
        ("+36 1", "'+36 1"),
        ("- első\r\n-2+3", "'- első\n'-2+3"),
        ('a;=1+1,"=2', "a;'=1+1,'\"=2"),
        ("'idézet'", "''idézet'"),
        ("007", "'007"),
        ("12.", "'12."),
        ("(12)", "'(12)"),
        ("2024. 05. 06.", "'2024. 05. 06."),
        ("TRUE", "'TRUE"),
        ("1/2012", "'1/2012"),
        ("1234567890123456789", "'1234567890123456789"),
        ("500,- Ft; - és", "500,- Ft; - és"),
        ("Pfv.IV.20.197/2017/7.", "Pfv.IV.20.197/2017/7."),
        ("42", "42"),
        ("a" * 40_000, "a" * 32_000 + "…"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_text_stays_text(card, capsys, text, cell):
    Spreadsheet(",").add(msgspec.structs.replace(card, headnote=text), datetime.now(UTC))
    assert [row["headnote"] for row in rows_in(capsys.readouterr().out)] == [cell]
