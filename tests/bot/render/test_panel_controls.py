from bot.render.panel_controls import Place, controls
from bot.render.text import CONTROL_ID
from tests.skirmish import Skirmish


def test_a_nudge_is_greyed_out_before_its_move_outgrows_an_id():
    game = Skirmish.of("loe/duel")
    fast = game["A1"].design.model_dump()
    fast["hull"]["move"] = 40
    game.edit("A1", design=type(game["A1"].design).model_validate(fast))

    def buttons(legs):
        draft = " ".join(["E1", "W1"] * (legs // 2))
        view = game.view("a")
        shown = controls(view.supposing("A1", view.check("A1", draft)), 123456, Place("A1", draft=draft))
        assert max(len(each.id) for each in shown) <= CONTROL_ID
        return {each.label: each for each in shown}

    assert not buttons(22)["↗ NE"].disabled
    assert buttons(24)["↗ NE"].disabled
    assert not buttons(24)["Undo"].disabled
