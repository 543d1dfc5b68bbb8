"""What a seat sees. Only what has changed since its last update is sent again."""

from copy import deepcopy

from simcord import ChannelHandle
from simcord.backend.access import channel_accessible
from simcord.backend.models import Message
from simcord.interactions import command_leaves

from bot.demo.club import BOT_NAME
from bot.demo.messages import Json, shown
from bot.demo.seat import Seat
from bot.demo.waits import wait_in


class Screen:
    def __init__(self, seat: Seat) -> None:
        self._seat, self._club, self._backend = seat, seat.club, seat.club.env.backend
        self._looking_at: tuple[int, int] | None = None
        self._sent: dict[int, Message] = {}

    async def update(self) -> Json:
        person, place = self._seat.person, self._seat.place
        places = [await self._place(each) for each in self._club.places_of(person)]
        has_moved = self._looking_at != (person.id, place.id)
        if has_moved:
            self._looking_at, self._sent = (person.id, place.id), {}
        messages = self._messages_in(place)
        changed = [message for message in messages if self._sent.get(message.id) != message]
        self._sent.update({message.id: deepcopy(message) for message in changed})
        names = self._names()
        return {
            "now": self._club.clock.now(),
            "people": [{"id": str(each.id), "name": each.name} for each in self._club.people],
            "person": str(person.id),
            "places": places,
            "place": str(place.id),
            "has_moved": has_moved,
            "commands": self._commands() if has_moved else None,
            "order": [str(message.id) for message in messages],
            "messages": [shown(self._club, message, names) for message in changed],
        }

    async def _place(self, place: ChannelHandle) -> Json:
        channel, wait = self._backend.get_channel(place.id), await wait_in(self._club.database, place.id)
        return {
            "id": str(place.id),
            "name": place.name or BOT_NAME,
            "kind": "thread" if place.is_thread else "channel" if place.guild else "direct",
            "topic": channel.topic,
            "posts": len(self._messages_in(place)),
            "waiting": [id for id in wait.people if channel_accessible(self._backend, place.id, int(id))],
            "due_at": wait.due_at,
        }

    def _messages_in(self, place: ChannelHandle) -> list[Message]:
        messages = self._backend.messages.get(place.id, {}).values()
        return [message for message in messages if message.visible_to(self._seat.person.id)]

    def _names(self) -> dict[str, str]:
        people = {str(id): user.name for id, user in self._backend.users.items()}
        return people | {str(id): channel.name for id, channel in self._backend.channels.items() if channel.name}

    def _commands(self) -> list[Json]:
        roots = self._backend.visible_commands(user_id=self._seat.person.id, channel_id=self._seat.place.id)
        return [
            {"name": " ".join(path), "description": leaf["description"], "options": leaf.get("options") or []}
            for root in roots
            for path, leaf in command_leaves(root)
        ]
