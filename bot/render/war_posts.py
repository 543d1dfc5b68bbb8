"""A war's public posts."""

from bot.render import routes
from bot.render.message import Button, Message
from bot.war_status import FrontStatus, WarStatus
from rules.war.state import Stage


def turn_post(shown: WarStatus) -> Message:
    lobby = {
        "Join": routes.WAR_JOIN,
        "Leave": routes.WAR_LEAVE,
        "Play the bot": routes.WAR_PLAY_BOT,
        "Begin": routes.WAR_BEGIN,
    }
    is_lobby = shown.is_open and shown.view.stage is Stage.LOBBY
    buttons = [Button(label, route(shown.id)) for label, route in lobby.items() if is_lobby]
    return Message(roll_call(shown), controls=buttons, pings=shown.awaited)


def roll_call(shown: WarStatus) -> str:
    return " ".join([f"Turn {shown.view.turn}: {shown.view.stage}.", *(f"<@{each}>" for each in shown.awaited)])


def status(shown: WarStatus) -> Message:
    return turn_post(shown)


def call_to_battle(shown: WarStatus, front: FrontStatus) -> Message:
    buttons = [
        Button("Fight by chat", routes.FRONT(front.id, "chat")),
        Button("Autopilot", routes.FRONT(front.id, "autopilot")),
        Button("At a table", routes.FRONT(front.id, "table")),
        Button("Withdraw", routes.FRONT(front.id, "withdraw")),
    ]
    return Message(roll_call(shown), controls=buttons, pings=shown.awaited)
