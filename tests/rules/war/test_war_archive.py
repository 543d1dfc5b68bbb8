"""A war in an export, and what the campaign's own commands know of its ships."""

import pytest

from rules.campaign.archive import Archive, ExportedWar
from rules.campaign.campaign import Charter
from rules.campaign.fleet import Status
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from rules.war import orders
from rules.war.archive import exported, wars_in
from rules.war.clashes import enter_result, take_back_result
from rules.war.last_seen import Fog
from rules.war.roster import Step
from rules.war.seats import begin, new_war
from rules.war.simulation import play_war
from rules.war.state import Build, Result, Stage
from rules.war.turn_end import end_turn
from rules.war.turns import resolve
from rules.war.view import public_view


def first_side_wins(war, roster, clash):
    return Step(enter_result(war, roster, clash.world, Result(winner=clash.factions[0])))


@pytest.fixture(scope="module")
def steps():
    return list(play_war(begin(new_war(SYSTEMS["univer6"], "archive", factions=3)), fight=first_side_wins))


def archive_of(roster, *wars):
    empty = {"imported": (), "ledger": (), "history": (), "drafts": ()}
    ships = [ship.record for ship in roster.ships.values()]
    return Archive(format="quarterdeck-campaign", version=1, campaign=Charter(), ships=ships, wars=wars, **empty)


def test_a_finished_war_comes_back_whole(steps):
    war, roster = steps[-1]
    assert wars_in(archive_of(roster, exported(war, roster.ships))) == [war.but(last_seen={})]


def test_a_ledger_that_no_export_could_hold_is_left_out(steps):
    war, roster = steps[-1]
    written = exported(war.but(ledger=war.ledger[:1] * 10_000), roster.ships)
    assert written.fits
    assert wars_in(archive_of(roster, written)) == [war.but(last_seen={}, ledger=())]


def test_a_running_war_comes_back_ended_at_every_step_with_its_chronicle_and_no_secret(steps):
    for war, roster in steps[:-1]:
        (back,) = wars_in(archive_of(roster, exported(war, roster.ships)))
        assert (back.stage, back.history, public_view(back).scores) == (
            Stage.OVER,
            war.history,
            public_view(war).scores,
        )
        assert not any((back.seed, back.ledger, back.postings, back.orders, back.slipways, back.last_seen))


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (["system_id"], "chess", "a system"),
        (["stage"], "orders", "a stage"),
        (["turn"], 2, "a length"),
        (["budget"], -1, "a budget"),
        (["map", "lanes", 0], [0, 16], "a map"),
        (["map", "worlds", 0, "at"], [0.5, 1e9], "a map"),
        (["factions", "A", "name"], "x" * 500, "a faction"),
        (["holders", "0"], "D", "a holder"),
        (["ledger", 0, "amount"], 1e300, "a payment"),
        (["history", 0, "scored"], {}, "a turn"),
        (["history"], "none", "history"),
    ],
)
def test_an_edited_war_is_refused_with_the_part_that_is_wrong(steps, path, value, named):
    war, roster = steps[-1]
    state = place = war.but(last_seen={}).model_dump(mode="json")
    for part in path[:-1]:
        place = place[part]
    place[path[-1]] = value
    with pytest.raises(Refusal, match=f"nothing was imported. War 1.*{named}"):
        wars_in(archive_of(roster, ExportedWar(was_running=False, state=state)))


def test_a_ship_is_known_from_its_first_battle_and_unknown_again_if_that_is_taken_back(steps):
    war, roster = next((war, roster) for war, roster in steps if war.open_clashes)
    clash = war.open_clashes[0]
    ship = clash.parties[0].ships[0]
    fought = first_side_wins(war, roster, clash).war
    assert Fog.of(war).hides(ship)
    assert not Fog.of(fought).hides(ship)
    assert Fog.of(take_back_result(fought, war.turn, clash.world)).hides(ship)
    assert Fog.of(steps[-1][0]) == Fog()


def test_a_crew_that_secretly_joins_a_new_ship_still_seems_to_be_ashore(steps):
    war, roster = steps[0]
    wreck = next(ship for id, ship in roster.ships.items() if war.postings[id].faction == "A")
    wreck = wreck.but(status=Status.DESTROYED)
    war = war.but(postings={id: each for id, each in war.postings.items() if id != wreck.id}, last_seen={})
    war, roster = war.paid("A", "correction", war.budget, ""), roster.after(Step(war, changed=(wreck,)))
    build = Build(design=wreck.record.design, owner=wreck.owner, crew=wreck.id)
    step = resolve(orders.give(war, roster, "A", build), roster)
    step = end_turn(step.war, roster := roster.after(step))
    ships = roster.after(step).ships
    assert not ships[wreck.id].crew.alive
    known = {ship.id: ship for ship in Fog.of(step.war).ships(ships.values())}
    assert known[wreck.id].record == wreck.record
    assert [ship.id for ship in known.values() if ship.crew.number == wreck.crew.number] == [wreck.id]
