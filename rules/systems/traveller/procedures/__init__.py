"""The Traveller rules that can be settled by themselves."""

from rules.systems.traveller.procedures.figures import Battery, Hull, Radar
from rules.systems.traveller.procedures.hits import Damage, Meson, Screen
from rules.systems.traveller.procedures.tasks import AnyTask, Crew, Defend, Hit

PROCEDURES = (AnyTask, Defend, Hit, Screen, Battery, Damage, Meson, Crew, Hull, Radar)
