from random import Random

from rules.war import autopilot
from rules.war.corrections import correct_position, correct_treasury
from rules.war.orders import Move
from rules.war.view import Sighting, Size, public_view
from tests.theatre import BEN, Theatre


def test_enemies_are_seen_by_size_at_or_next_to_ones_own_worlds_and_ships():
    game = Theatre()
    game.post("A", 0, "Lance")
    game.post("B", 6, "Dart", "Dart", "Rampart")
    game.post("B", 8, "Lance")
    game.post("B", 5, "Lance")
    assert game.view().sightings == [
        Sighting(6, "B", {Size.SMALL: 2, Size.LARGE: 1}),
        Sighting(8, "B", {Size.MEDIUM: 1}),
    ]


def test_a_clash_lists_an_enemys_ships_only_once_they_have_fought():
    game = Theatre()
    ours, theirs = game.post("A", 0, "Lance"), game.post("B", 0, "Lance")
    game.resolve()
    assert [list(party.ships) for party in game.view().clashes[0].parties] == [ours, []]
    game.decide(0, "A")
    assert [list(party.ships) for party in public_view(game.war).clashes[0].parties] == [ours, theirs]


def test_a_view_and_its_autopilots_orders_do_not_change_with_anothers_secrets():
    def known():
        view = game.view()
        return (
            view,
            public_view(game.war),
            autopilot.suggested(view, Random(1)),
            autopilot.play(game.war, game.roster, "A").orders["A"],
        )

    game = Theatre()
    game.post("A", 1, "Lance", "Dart", "Rampart")
    seen, unseen = game.post("B", 3, "Lance"), game.post("B", 5, "Dart")
    before = known()
    assert before[0].sightings
    assert before[3].moves
    game.give("B", Move(seen, 1), game.build(owner=BEN))
    game.war = correct_position(correct_treasury(game.war, "B", 500, "A gift"), unseen, 6)
    game.post("B", 7, "Rampart")
    game.damage(seen[0], 50)
    game.edit(seen[0], name="Renamed")
    assert known() == before
    game.post("B", 2, "Rampart", "Rampart")
    assert known()[0] != before[0]
