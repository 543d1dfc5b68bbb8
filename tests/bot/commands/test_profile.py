"""Time zones and dates, as people type them. The club's clock stands at noon UTC on Monday 5 January 2026."""

from datetime import UTC, datetime

import pytest

from bot.clocks.cities import cities
from bot.clocks.tzdb import seasons
from bot.clocks.zones import read_time_zone
from bot.profile import Profile, read_away
from rules.refusal import Refusal

NOW = int(datetime(2026, 1, 5, 12, tzinfo=UTC).timestamp())


def utc(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


async def test_a_profile_says_how_a_zone_was_read_and_gives_the_local_time(club):
    for typed, told in [
        ("EST", "New\\_York, where it is 07:00 on Monday"),
        ("Mumbai", "Asia/Kolkata, where it is 17:30 on Monday"),
        ("GMT", "UTC, where it is 12:00 on Monday"),
        ("CST", "If you meant “Shanghai, China”"),
        ("UTC+1", "never changes for summer time"),
    ]:
        assert told in await club.say(club.ann, "profile", time_zone=typed)
    await club.restart()
    assert "UTC+01:00, where it is 13:00 on Monday" in await club.say(club.ann, "profile")


async def test_a_date_is_read_on_the_players_own_clock(club):
    told = await club.say(club.ann, "profile", time_zone="UTC+2", away_until="july 1")
    assert f"<t:{utc('2026-06-30 22:00')}:f>" in told
    assert f"<t:{utc('2026-02-02 22:00')}:f>" in await club.say(club.ann, "profile", away_until="2026-2-3")
    assert "3 April or 4 March" in await club.refused(club.ann, "profile", time_zone="Tokyo", away_until="3/4")


async def test_every_suggested_zone_is_accepted_even_as_its_label(club):
    for typed, first in [("mum", "Mumbai, India"), ("IST", "Mumbai, India"), ("utc+1", "utc+1"), ("", "UTC")]:
        offered = await club.suggestions(club.ann, "profile", "time_zone", typed)
        assert next(iter(offered)) == first
        assert all(read_time_zone(value) for value in offered)
    label = (await club.suggestions(club.ann, "profile", "time_zone", "hyder"))["Hyderabad, Pakistan"]
    assert "17:00" in label
    assert "Asia/Karachi" in await club.say(club.ann, "profile", time_zone=label)


@pytest.mark.parametrize(
    ("zone", "spellings"),
    [
        ("America/New_York", ["EST", "edt", "ET", "Eastern Standard Time", "new york", "NYC", "Washington DC"]),
        ("America/Los_Angeles", ["PST", "Pacific", "San Francisco", "california"]),
        ("America/Chicago", ["CST", "Birmingham, Alabama", "Birmingham AL", "Saint Louis, USA"]),
        ("America/Jamaica", ["Jamaica"]),
        ("Europe/London", ["BST", "London", "Birmingham", "UK", "europe/london"]),
        ("Europe/Berlin", ["CET", "CEST", "München", "Cologne", "Frankfurt", "Germany"]),
        ("Europe/Moscow", ["MSK", "St Petersburg"]),
        ("Asia/Kolkata", ["Mumbai", "Bombay", "Bangalore", "Hyderabad, India", "India Standard Time"]),
        ("Asia/Tokyo", ["JST", "Kyoto"]),
        ("Australia/Sydney", ["AEST", "AEDT"]),
        ("Pacific/Chatham", ["Pacific/Chatham"]),
        ("UTC", ["GMT", "utc", "UTC+0"]),
        ("UTC+05:30", ["UTC+5:30", "+0530", "GMT + 5.5"]),
        ("UTC-03:30", ["GMT-3:30", "UTC−03.30"]),
    ],
)
def test_a_zone_is_found_by_its_common_names(zone, spellings):
    assert {typed: read_time_zone(typed).zone for typed in spellings} == dict.fromkeys(spellings, zone)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("IST", "Say which: “Mumbai, India”, “Dublin, Ireland” or “Jerusalem, Israel”."),
        ("Hyderabad", "Say which: “Hyderabad, India” or “Hyderabad, Pakistan”."),
        ("USA", "more than one time zone"),
        ("Paris, Texas", "Did you mean “Paris, France”?"),
        ("Mumbay", "Did you mean Mumbai?"),
        ("UTC+15", "UTC-12 to UTC+14"),
        ("UTC+one", "not an offset"),
        ("../../etc", "no time zone or large city"),
        ("?" * 6000, "no time zone or large city"),
    ],
    ids=lambda value: value[:20],
)
def test_a_zone_in_doubt_is_refused_with_the_cause(typed, told):
    with pytest.raises(Refusal) as refusal:
        read_time_zone(typed)
    assert told in str(refusal.value)


def test_every_city_of_half_a_million_is_found_with_its_country():
    large = [city for city in cities() if city.population >= 500_000]
    assert len(large) > 1000
    assert [city for city in large if seasons(read_time_zone(city.label).zone) != seasons(city.zone)] == []


def test_quiet_hours_follow_an_offset():
    assert Profile(time_zone="UTC-09:30", quiet=(22 * 60, 7 * 60)).next_waking(NOW) == utc("2026-01-05 16:30")


@pytest.mark.parametrize(
    ("back", "spellings"),
    [
        ("2026-07-01", ["july 1", "1 July", "the 1st of July", "Jul 1, 2026", "2026-7-1", "2026/07/01", "July"]),
        ("2027-01-03", ["2027-1-3", "jan 3"]),
        ("2026-12-25", ["25/12", "12/25", "25.12.2026"]),
        ("2026-05-05", ["5/5"]),
        ("2026-01-06", ["tomorrow", "Tuesday"]),
        ("2026-01-12", ["monday", "next Mon"]),
        ("2026-03-03 18:00", ["3 march 6pm"]),
        ("2026-01-15 12:00", ["10 days", "1w 3d", "in 10 days", "for 10 days"]),
    ],
)
def test_a_day_is_read_however_it_is_written(back, spellings):
    assert {typed: read_away(typed, NOW, "UTC") for typed in spellings} == dict.fromkeys(spellings, utc(back))


def test_a_leap_day_is_found_in_the_coming_year():
    assert read_away("feb 29", utc("2027-06-01"), "UTC") == utc("2028-02-29")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("01/02/2026", "could be 1 February or 2 January"),
        ("2026-1-3", "3 January 2026 has come already"),
        ("9999-12-31", "more than a year away"),
        ("10", "does not say which month"),
        ("feb 30", "cannot be read as a day"),
        ("9" * 30, "cannot be read as a day"),
        ("soon", "cannot be read as a day"),
    ],
)
def test_a_day_in_doubt_is_refused_with_the_cause(typed, told):
    with pytest.raises(Refusal, match=told):
        read_away(typed, NOW, "UTC")


async def test_a_profile_links_to_the_report_of_each_battle_that_waits_soonest_first(club):
    await club.begin("univer6/duel", club.ben, deadline="none")
    await club.press(
        club.ann,
        "Start in a new thread",
        await club.reply(club.ann, "battle start", scenario="loe/duel", deadline="3h"),
    )
    (thread,) = club.channel.threads
    await club.say(club.ann, "battle begin", thread)

    def link(place):
        (report,) = [post for post in club.posts(place) if post.components]
        return f"[Round 1, move phase](https://discord.com/channels/{club.guild.id}/{place.id}/{report.id})"

    answer = await club.reply(club.ann, "profile")
    assert answer.ephemeral
    _, first, due, second, open_ended = answer.embeds[0].description.split("\n")
    assert (first.split()[0], second.split()[0]) == (thread.mention, club.channel.mention)
    assert due == f"{link(thread)} · due <t:{NOW + 3 * 3600}:R>"
    assert open_ended == f"{link(club.channel)} · no deadline"

    await club.say(club.ann, "battle pause", thread)
    assert (await club.reply(club.ann, "profile")).embeds[0].description.endswith(" · paused")
    await club.ready(club.ben)
    for who in (club.ben, club.cy):
        assert "No battle is waiting for you." in await club.say(who, "profile")
