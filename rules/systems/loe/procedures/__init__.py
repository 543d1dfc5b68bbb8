"""The Lords of Ether rules that can be settled by themselves."""

from rules.systems.loe.procedures.building import Cost, Slots
from rules.systems.loe.procedures.firing import Broadside, OneWeapon
from rules.systems.loe.procedures.single_rolls import DamageControl, Evade, Initiative, Intercept, SavingThrow

PROCEDURES = (OneWeapon, Broadside, Intercept, Evade, SavingThrow, DamageControl, Initiative, Slots, Cost)
