"""The controls of a war's orders panel."""

from tools.benchmarks.table import Table


async def at_the_war_panel(table: Table, system: str) -> None:
    ann = table.players[0]
    await table.slash(ann, "war start", system=system, factions=4)
    panel = await table.choose(ann, await table.press(ann, "Play the bot"), "Buy a ship", most=1)
    await table.press(ann, "Ready", await table.press(ann, "Suggest a fleet", panel))
    panel = await table.choose(ann, await table.press(ann, "Orders"), "", most=1, label="A task force")
    panel = await table.choose(ann, await table.press(ann, "Split", panel), "Choose a lane", most=1)
    panel = await table.choose(ann, panel, "Ships to go", most=1)
    panel = await table.choose(ann, panel, "Take an order back", most=1)
    await table.press(ann, "Ledger", await table.press(ann, "Suggest orders", panel))
