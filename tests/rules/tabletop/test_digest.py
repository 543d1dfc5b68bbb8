"""Worked examples of what a digest makes of two views and the events between them."""

from typing import Literal

from rules.battle.battle_setup import Pace
from rules.battle.board import Fate
from rules.battle.events import Blow, Captured, Event, Line, OrderCut, Remark, ShipOut
from rules.tabletop.digest import Cause, Lost, Named, digest
from tests.skirmish import Skirmish


class Hit(Event):
    kind: Literal["hit"] = "hit"
    by: str
    amount: int
    weapon: str = ""
    target: str = "A1"
    is_delayed: bool = False

    def line(self):
        return Line("", ())

    def blows(self):
        return [Blow(self.by, self.target, self.amount, self.weapon, is_delayed=self.is_delayed)]


def after_edits(events, scenario="fullthrust/fleet", **edits):
    fight = Skirmish.of(scenario)
    before = fight.view()
    for code, changes in edits.items():
        fight.edit(code, **changes)
    return digest(before, fight.view(), events)


def test_nothing_is_told_of_ships_that_are_as_they_were():
    assert not after_edits([Hit(by="B1", amount=0)])


def test_ships_come_worst_first_with_their_main_gauge_before_and_after():
    told = after_edits([], A3={"hull": 30}, A1={"hull": 3})
    assert [(each.ship.code, each.was, each.gauge.left) for each in told.changes] == [("A1", 7, 3), ("A3", 36, 30)]


def test_the_cause_is_whoever_did_most_and_a_weapon_that_did_most_of_that():
    hits = [Hit(by="B1", amount=2), Hit(by="B2", amount=4, weapon="salvos"), Hit(by="B2", amount=2, weapon="beams")]
    (change,) = after_edits(hits, A1={"hull": 1}).changes
    assert change.cause == Cause("B2", "salvos", 0.75, 1)
    (change,) = after_edits([*hits, Hit(by="B2", amount=2, weapon="beams")], A1={"hull": 1}).changes
    assert (change.cause.by, change.cause.weapon) == ("B2", "")


def test_harm_that_the_armour_took_is_told_by_the_armour():
    (change,) = after_edits([Hit(by="B1", amount=2, target="A5")], A5={"armour": 3}).changes
    assert (change.gauge.name, change.was, change.gauge.left, change.life.name) == ("Armour", 5, 3, "Hull")


def test_parts_are_lost_one_way_and_repaired_the_other():
    fight = Skirmish.of("fullthrust/fleet")
    whole = fight.view()
    beam = next(number for number, each in enumerate(fight["A1"].design.fittings) if each.kind == "beam")
    fight.edit("A1", lost=(beam,))
    (lost,), (repaired,) = digest(whole, fight.view(), []).changes, digest(fight.view(), whole, []).changes
    assert (lost.lost, lost.repaired, repaired.lost, repaired.repaired) == ({"beam": 1}, {}, {}, {"beam": 1})


def test_a_loss_has_its_class_and_its_victor_and_silences_its_small_news():
    events = [
        OrderCut(ship="A1", why="it cannot turn"),
        ShipOut(ship="A1", fate=Fate.DESTROYED, by="B3"),
        Captured(ship="B1", by="A2"),
    ]
    told = after_edits(events, "loe/fleet", A1={"fate": Fate.DESTROYED}, B1={"side": "A"})
    assert told.losses[0] == Lost(
        Named("A1", "Petrel", "Destroyer"), "destroyed", Named("B3", "Leviathan", "Dreadnought")
    )
    assert (told.losses[1].ship.code, told.losses[1].how, told.losses[1].by.code) == ("B1", "captured", "A2")
    assert not told.notes
    assert not told.changes


def test_a_ship_that_a_ruling_brought_back_is_no_loss_and_the_ruling_comes_first():
    events = [OrderCut(ship="A2", why="it cannot turn"), ShipOut(ship="A1", fate=Fate.DESTROYED), Remark(text="Back.")]
    told = after_edits(events)
    assert not told.losses
    assert [note.line.ships for note in told.notes] == [(), ("A2",)]


def test_harm_that_was_stored_up_in_earlier_turns_is_not_put_down_to_the_last_ship_to_fire():
    fight = Skirmish.of("loe/fleet", Pace.TABLE)
    fight.battle = fight.battle.but(acted=("B1",))
    before = fight.view()
    fight.edit("A1", mdp=1)
    (change,) = digest(before, fight.view(), [Hit(by="B2", amount=1, is_delayed=True)]).changes
    assert (change.was, change.cause) == (3, None)


def test_a_contact_that_is_hit_is_identified_and_nothing_is_made_up_of_what_it_was():
    fight = Skirmish.of("slag/fleet")
    public, own = fight.view(), fight.view("a")
    fight.edit("A1", revealed=True)
    told = digest(public, fight.view(), [Hit(by="B1", amount=1)])
    assert told.identified == [Named("A1", fight["A1"].name, fight["A1"].design.name)]
    assert [(each.ship.code, each.was) for each in told.changes] == [("A1", None)]
    assert not digest(own, fight.view("a"), []).identified


def test_what_befalls_a_contact_in_secret_is_told_only_to_its_side():
    fight = Skirmish.of("slag/fleet")
    public, own = fight.view(), fight.view("a")
    fight.edit("A1", lost=(fight["A1"].design.boxes[0].number,))
    assert not digest(public, fight.view(), [])
    assert [each.ship.code for each in digest(own, fight.view("a"), []).changes] == ["A1"]
