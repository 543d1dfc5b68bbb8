"""A war's map can be read, however many factions it has."""

from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from bot.render import war_maps
from bot.render.pictures.plane import Box
from bot.render.pictures.war import emblems, layout
from rules.systems import SYSTEMS
from rules.war import autopilot
from rules.war.clashes import withdraw
from rules.war.roster import Step
from rules.war.seats import begin, new_war
from rules.war.simulation import play_war
from rules.war.state import Stage
from rules.war.view import faction_view, public_view


def steps(factions, system="univer6", turns=8):
    """Of a war in which the first faction at each meeting withdraws, which is quick."""

    def give_way(war, roster, clash):
        return Step(withdraw(war, roster, clash.world, clash.factions[0]))

    return play_war(begin(new_war(SYSTEMS[system], f"seed {factions}", factions, turns)), fight=give_way)


def planning(factions, turn, system="univer6"):
    war, roster = next(
        each for each in steps(factions, system) if (each[0].turn, each[0].stage) == (turn, Stage.ORDERS)
    )
    return faction_view(autopilot.suggest(war, roster, "A"), roster, "A")


@pytest.mark.parametrize("factions", [2, 3, 4])
def test_no_name_or_force_covers_another_or_a_world(factions):
    shown = war_maps.theatre(planning(factions, turn=4))
    spots = layout.spread(shown.places)
    tags = [tag.box for tag in layout.lay_out(shown, spots)]
    worlds = [Box.around(at, 2 * layout.RADIUS, 2 * layout.RADIUS) for at in spots.values()]
    assert len(tags) > len(worlds)
    assert all(map(layout.FIELD.holds, tags))
    assert not any(one.overlaps(other) for one, other in combinations([*tags, *worlds], 2))


def test_each_holder_has_a_shape_of_its_own():
    shapes = {emblems.emblem(side, 22).getchannel("A").tobytes() for side in (*"ABCD", None)}
    assert len(shapes) == 5


def test_the_alt_text_has_every_place_force_move_and_lane():
    view = planning(4, turn=1, system="loe")
    told, name = war_maps.map_file(view).alt_text, view.map.name
    assert all(f"{world.name} {world.value}" in told for world in view.map.worlds)
    assert f"Aster holds {name(view.faction.home)} 2 (home)." in told
    assert f"Aster {len(view.ships)} at {name(view.faction.home)}" in told
    assert all(f"{name(view.faction.home)} to {name(to)}" in told for to in view.orders.moves.values())
    assert told.endswith(f"{name(view.map.lanes[-1][1])}.")


def test_the_chronicle_has_a_frame_for_the_start_and_for_each_turn():
    *_, (war, _) = steps(2, turns=3)
    assert Image.open(BytesIO(war_maps.chronicle_file(public_view(war)).content)).n_frames == 4
