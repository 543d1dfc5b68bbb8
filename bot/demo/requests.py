"""What the page can ask for, and the answer to each."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, Field, StrictBool, StrictFloat, StrictInt, TypeAdapter
from simcord import InteractionResult

from bot.demo.messages import Json
from bot.demo.seat import Seat
from rules.refusal import Refusal


class Upload(BaseModel):
    name: str
    content: Base64Bytes


class Person(BaseModel):
    person: str


CommandName = Annotated[str, Field(pattern=r"^\S")]
Options = dict[str, str | StrictBool | StrictInt | StrictFloat | Upload | Person]


class Look(BaseModel):
    do: Literal["look"]
    person: str
    place: str


class Say(BaseModel):
    do: Literal["say"]
    text: str


class Command(BaseModel):
    do: Literal["command"]
    name: CommandName
    options: Options


class Suggest(BaseModel):
    do: Literal["suggest"]
    name: CommandName
    option: str
    typed: str
    options: Options


class Press(BaseModel):
    do: Literal["press"]
    message: int
    control: str


class Choose(BaseModel):
    do: Literal["choose"]
    message: int
    control: str
    values: list[str]


class Submit(BaseModel):
    do: Literal["submit"]
    values: dict[str, str]


class Skip(BaseModel):
    do: Literal["skip"]
    to: int


Request = Look | Say | Command | Suggest | Press | Choose | Submit | Skip
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="do")])


async def carry_out(seat: Seat, request: Request) -> Json:
    match request:
        case Look():
            seat.look(request.person, request.place)
        case Say():
            await seat.say(request.text)
        case Skip():
            await seat.skip_to(request.to)
        case Suggest():
            filled = _options(seat, request.options)
            return {"choices": await seat.suggest(request.name, request.option, request.typed, filled)}
        case Command():
            return _outcome(seat, await seat.command(request.name, _options(seat, request.options)))
        case Press():
            return _outcome(seat, await seat.press(request.message, request.control))
        case Choose():
            return _outcome(seat, await seat.choose(request.message, request.control, request.values))
        case Submit():
            return _outcome(seat, await seat.submit(request.values))
    return {}


def _options(seat: Seat, options: Options) -> dict[str, Any]:
    people = {str(each.id): each for each in seat.club.people}

    def for_simcord(value: object) -> object:
        if isinstance(value, Upload):
            return value.name, value.content
        return people.get(value.person) if isinstance(value, Person) else value

    return {name: for_simcord(value) for name, value in options.items()}


def _outcome(seat: Seat, result: InteractionResult) -> Json:
    if not result.acknowledged:
        raise Refusal("The application did not respond.")
    if result.modal:
        seat.open_form(result)
    return {"form": result.modal}
