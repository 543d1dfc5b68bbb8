"""Wherever the menus lead, the design is legal, prices the same from its file, and fights."""

import json
from random import Random

import pytest

from rules.battle.battle_setup import BattleSetup, Entry, autopilot
from rules.battle.simulation import simulate
from rules.campaign.inspection import design_sheet
from rules.documents import read_document
from rules.library.designs import inspect_file
from rules.library.drafts import DesignDraft, empty_hulls
from rules.library.fleets import generate_fleet
from rules.library.stock_designs import stock_designs
from rules.ranks import REGULAR
from rules.refusal import Refusal
from rules.systems import SYSTEMS


def start(system, random):
    if random.random() < 0.5:
        return DesignDraft.of(random.choice(stock_designs(system.id)), {})
    return DesignDraft.empty(system, random.choice(empty_hulls(system, {})).id, "Walker", {})


def step(draft, random):
    menus = draft.menus(random.choice(draft.sections))
    changes = [change for menu in menus for change in menu.changes]
    assert 1 <= len(menus) <= 3
    assert all(1 <= len(menu.changes) <= 25 and 0 < len(menu.title) <= 100 for menu in menus)
    assert all(0 < len(text) <= 100 for change in changes for text in (change.id, change.label, change.note))
    assert len({change.id for change in changes}) == len(changes)

    change = random.choice(random.choice(menus).changes)
    if not change.fits:
        with pytest.raises(Refusal) as refusal:
            draft.changed(change.id)
        assert change.note.rstrip("…") in str(refusal.value)
        return draft
    after = draft.changed(change.id)
    stated = change.note.split()[0].replace("Same", "0").replace(",", "")
    assert float(stated) == pytest.approx(after.points - draft.points, abs=0.01)
    return after


def check_file(draft):
    shipyard = draft.system.shipyard
    [read] = inspect_file(read_document(draft.text.encode(), "design.toml")).blueprints()
    assert read.design == draft.design
    assert shipyard.points(read.design, shipyard.ladder(read.design).rank(REGULAR.battles)) == draft.points > 0
    assert len(draft.text) <= 4000
    assert all(room.used <= room.most for room in draft.room)
    assert DesignDraft.stored(draft.system, json.loads(json.dumps(draft.fields, sort_keys=True)), {}).text == draft.text
    shipyard.audit(draft.design, None)


def fight(draft, random):
    """Beside a stock warship, since it may be unarmed."""
    ship = Entry(side="A", name="Walker", design=draft.design.model_dump(mode="json"), battles=REGULAR.battles)
    [warship] = generate_fleet(draft.system, "A", draft.points, str(random.random()), room=1)
    entries = [each.but(commander=autopilot(each.side).id) for each in (ship, warship, warship.but(side="B"))]
    battle_setup = BattleSetup(system=draft.system.id, title="", players=map(autopilot, "AB"), entries=entries)
    assert simulate(draft.system, battle_setup, str(random.random())).result.reason
    assert design_sheet(draft.blueprint).blocks


def walk(system, seed, steps):
    random = Random(seed)
    draft = start(system, random)
    for _ in range(steps):
        draft = step(draft, random)
        check_file(draft)
    fight(draft, random)
    return draft


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))
def test_every_design_that_the_menus_reach_is_legal_prices_the_same_from_its_file_and_fights(system):
    assert len({walk(system, seed, steps=8).text for seed in range(3)}) == 3
