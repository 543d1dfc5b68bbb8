"""Messages stay in channels for ever, so every id that a release has posted must go on being understood."""

from discord import Embed, SelectOption, ui

from tests.club import text_of

UNKNOWN = "That control no longer does anything"

# Only ever add to this list. Each menu is given with one of its values.
POSTED = """
button:start:["swift",null,"usual",false]:1
menu:start:["table",null,86400,true]:0 univer6/duel
menu:start:["swift",500,null,false]:own univer6
button:thread:univer6/duel:["swift",null,"usual",false]
button:join:7
button:leave:7
button:ships:7:0
menu:ships:7:1 3
menu:rules:7 fog
button:bot:7
button:begin:7
button:orders
button:map
button:team
button:paste
menu:panel:7:2:A1:ship A2
menu:panel:7:2:A1:move evade
menu:panel:7:2:A1:fire …1
button:suggest:7:2
button:repeat:7:2
button:ready:7:2:
button:ready:7:2:phase
button:ready:7:2:round
button:ready:7:2:phase:anyway
button:ready:7:2:round:mend
button:surrender:7:2:yes
button:surrender:7:2:no
button:consent:7:1:yes
button:consent:7:1:no
button:consent:7:1:withdraw
button:keep:7
button:history:1
button:fleet:1234567890123456789:1
button:fleet:guest-0123456789ab:0
button:designs::1
button:designs:slag:2
button:crew:3:1
button:league::1
button:league:loe:0
button:bonus:3:1
menu:bonus:3:0 none
button:form:4:kills:tab
button:form:4:ships:1
button:form:4:ships:all
button:form:4:ships:none
menu:form:4:winners:0 5
menu:form:4:system:0 slag
button:unkill:4
button:review:4
button:save:4
button:save:4:1234567890123456789:1234567890123456790
button:discard:4
button:discard:4:1234567890123456789:1234567890123456790
button:found:0:Act II: The Rim
button:found:1:Rim
button:stepdown:9:1234567890123456789:Ann: GM
button:stepdown:no
button:unrecord:9:2
button:unrecord:no
button:strikeoff:9:3
button:strikeoff:no
button:delete:9
button:delete:no
button:again:univer6:critical
""".strip().splitlines()


async def use(club, control):
    """Posts a control as some other release might have, and has a newcomer use it."""
    view, who = ui.View(timeout=None), club.member("Dee")
    id, _, value = control.partition(" ") if control.startswith("menu:") else (control, "", "")
    view.add_item(
        ui.Select(custom_id=id, options=[SelectOption(label=value)]) if value else ui.Button(label="Old", custom_id=id)
    )
    view.stop()
    message = await club.env.bot.get_channel(club.channel.id).send(embed=Embed(title="Old"), view=view)
    used = await (who.select(message, [value], custom_id=id) if value else who.click(message, custom_id=id))
    return used.followups[0] if used.followups else used.response


async def test_every_id_that_was_ever_posted_is_answered(club):
    for control in POSTED:
        told = text_of(await use(club, control))
        assert UNKNOWN not in told, control
        assert "went wrong" not in told, control
