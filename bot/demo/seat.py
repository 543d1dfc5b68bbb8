"""One open page: who is sitting at it, where they are looking, and what they do there."""

from collections.abc import Mapping, Sequence
from typing import Any

from simcord import ChannelHandle, InteractionResult, MemberActor, ResponseMessage, UserHandle

from bot.demo.club import Club
from bot.demo.waits import wait_in
from rules.refusal import Refusal


class Seat:
    def __init__(self, club: Club) -> None:
        self.club = club
        self.person: MemberActor = club.people[0]
        self.place: ChannelHandle = club.channels[0]
        self._form: InteractionResult | None = None

    def look(self, person: str, place: str) -> None:
        """A place that the person may not enter gives way to its channel, or to their own direct messages."""
        self._form = None
        self.person = next((each for each in self.club.people if str(each.id) == person), self.person)
        places = {str(each.id): each for each in self.club.places_of(self.person)}
        wanted = self.club.env.backend.channels.get(int(place)) if place.isdecimal() else None
        if wanted and wanted.guild_id is None:
            self.place = self.person.user.dm_channel
        else:
            self.place = places.get(place) or places.get(str(wanted and wanted.parent_id)) or self.club.channels[0]

    async def say(self, text: str) -> None:
        if self.place.guild:
            await self.person.send(self.place, text)
        else:
            await self.person.send_dm(text)

    async def command(self, name: str, options: Mapping[str, Any]) -> InteractionResult:
        if self.place.guild:
            return await self.person.slash(self.place, name, **options)
        result: InteractionResult = await self.person.user.slash(name, **options)
        return result

    async def suggest(self, name: str, option: str, typed: str, filled: Mapping[str, Any]) -> list[dict[str, Any]]:
        if self.place.guild:
            return await self.person.autocomplete(self.place, name, option, typed, **filled)
        return await self.person.user.autocomplete(name, option, typed, **filled)

    async def press(self, message: int, control: str) -> InteractionResult:
        return await self._actor.click(self._message(message), custom_id=control)

    async def choose(self, message: int, control: str, values: Sequence[str]) -> InteractionResult:
        return await self._actor.select(self._message(message), values, custom_id=control)

    def open_form(self, shown: InteractionResult) -> None:
        self._form = shown

    async def submit(self, values: Mapping[str, str]) -> InteractionResult:
        if not self._form:
            raise Refusal("That form is no longer open.")
        return await self._actor.submit_modal(self._form, dict(values))

    async def skip_to(self, deadline: int) -> None:
        """The page names the deadline that it showed, so that a double click cannot skip the next as well."""
        if (await wait_in(self.club.database, self.place.id)).due_at != deadline:
            raise Refusal("That deadline has passed or changed.")
        await self.club.skip_to(deadline)

    @property
    def _actor(self) -> MemberActor | UserHandle:
        return self.person if self.place.guild else self.person.user

    def _message(self, id: int) -> ResponseMessage:
        return ResponseMessage(self.club.env, self.club.env.backend.get_message(self.place.id, id))
