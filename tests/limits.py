"""Discord's documented limits, including those that simcord does not check."""

import re


def size(text):
    return len((text or "").encode("utf-16-le")) // 2


def at_most(limit, found, what):
    assert found <= limit, f"{what}: {found}, and Discord allows {limit}"


def check_request(path, body, files):
    if path.endswith("/commands"):
        check_commands(body)
    elif path.endswith("/callback") and body["type"] == 8:
        check_suggestions(body["data"]["choices"])
    elif path.endswith("/callback") and body["type"] == 9:
        at_most(45, size(body["data"]["title"]), "form title")
        at_most(100, size(body["data"]["custom_id"]), "custom id")
        for label in body["data"]["components"]:
            at_most(45, size(label["label"]), "form label")
            at_most(4000, size(label["component"].get("value")), "form text")
    elif path.endswith("/callback"):
        check_message(body.get("data") or {}, files)
    elif "/messages" in path and body:
        check_message(body, files)
    elif path.endswith("/threads"):
        at_most(100, size(body["name"]), "thread name")


def check_commands(commands):
    at_most(100, len(commands), "commands")
    for command in commands:
        at_most(8000, _check_command(command, depth=0), f"characters in /{command['name']}")


def _check_command(command, depth):
    name, options, choices = command["name"], command.get("options", []), command.get("choices", [])
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", name)
    assert command["description"] != "…", f"{name} has no description"
    at_most(3, depth, f"depth of {name}")
    at_most(100, size(command["description"]), f"description of {name}")
    at_most(25, len(options), f"options of {name}")
    check_suggestions(choices)
    assert len({option["name"] for option in options}) == len(options)
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True), f"{name} has a required option after an optional one"
    own = size(name) + size(command["description"]) + sum(size(c["name"]) + size(str(c["value"])) for c in choices)
    return own + sum(_check_command(option, depth + 1) for option in options)


def check_suggestions(choices):
    at_most(25, len(choices), "choices")
    for choice in choices:
        assert choice["name"]
        at_most(100, size(choice["name"]), "choice name")
        at_most(100, size(str(choice["value"])), "choice value")


def check_message(message, files):
    at_most(2000, size(message.get("content")), "content")
    at_most(25, len(str(message.get("nonce", ""))), "nonce")
    if message.get("content"):
        assert message["allowed_mentions"]["parse"] == [], "a message may ping only the users that it names"
        pinged = message["allowed_mentions"].get("users", [])
        at_most(100, len(pinged), "pings")
        assert len(set(pinged)) == len(pinged), "a user may be pinged only once"

    embeds = message.get("embeds") or []
    at_most(10, len(embeds), "embeds")
    at_most(6000, sum(map(_check_embed, embeds)), "characters in all embeds")
    _check_components(message.get("components") or [])

    sizes = [len(file.fp.getbuffer()) for file in files]
    at_most(10, len(files), "files")
    at_most(10 * 2**20, max(sizes, default=0), "bytes in a file")
    at_most(25 * 2**20, sum(sizes), "bytes in a request")
    for file in files:
        assert re.fullmatch(r"[\w.-]+", file.filename, re.ASCII)
        assert file.description or not file.filename.endswith((".png", ".gif")), "a picture needs alt text"
        at_most(1024, size(file.description), "alt text")


def _check_embed(embed):
    fields = embed.get("fields", [])
    at_most(25, len(fields), "fields")
    assert all(field["name"] and field["value"] for field in fields), "a field may not be empty"
    parts = [
        (256, embed.get("title"), "title"),
        (4096, embed.get("description"), "description"),
        (2048, embed.get("footer", {}).get("text"), "footer"),
        (256, embed.get("author", {}).get("name"), "author"),
        *((256, field["name"], "field name") for field in fields),
        *((1024, field["value"], "field value") for field in fields),
    ]
    for limit, text, what in parts:
        at_most(limit, size(text), what)
    return sum(size(text) for _, text, _ in parts)


def _check_components(rows):
    at_most(5, len(rows), "rows")
    ids = [part["custom_id"] for row in rows for part in row["components"]]
    assert len(set(ids)) == len(ids)
    for row in rows:
        at_most(5, len(row["components"]), "buttons in a row")
        for part in row["components"]:
            at_most(100, size(part["custom_id"]), "custom id")
            at_most(80, size(part.get("label")), "button label")
            at_most(150, size(part.get("placeholder")), "placeholder")
            at_most(25, len(part.get("options", [])), "menu options")
            for option in part.get("options", []):
                for text in ("label", "value", "description"):
                    at_most(100, size(option.get(text)), f"menu option {text}")
