from tests.skirmish import Skirmish


def test_only_a_convoy_has_a_tally_for_its_referee():
    convoy, duel = Skirmish.of("univer6/convoy"), Skirmish.of("univer6/duel")
    assert convoy.system.victory.tally(convoy.battle.board).endswith("(12, 0): 51 needed, 0 delivered, 102 under way.")
    assert duel.system.victory.tally(duel.battle.board) == ""
