"""What a round's hits do to a ship."""

from collections.abc import Sequence

from rules.battle.board import Fate
from rules.battle.steps import Table
from rules.systems.loe.board import Sea
from rules.systems.loe.events import Afflicted, Damaged
from rules.systems.loe.rolls import contained, damage_control


def suffer(table: Table[Sea], code: str, pending: Sequence[str]) -> None:
    """`pending` holds the attacker of each point. Whoever's point takes the last MDP has the kill."""
    ship = table.board.ships[code]
    loads = [table.board.ships[attacker].design.has for attacker in pending]
    if not ship.burning and any(each.burning for each in loads):
        ship = ship.but(burning=True)
        table.tell(Afflicted(ship=code, by="burning"))
    if not ship.stung and any(each.bees for each in loads):
        ship = ship.but(stung=True)
        table.tell(Afflicted(ship=code, by="bees"))

    faces = damage_control(len(pending), ship.damcon, table.dice)
    telling = [by for point, by in enumerate(pending) if not (faces and contained(faces[point], ship.damcon))]
    left = max(0, ship.mdp - len(telling))
    table.put(ship.but(mdp=left))
    table.tell(Damaged(ship=code, pending=len(pending), modifier=ship.damcon, faces=faces, mdp=(ship.mdp, left)))
    if not left:
        table.take_out(code, Fate.DESTROYED, by=telling[ship.mdp - 1])
