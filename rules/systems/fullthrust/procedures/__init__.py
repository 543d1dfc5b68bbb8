"""The Full Thrust rules that can be settled by themselves."""

from rules.systems.fullthrust.procedures.ships import Energy, Move, Repair, Threshold
from rules.systems.fullthrust.procedures.weapons import Beams, BuzzCutter, Defend, Gravitons, Salvo, Torpedoes

PROCEDURES = (Beams, Torpedoes, BuzzCutter, Gravitons, Salvo, Defend, Threshold, Repair, Energy, Move)
