"""Exports are read a record at a time, so a bad one is refused in little memory."""

import gzip
import json
import tracemalloc
from functools import cache

import pytest

from rules import large_json
from rules.battle import proof
from rules.campaign.archive import read_archive
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from tools.fuzz import samples

EMPTY = "[" + "{}," * 400_000 + "{}]"


@cache
def campaign():
    return samples.campaign("fullthrust")[0]


@cache
def battle():
    return samples.battle("univer6")[0]


def with_field(export, field, text):
    return json.dumps({**json.loads(export), field: "?"}).replace('"?"', text).encode()


def refusal_in_little_memory(read):
    tracemalloc.start()
    try:
        with pytest.raises((Refusal, proof.Mismatch)) as refusal:
            read()
        assert tracemalloc.get_traced_memory()[1] < 20 * 2**20
    finally:
        tracemalloc.stop()
    return str(refusal.value)


@pytest.mark.parametrize(
    ("field", "text", "told"),
    [
        ("ledger", EMPTY, "ledger 1, crew: missing"),
        ("history", EMPTY, "history 1, id: missing"),
        ("campaign", f'{{"game_masters": {EMPTY}}}', "damaged"),
        ("ships", f'[{{"design": {{"fittings": {EMPTY}}}}}]', "damaged"),
        ("notes", EMPTY, "damaged"),
        ("campaign", "[" * 100_000, "damaged"),
        ("version", "[" * 500 + "]" * 500, "damaged"),
        ("\ud800", "1", "damaged"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_campaign_of_empty_records_is_refused_at_the_first(field, text, told):
    packed = gzip.compress(with_field(campaign(), field, text), 1)
    assert told in refusal_in_little_memory(lambda: read_archive("campaign.json.gz", packed))


@pytest.mark.parametrize("log", [EMPTY, f'[{{"kind": "began", "muster": {EMPTY}}}, {{}}]'], ids=len)
def test_a_battle_of_empty_entries_is_refused_at_the_first(log):
    content = with_field(battle(), "log", log)
    told = refusal_in_little_memory(lambda: proof.verify(SYSTEMS["univer6"], proof.read_export(content)))
    assert "is not" in told


def test_a_log_with_no_report_does_not_verify():
    began = json.loads(battle())["log"][0]
    export = proof.read_export(with_field(battle(), "log", json.dumps([began, {"kind": "ready"}])))
    with pytest.raises(proof.Mismatch, match="no report"):
        proof.verify(SYSTEMS["univer6"], export)


@pytest.mark.parametrize(
    "spoil",
    [lambda packed: packed[:-4], lambda packed: packed + packed, lambda _: gzip.compress(b"") * 1000, gzip.decompress],
    ids=["cut short", "twice over", "empty members", "not packed"],
)
def test_damaged_gzip_is_refused(spoil):
    with pytest.raises(Refusal, match="damaged, or is not gzipped"):
        read_archive("campaign.json.gz", spoil(gzip.compress(campaign())))


@pytest.mark.parametrize("piece", [1, 2, 7, 1000])
def test_an_export_reads_the_same_however_it_is_laid_out_and_wherever_its_pieces_end(monkeypatch, piece):
    def rewritten(export):
        text = json.dumps(json.loads(export), indent=1, sort_keys=True).replace("Osprey", "Ōsprey 🦅")
        return gzip.compress(text.replace("\n", "\r\n").encode("utf-8-sig"))

    expected = read_archive("campaign.json", campaign().replace(b"Osprey", "Ōsprey 🦅".encode()))
    monkeypatch.setattr(large_json, "_PIECE", piece)
    assert read_archive("campaign.json.gz", rewritten(campaign())) == expected
    assert list(proof.read_export(rewritten(battle()), is_gzipped=True).log) == json.loads(battle())["log"]
