"""Carrying out everyone's orders at once."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from rules.campaign.fleet import Duty
from rules.refusal import Refusal
from rules.war import money
from rules.war.clashes import clash_at
from rules.war.last_seen import seen_now
from rules.war.orders import still_legal
from rules.war.roster import Roster, Step
from rules.war.state import Letter, Posting, Stage, War
from rules.war.turn_end import deliver
from rules.war.view import FactionView, faction_view


def resolve(war: War, roster: Roster) -> Step:
    """Whoever is ready or not. The muster leads to turn 1, and a turn to its battles, of which there may be none."""
    if not war.takes_orders:
        raise Refusal("There are no orders to carry out now. /war status shows where the war stands.")
    views = [still_legal(faction_view(war, roster, letter)) for letter in war.factions]
    step = Step(war)
    for view in views:
        step = _spend(step, view)
    if war.stage is Stage.MUSTER:
        step = deliver(replace(step, war=seen_now(step.war, roster)), roster)
        return replace(step, war=step.war.at_stage(Stage.ORDERS).but(turn=1))

    roster = roster.after(step)
    moves = {id: to for view in views for id, to in view.orders.moves.items()}
    postings = _moved(war, roster, moves)
    caught_at = _caught_at(war.postings, postings, moves)
    war = step.war.but(postings=postings).at_stage(Stage.BATTLES)
    present = {(posting.world, posting.faction) for posting in war.postings.values()}
    contested = [world.id for world in war.map.worlds if sum(at == world.id for at, _ in present) > 1]
    clashes = tuple(clash_at(war, roster, world).but(met_in_lane=world in caught_at) for world in contested)
    return replace(step, war=war.but(clashes=clashes))


def _spend(step: Step, view: FactionView) -> Step:
    """Pays for a faction's orders, and carries out those that move nothing."""
    war, orders, letter = step.war, view.orders, view.faction.letter
    for id in orders.enlisted:
        war = war.paid(letter, "enlist", -money.worth([view.enlistable[id]]), f"Enlisted {view.enlistable[id].name}")
        war = war.but(postings={**war.postings, id: Posting(faction=letter, world=view.faction.home)})
    for build in orders.builds:
        war = war.paid(letter, "build", -view.build_price(build), f"Built: {build.name}")
    for id, was in view.ships.items():
        ship = was.but(crew=was.crew.assigned(Duty.TRAINING if id in orders.training else Duty.PATROL))
        if id in orders.repairs:
            war, ship = war.paid(letter, "repair", -money.repair_price(ship), f"Repaired {ship.name}"), ship.repaired()
        if ship != was:
            step = step.changing(ship)
    return replace(step, war=war.but(slipways={**war.slipways, letter: orders.builds}))


def _moved(war: War, roster: Roster, moves: Mapping[int, int]) -> dict[int, Posting]:
    """Of enemies who would pass each other in a lane, the weaker is caught before it leaves."""
    forces: dict[tuple[Letter, int, int], list[int]] = {}
    for id, to in sorted(moves.items()):
        forces.setdefault((war.postings[id].faction, war.postings[id].world, to), []).append(id)
    random = Random(f"{war.seed}/{war.turn}/lanes")
    might = {force: (money.strength(roster.ships[id] for id in ids), random.random()) for force, ids in forces.items()}
    postings = dict(war.postings)
    for force, ids in forces.items():
        faction, start, to = force
        oncoming = (other for other in forces if other[0] != faction and other[1:] == (to, start))
        if all(might[force] > might[other] for other in oncoming):
            postings |= {id: Posting(faction=faction, world=to) for id in ids}
    return postings


def _caught_at(before: Mapping[int, Posting], after: Mapping[int, Posting], moves: Mapping[int, int]) -> set[int]:
    """The worlds that a force failed to leave, and at which ships arrived down the lane that it meant to take."""
    travelled = {(before[id].world, to) for id, to in moves.items() if after[id].world == to}
    return {after[id].world for id, to in moves.items() if (to, after[id].world) in travelled}
