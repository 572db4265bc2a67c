import io
from random import Random

import pytest
from openpyxl import load_workbook

from server.store import open_store
from server.store.read_models import ReadModels
from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.client import server_here
from tests.support.club import add_members, ask, closed_week, new_season, type_round, week
from tests.support.process import ORGANISER_TOKEN

CLASS = ("Иванова Аня", "Петров Боря", "Сидорова Вера", "Ёлкин Гена", "Фомин Егор", "Шац Женя")


async def table_of(client, season, token=ORGANISER_TOKEN):
    return (await ask(client, "GET", f"/api/seasons/{season}/standings", token=token))["rows"]


async def sums_of(client, season):
    return [(row["name"], row["place"], row["points"]) for row in await table_of(client, season)]


async def ratings(client, members):
    return [(await ask(client, "GET", f"/api/members/{each['id']}"))["rating"] for each in members]


async def test_a_season_sums_the_best_closed_events_by_points_or_by_place(client):
    ann, boris, vera = await add_members(client, *CLASS[:3])
    season = await new_season(client, best=2)
    for pair in ([ann, boris], [ann, vera], [ann, boris], [boris, vera], [vera, boris]):
        await closed_week(client, pair, season)
    await closed_week(client, [boris, ann])
    await type_round(await week(client, [boris, ann], season, cardboard=True), 1)
    assert await sums_of(client, season) == [(CLASS[0], 1, 2), (CLASS[1], 2, 1), (CLASS[2], 2, 1)]
    assert [term["counted"] for term in (await table_of(client, season))[0]["terms"]] == [True, True, False]

    await ask(
        client, "PATCH", f"/api/seasons/{season}", {"by": "place", "best": None, "place_points": [5, 2]}
    )
    assert await sums_of(client, season) == [(CLASS[0], 1, 15), (CLASS[1], 2, 11), (CLASS[2], 3, 9)]
    progress = await ask(client, "GET", f"/api/members/{vera['id']}/progress", token=vera["token"])
    assert (progress["standing"]["place"], [event["place"] for event in progress["events"]]) == (3, [2, 2, 1])
    assert progress["events"][0]["rounds"][0]["opponents"] == [ann["nickname"]]
    rising = await client.call("PATCH", f"/api/seasons/{season}", {"place_points": [1, 2]}, ORGANISER_TOKEN)
    assert rising.refusal == (409, "place_points_rise")
    await ask(client, "DELETE", f"/api/seasons/{season}")
    progress = await ask(client, "GET", f"/api/members/{vera['id']}/progress")
    assert (progress["season"], len(progress["events"])) == (None, 3)
    unknown = await client.call("POST", "/api/tournaments", {"season": "unknown"}, ORGANISER_TOKEN)
    assert unknown.refusal == (404, "not_found")


async def test_a_forfeit_earns_no_points_for_its_place_and_moves_no_rating(client):
    members = await add_members(client, *CLASS[:4])
    season = await new_season(client, by="place")
    cup = await week(client, members, season, cardboard=True)
    await cup.start(1)
    absent = (await cup.tables())[0]["players"][1]
    await cup.do("enter_result", round=1, table=1, absent=[2])
    await cup.do("enter_result", round=1, table=2, places=[1, 1])
    await cup.do("close")
    assert [name for name, _, points in await sums_of(client, season) if not points] == [CLASS[absent - 1]]
    assert await ratings(client, members) == [1000] * 4


async def test_ratings_at_a_table_of_four_and_after_a_draw(client):
    members = await add_members(client, *CLASS[:4])
    await closed_week(client, members, table_size=4)
    first, second, third, last = await ratings(client, members)
    assert first > second > 1000 > third > last
    draw = await week(client, members[::3], cardboard=True)
    await type_round(draw, 1, merit=lambda player: 0)
    await draw.do("close")
    strong, weak = await ratings(client, members[::3])
    assert first > strong > weak > last


async def test_only_the_teacher_sees_names_and_by_default_ratings(client):
    ann, _ = members = await add_members(client, *CLASS[:2])
    season = await new_season(client)
    await closed_week(client, members, season)
    for ratings_for, own, public in ((None, False, False), ("member", True, False), ("everyone", True, True)):
        if ratings_for:
            await ask(client, "PUT", "/api/club/settings", {"ratings_for": ratings_for})
        view = await ask(client, "GET", f"/api/members/{ann['id']}", token=ann["token"])
        page = await ask(client, "GET", f"/api/members/{ann['id']}/progress", token=ann["token"])
        assert [bool(each["rating"]) for each in (view, page, *page["events"])] == [own] * 3
        rows = await table_of(client, season, ann["token"])
        assert [(row["name"], bool(row["rating"])) for row in rows] == [
            (m["nickname"], public) for m in members
        ]


async def test_a_ruling_after_the_close_flows_through_once_it_is_taken(client):
    members = await add_members(client, *CLASS[:2])
    season = await new_season(client)
    cup = await week(client, members, season)
    (game,) = await cup.start(1)
    await first_seat_wins(game)
    await cup.finished(1)
    await cup.do("close")
    (winner, *_), (loser, *_) = await sums_of(client, season)
    before = await ratings(client, members)
    ruling = {"verdict": "changed", "places": [2, 1], "reason": "The phone was taken."}
    await ask(client, "POST", f"{game.path}/rulings", ruling)
    await cup.until(lambda view: view["held_rulings"])
    assert (await ask(client, "GET", "/api/club"))["events"][0]["held_rulings"] == 1
    assert await ratings(client, members) == before
    await cup.do("revise_standings", games=[game.id], note="As ruled.")
    assert await sums_of(client, season) == [(loser, 1, 1), (winner, 2, 0)]
    assert await ratings(client, members) == before[::-1] != before


async def test_a_hidden_event_counts_nowhere_until_it_is_put_back(client):
    members = await add_members(client, *CLASS[:2])
    season = await new_season(client)
    trial = await closed_week(client, members, season)
    counted = await sums_of(client, season), await ratings(client, members)
    await trial.call("PUT", "/hidden")
    assert (await sums_of(client, season), await ratings(client, members)) == ([], [1000, 1000])
    assert (await ask(client, "GET", "/api/club"))["events"] == []
    await trial.call("DELETE", "/hidden")
    assert (await sums_of(client, season), await ratings(client, members)) == counted
    assert counted[0] == [(CLASS[0], 1, 1), (CLASS[1], 2, 0)]


async def test_a_members_card_leads_to_their_section_which_counts_in_the_season(client):
    lines = [
        {"name": name, "group": group} for name, group in zip(CLASS, ["5А", "6Б", "7А", "8А"], strict=False)
    ]
    members, season = await add_members(client, *lines), await new_season(client)
    wanted = {"sections": ["5–6", "7–8"], "season": season, "settings": {"cardboard": True, "rounds": 1}}
    made = await ask(client, "POST", "/api/championships", wanted)
    entries = {"players": [{"member": each["id"]} for each in members]}
    await ask(client, "POST", f"/api/championships/{made['id']}/players", entries)
    young, old = (Cup(client, each["id"]) for each in made["sections"])
    led_to = [(await ask(client, "GET", "/api/card", token=each["token"]))["tournament"] for each in members]
    assert led_to == [young.id, young.id, old.id, old.id]
    twice = await old.call("POST", "/players", {"players": entries["players"][:1]})
    assert twice.refusal == (409, "member_entered")
    for move in ((young.id, 1, old.id), (old.id, 3, young.id)):
        body = dict(zip(("tournament", "player", "to"), move, strict=True))
        await ask(client, "POST", f"/api/championships/{made['id']}/moves", body)
    for section in (young, old):
        await type_round(section, 1)
        await section.do("close")
    assert (await ask(client, "GET", "/api/card", token=members[0]["token"]))["tournament"] == young.id
    assert {name for name, _, points in await sums_of(client, season) if points} == {CLASS[0], CLASS[2]}
    assert [len(row["terms"]) for row in await table_of(client, season)] == [1] * 4
    added = await ask(client, "POST", f"/api/championships/{made['id']}/sections", {"name": "9+"})
    events = (await ask(client, "GET", "/api/club"))["events"]
    assert {each["id"]: each["season"] for each in events} == {
        each["id"]: season for each in added["sections"]
    }


async def test_the_table_as_a_workbook(client):
    ann, boris, vera = await add_members(client, {"name": "=Аня", "group": "5А"}, *CLASS[1:3])
    season = await new_season(client, best=1)
    for pair in ([ann, boris], [ann, vera]):
        await closed_week(client, pair, season)
    reply = await client.call("GET", f"/api/seasons/{season}/standings.xlsx", token=ORGANISER_TOKEN)
    _, first, second, _ = load_workbook(io.BytesIO(reply.content)).active.values
    assert first == (1, "=Аня", ann["nickname"], "5А", 1, 2, 1, 1)
    assert second[4:] == (0, 1, 0, None)


async def test_the_next_event_copies_the_settings(client):
    last = await Cup.create(client, preset="prize", rounds=2, table_size=3, title="Week 1")
    next = await ask(client, "POST", "/api/tournaments", {"like": last.id, "settings": {"title": "Week 2"}})
    assert next["settings"] == (await last.get())["settings"] | {"title": "Week 2"}


class Year:
    """A club's doings, drawn by lot."""

    def __init__(self, client, random, members, seasons):
        self.client, self.random, self.members, self.seasons = client, random, members, seasons
        self.closed = []

    async def play(self):
        came = self.random.sample(self.members, self.random.randint(3, 5))
        settings = {"cardboard": True, "rounds": 2, "table_size": self.random.randint(2, 4)}
        cup = await week(self.client, came, self.random.choice([*self.seasons, None]), **settings)
        await cup.enter({"name": "Guest"})
        for round in (1, 2):
            merits = [self.random.randint(1, 4) for _ in range(7)]
            await type_round(cup, round, merits.__getitem__)
        await cup.do("close")
        self.closed.append((cup, came))

    async def correction(self, cup):
        table = next(each for each in await cup.tables(0) if len(each["players"]) > 1)
        places = list(range(1, len(table["players"]) + 1))
        places = places[::-1] if table["result"]["places"] == places else places
        return {"round": 1, "table": table["number"], "places": places}

    async def revise(self):
        cup, _ = self.random.choice(self.closed)
        await cup.do("revise_standings", results=[await self.correction(cup)], note="Mistyped.")

    async def reopen(self):
        cup, _ = self.random.choice(self.closed)
        await cup.do("reopen")
        await self.everything()
        await cup.do("enter_result", **await self.correction(cup))
        await cup.do("close")

    async def link(self):
        cup, came = self.random.choice(self.closed)
        member = self.random.choice([None, *(each["id"] for each in self.members if each not in came)])
        await ask(
            self.client,
            "PATCH",
            f"/api/tournaments/{cup.id}/members",
            {"links": [{"player": len(came) + 1, "member": member}]},
        )

    async def move(self):
        cup, _ = self.random.choice(self.closed)
        await ask(
            self.client,
            "PUT",
            f"/api/tournaments/{cup.id}/season",
            {"season": self.random.choice(self.seasons)},
        )

    async def hide_or_put_back(self):
        cup, _ = self.random.choice(self.closed)
        await cup.call("PUT", "/hidden")
        await self.everything()
        if self.random.random() < 0.5:
            await cup.call("DELETE", "/hidden")

    async def everything(self):
        paths = [f"/api/seasons/{season}/standings" for season in self.seasons]
        paths += [f"/api/members/{each['id']}{page}" for each in self.members for page in ("", "/progress")]
        return [await ask(self.client, "GET", path) for path in paths]

    async def best_two_by_the_events_own_standings(self, season):
        seasons = {
            each["id"]: each["season"] for each in (await ask(self.client, "GET", "/api/club"))["events"]
        }
        points = {}
        for cup, _ in self.closed:
            if seasons.get(cup.id) == season:
                member_of = {
                    each["player"]: each["member"] for each in (await cup.get("/members"))["players"]
                }
                for player, scored in (await cup.points()).items():
                    points.setdefault(member_of[player], []).append(scored)
        return {member: sum(sorted(own)[-2:]) for member, own in points.items() if member}


async def check_a_year(database, seed):
    random = Random(seed)
    async with server_here(database, rates_on=False) as client:
        seasons = [await new_season(client, best=2), await new_season(client, best=3, by="place")]
        year = Year(client, random, await add_members(client, *CLASS), seasons)
        steps = [
            *[year.play] * 4,
            *[year.revise, year.reopen, year.link, year.move] * 2,
            year.hide_or_put_back,
        ]
        for step in [year.play, *random.sample(steps, len(steps))]:
            await step()
            # Each reading is what the next one is brought up to date from.
            await table_of(client, seasons[0])
        live = await year.everything()
        expected = await year.best_two_by_the_events_own_standings(seasons[0])
        assert {row["member"]: row["points"] for row in live[0]["rows"]} == expected
        assert len({view["rating"] for view in live[2:]}) > 3
    async with open_store(str(database)) as store:
        await ReadModels(store).rebuild()
    async with server_here(database, rates_on=False) as year.client:
        assert await year.everything() == live


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
async def test_rebuilt_seasons_and_ratings_equal_live_ones(tmp_path, seed):
    await check_a_year(tmp_path / "db", seed)


@pytest.mark.slow
@pytest.mark.postgres
async def test_so_they_do_on_postgresql(postgres_url):
    await check_a_year(postgres_url, seed=4)
