"""The worked examples, from the command line."""

import json
import sys

import pytest

from bot.cli import main
from rules.library.rulebook import look_up
from rules.ranks import VETERAN
from rules.systems import SYSTEMS
from rules.systems.traveller.procedures.tasks import Defend


@pytest.fixture
def resolve(monkeypatch, capsys):
    def resolve(line):
        monkeypatch.setattr(sys, "argv", ["quarterdeck", "resolve", "traveller", *line.split(), "--json"])
        with pytest.raises(SystemExit) as stopped:
            main()
        assert not stopped.value.code
        return json.loads(capsys.readouterr().out)

    return resolve


@pytest.mark.parametrize(
    ("line", "result", "mean"),
    [
        ("defend --factor 7 --attack-factor 6 --computer 6 --pulse --rolled 5,5", 1, 6 / 36),
        ("defend --factor 7 --attack-factor 6 --computer 6 --pulse --rolled 5,4", 0, 6 / 36),
        ("battery --damage 500 --factor 6", 300, None),
        ("radar --prf 200", 750, None),
        ("task --task average --skill 1 --d10 --rolled 2", 0, 0.1),
        ("task --task easy --skill 1 --d10 --rolled 2", 1, 0.2),
        ("task --task pinpoint --skill 2 --jammed --rolled 4,5", 1, 10 / 36),
        ("hit --skill 2 --computer 5 --agility 3 --tons 400 --beam --batteries 2 --rolled 3,3,2,3", 1, 52 / 36),
        ("screen --screen 6 --attack-factor 4 --shape needle --rolled 61,40", 1, 0.76),
        ("screen --screen 2 --attack-factor 6 --rolled 31", 0, 0.3),
        ("damage --points 300 --penetration 73 --armour 40 --rolled 3,4", 150 + 30 + 150, 330),
        ("damage --points 300 --penetration 73 --armour 70 --rolled 3,4", 105 + 21 + 105, 246),
        ("damage --points 300 --penetration 73 --armour 70 --rolled 2,4", 105 + 21 + 150, 246),
        ("damage --points 300 --penetration 73 --armour 78 --rolled 2,4", 150, 50),
        ("damage --points 300 --penetration 73 --armour 40 --flicker 5 --rolled 3,4", 165, 165),
        ("meson --factor 4 --tons 3000 --rolled 1,1,2,3", 2250, 2250),
        ("crew --service navy --rolled 6,6,5", 5, 2 - 1 / 216 + (160 + 35 + 4) / 216),
    ],
)
def test_results_and_their_means(resolve, line, result, mean):
    found = resolve(line)
    assert (found["result"], found.get("mean")) == (result, pytest.approx(mean))


def test_a_hulls_figures(resolve):
    found = resolve("hull --tons 1000 --agility 3 --crew 200 --jump 4 --shape wedge --batteries 10")["result"]
    expected = {"turn_rate": 80, "crew_points": 6000, "crew_out": 4000, "capacity": 24, "left": 4, "aft": 1}
    assert expected.items() <= found.items()
    assert {"inoperative": 90, "destroyed": 225}.items() <= resolve("hull --tons 100")["result"].items()


def test_the_working_tells_a_lead_and_a_meson_kill(resolve):
    assert "lead of 417 km" in str(resolve("radar --prf 200 --distance 500000 --speed 125")["working"])
    assert "destroyed outright" in str(resolve("meson --factor 24 --tons 500000"))


def test_a_tracked_crew_brings_the_skill_that_it_has_in_battle():
    asked = Defend(factor=7, attack_factor=6, computer=6)
    assert [asked.but(d10=d10).with_crew(VETERAN, None).skill for d10 in (False, True)] == [3, 8]


@pytest.mark.parametrize(
    ("typed", "title"),
    [("sand", "Sandcaster"), ("pulse laser", "Pulse laser-13"), ("damper", "Screens"), ("globe", "Black globes")],
)
def test_weapons_and_systems_are_in_the_rulebook(typed, title):
    assert look_up(SYSTEMS["traveller"], typed)[0].title == title
