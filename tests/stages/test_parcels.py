import pytest
from msgspec import msgpack

from kivonat.errors import SetupError
from kivonat.messages import STAGE_NAMES, Decision
from kivonat.messages.internal import Source
from kivonat.stages.dossier import Dossier
from kivonat.stages.pipeline import STAGES, advance
from kivonat.stages.setup import Setup
from kivonat.stream import parcels
from tests.stages.test_structure import example

DECISION = Decision(
    "a", example("first-instance-dog-bite.txt"), summary="A bíróság 7.654.321 forintot ítélt meg."
)


def packed(last="check"):
    return parcels.pack(advance(Dossier.of(DECISION), last, Setup()), 10**7)


def test_each_stage_needs_only_what_earlier_ones_make():
    made = [Decision]
    for stage in STAGES.values():
        assert set(stage.needs) <= set(made), stage.name
        assert stage.makes not in made
        made.append(stage.makes)


def test_no_stage_changes_what_an_earlier_one_made():
    dossier = Dossier.of(DECISION)
    for stage in STAGES.values():
        before = msgpack.encode(list(dossier.by_type.values()))
        after = stage.run(dossier, Setup())
        assert msgpack.encode(list(dossier.by_type.values())) == before, stage.name
        dossier = after


@pytest.mark.parametrize("last", STAGE_NAMES)
def test_a_parcel_arrives_whole(last):
    sent = advance(Dossier.of(DECISION), last, Setup())
    arrived = parcels.unpack(parcels.pack(sent, 10**7))
    assert ({Decision: DECISION} | arrived.by_type, arrived.seconds) == (sent.by_type, sent.seconds)


@pytest.mark.parametrize(
    "place",
    [
        lambda parcel: parcel,
        lambda parcel: parcel["made"],
        lambda parcel: parcel["made"]["segment"]["decision"],
        lambda parcel: parcel["made"]["filter"],
        lambda parcel: parcel["made"]["filter"]["citations"][0],
        lambda parcel: parcel["made"]["check"]["of_summary"]["findings"][0],
    ],
)
def test_a_field_that_this_release_would_drop_is_an_error(place):
    parcel = msgpack.decode(packed())
    place(parcel)["later"] = 1
    with pytest.raises(SetupError, match="this release"):
        parcels.unpack(msgpack.encode(parcel))


def test_a_field_that_a_middle_stage_does_not_know_goes_on():
    parcel = msgpack.decode(packed("filter"))
    parcel["made"]["filter"]["citations"][0]["later"] = 1
    arrived = msgpack.encode(parcel)
    sent = parcels.pack(advance(parcels.unpack(arrived, is_last=False), "embed", Setup()), 10**7, arrived)
    assert msgpack.decode(sent)["made"]["filter"] == parcel["made"]["filter"]


def test_a_parcel_of_an_older_format_is_made_again(monkeypatch):
    older = packed("embed")
    monkeypatch.setattr(parcels, "FORMAT", parcels.FORMAT + 1)
    dossier = parcels.unpack(older)
    assert dossier.by_type == {Decision: DECISION}
    assert advance(dossier, "rank", Setup())[Source].decision == DECISION
