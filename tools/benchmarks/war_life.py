"""A war's lobby, its clock and its battles."""

from tools.benchmarks.table import Table


async def through_a_war(table: Table, system: str) -> None:
    """Suggested orders send the fleets after the same worlds, so a battle soon comes."""
    ann, ben = table.players
    await table.slash(ann, "war start", system=system, turns=24)
    await table.press(ben, "Join")
    await table.choose(ben, table.last_with_buttons(), "Choose a faction", only="A")
    await table.press(ben, "Leave")
    await table.press(ann, "Play the bot")
    await table.slash(ben, "war join")
    await table.slash(ann, "war deadline", length="3 days")
    await table.press(ben, "Agree")
    await table.slash(ben, "war leave")
    for command in ("war pause", "war resume"):
        await table.slash(ann, command)
    suggest = "Suggest a fleet"
    for _turn in range(24):
        await table.slash(ann, "war status")
        await table.press(ann, "Ready", await table.press(ann, suggest, await table.slash(ann, "war orders")))
        suggest = "Suggest orders"
        if table.channel.threads:
            await table.press(ann, "Autopilot", table.channel.threads[0].last_message)
            break
    await table.slash(ann, "war end")
    await table.slash(ann, "campaign create", name="Season")
    await table.slash(ann, "war start", system=system)
    await table.press(ann, "Begin")
    await table.slash(ann, "war correct", faction="B", points=10, reason="A slip")
    for option in ("faction", "world", "to"):
        await table.suggest(ann, "war correct", option)
