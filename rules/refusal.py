"""The one exception that users are meant to see."""


class Refusal(Exception):
    """Input that cannot be accepted. The message is plain text naming the cause and a way forward."""


def quoted(text: str, limit: int = 40) -> str:
    """What a user typed, cut to a length that is safe to echo."""
    text = " ".join(text.split())
    return f"“{text if len(text) <= limit else text[: limit - 1] + '…'}”"
