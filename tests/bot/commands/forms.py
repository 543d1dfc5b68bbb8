"""The form of Type or paste, and the orders that the panel then lists."""


async def open_form(club, panel=None, who=None):
    who = who or club.ann
    return await club.accepted(who.click(panel or await club.reply(who, "orders"), label="Type or paste"))


def text_in(form):
    return form.modal["components"][0]["component"]["value"]


async def submit(club, form, text, who=None):
    return (await club.accepted((who or club.ann).submit_modal(form, {"text": text}))).response


async def orders_in_force(club, who=None):
    listed = (await club.reply(who or club.ann, "orders")).embeds[0].description.splitlines()
    return {line.lstrip("*❗ ").split()[0].rstrip("*"): line.partition("· ")[2] for line in listed if "· " in line}
