import json

import pytest
from click.testing import CliRunner

from bot.cli.resolve import resolve_group
from rules.dice.chances import enumerate_rolls
from rules.library.rulebook import look_up
from rules.reference.resolving import read_procedure, resolve
from rules.refusal import Refusal
from rules.systems.loe.attack import Protection, Save
from rules.systems.loe.part_files import fit_named, stock_fits, stock_hulls
from rules.systems.loe.rolls import Roll
from rules.systems.loe.volleys import Battery, odds_past_armour
from tests.rules.systems.loe.seafight import LOE, armed, engaged
from tests.scripted import ScriptedDice

RESOLVE = resolve_group()


def asked(name, **given):
    return read_procedure(next(each for each in LOE.procedures if each.name == name), given)


@pytest.mark.parametrize(
    ("command", "field", "value"),
    [
        ("attack --weapon medium-muzzleloader --save 0", "mean", 0.3),
        ("attack --weapon heavy-naval-rifle-turrets --save 7", "mean", 0.4),
        ("attack --weapon heavy-naval --save 8 --rolled 6,9", "result", 1),
        ("attack --weapon heavy-naval --save 8 --rolled 6,0", "result", 0),
        ("attack --weapon greek-fire --save 8 --target-tl 2 --rolled 8,8", "result", 0),
        ("attack --weapon gatling-turrets --save 8 --rolled 9,8,2,10,7", "result", 1),
        ("attack --weapon torpedo --save 8", "mean", 0.56),
        ("attack --weapon torpedo --save 8 --move 4", "mean", 0.336),
        ("attack --weapon disruptor --save 2 --shield 2", "mean", 0.6),
        ("attack --weapon vector --alpha --shield 6", "mean", 0.72),
        ("broadside --fits heavy-rifle --defences 2×rolled-steel", "mean", 0.32),
        ("broadside --fits flak,pitch --rolled 8,8,9,10", "result", 1),
        ("broadside --fits flak,light-rifle --range 6", "mean", 0.32),
        ("intercept --held gatling --hits 2 --rolled 6,7,6", "result", 1),
        ("intercept --held thel,scattering-field", "mean", 0.6),
        ("evade --move 4 --hits 2 --rolled 7,6", "result", 1),
        ("evade --move 1 --bonus -1", "result", 1),
        ("save --save 8 --pierce 2", "mean", 0.9),
        ("save --save 8 --pierce 1 --weapon-tl 1 --target-tl 2", "mean", 0.7),
        ("damage-control --damage 3 --rolled 8,9,10", "result", 1),
        ("damage-control --damage 3 --damcon -1 --ablaze", "result", 3),
        ("initiative --rolled 4,4,2,9", "result", 1),
        ("slots --hull galley --tl 5", "result", {"weapon": 0, "engine": 4, "armour": 0, "option": 10, "cargo": 0}),
        ("cost --fits 2×medium-muzzleloaders,2×heavy-muzzleloaders", "result", 6),
        ("cost --fits medium-naval-rifle,reactive-armor --option", "result", 5),
    ],
)
def test_worked_examples_come_out_of_the_command_line(command, field, value):
    ran = CliRunner().invoke(RESOLVE, ["loe", *command.split(), "--json"], catch_exceptions=False)
    assert json.loads(ran.output)[field] == pytest.approx(value)


def test_a_broadside_takes_the_same_dice_to_the_same_end_as_a_battle():
    guns, defences = ["2 missile", "torpedo", "pitch", "bees"], ["Rolled Steel", "Reactive Armour", "Kevlar protection"]
    faces = [*[7, 5], *[7, 1, 3], *[7, 7], *[7, 2, 7], *[9, 8]]
    fight = engaged(armed(*guns), armed("thel", armour=defences))
    fight.shoot(*faces, A1="fire B1")
    broadside = asked("broadside", fits=" and ".join(guns), defences=", ".join([*defences, "THEL"]), move=4)
    resolution = broadside.resolve(ScriptedDice(*faces))
    assert resolution.result == fight["B1"].design.mdp - fight["B1"].mdp == 1
    assert {*fight.lines[0].dice.splitlines(), fight.lines[-1].dice} < set(resolution.working)
    assert all(word in resolution.verdict for word in ("ablaze", "bees"))


@pytest.mark.parametrize(
    ("weapon", "target", "interceptors"),
    [
        ("sam", Protection(), [Roll(5), Roll(7, -2)]),
        ("flak", Protection(shield=Save(9, 3), fragile=True), []),
        ("sam", Protection(shield=Save(9, 3), fragile=True), [Roll(5)]),
    ],
)
def test_the_odds_are_exact_where_one_shot_changes_the_next(weapon, target, interceptors):
    battery = Battery(fit := fit_named(weapon, {}), 2 // fit.shots, 0, -1)
    exact = odds_past_armour([battery], target, interceptors)
    every_roll = enumerate_rolls(lambda dice: battery.fire(target, list(interceptors), dice)[1].damage)
    assert exact.chances == pytest.approx(every_roll.chances)


@pytest.mark.parametrize(
    ("name", "given", "told"),
    [
        ("attack", {"weapon": "thel"}, "cannot attack a ship"),
        ("broadside", {"fits": "0 flak, bees"}, "None of those fits can attack"),
        ("broadside", {"fits": "flak, ironclad"}, "Move Ironclad to “defences”"),
        ("broadside", {"fits": "2 rifles"}, "could be Medium rifled cannon banks"),
        ("broadside", {"fits": "flak", "range": 6}, "longest range among those fits is 5"),
        ("broadside", {"fits": "999 gatling"}, "the most is 60"),
        ("broadside", {"fits": "flak", "defences": "oak, ironclad"}, "defences: a ship has one type of armour"),
        ("intercept", {"held": "7 gatling"}, "the most is 20"),
        ("intercept", {"held": "torpedo"}, "None of those fits can intercept"),
        ("save", {"save": 8, "weapon_tl": 2}, "both the weapon and the target"),
        ("slots", {"hull": "cruiser", "tl": 2}, "tech level 3 at least"),
        ("cost", {"fits": ", ;"}, "at least one fit"),
        ("cost", {"fits": "***"}, "no fit called"),
    ],
)
def test_refusals(name, given, told):
    with pytest.raises(Refusal, match=told):
        resolve(asked(name, **given), ScriptedDice())


def test_the_rulebook_has_every_part_and_does_not_credit_our_figures_to_the_source():
    assert all(look_up(LOE, part.name)[0].title == part.name for part in (*stock_hulls(), *stock_fits()))
    sams = look_up(LOE, "sam")[0]
    assert ("range" in sams.source, "We make it 10" in sams.ruling) == (False, True)
