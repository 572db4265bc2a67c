"""Fills a server over HTTP with one of everything that it stores."""

from random import Random

from tests.support.client import random_answer
from tests.support.process import ORGANISER_TOKEN, wait_until

NAMES = ["Иванова Аня", "Петров Боря", "Ёлкина Вера", "O'Hara Dana", "Фомин Егор", "Шац Женя"]
PLAYERS = [{"name": "Лиса"}, {"name": "Otter"}]
SHORT = {"rounds": 2, "setup": "quick"}
SLOW_CLOCKS = {"question_seconds": 3600, "program_seconds": 3600, "grace_seconds": 3600}
SETTLED_FLAGS = 12
RESIGN = {"type": "resign"}


class Api:
    """Requests that must succeed. `keyed` collects those that had an idempotency key, with their answers."""

    def __init__(self, server, organiser=ORGANISER_TOKEN):
        self.server, self.organiser, self.keyed = server, organiser, []

    def call(self, method, path, body=None, token="organiser", key=None, other=None):
        """`other` is a body that the same key must refuse."""
        status, answer = self.server.call(method, path, body, self.token(token), key)
        assert status < 300, (method, path, answer)
        if key:
            request = {"path": path, "body": body, "token": token, "key": key, "other": other}
            self.keyed.append(request | {"status": status, "answer": answer})
        return answer

    def token(self, token):
        return self.organiser if token == "organiser" else token

    def get(self, path, token="organiser"):
        return self.call("GET", path, token=token)

    def post(self, path, body=None, token="organiser", **keyed):
        return self.call("POST", path, body, token, **keyed)

    def new_game(self, route="/api/games", **scenario):
        created = self.post(route, {"players": PLAYERS, "options": SHORT, **scenario})
        return {"path": f"/api/games/{created['id']}", "tokens": [each["token"] for each in created["seats"]]}

    def play(self, game, commands=1000):
        """Random legal answers, until the game ends or this many are given. Returns their receipts."""
        random, receipts = Random(0), []
        while len(receipts) < commands and (waiting := self.get(game["path"], None)["waiting"]):
            seat = waiting[0]["seat"]
            token = game["tokens"][seat - 1]
            answer = random_answer(self.get(game["path"], token), seat, random)
            receipts.append(self.post(game["path"] + "/commands", answer, token)["receipt"])
        return receipts

    def new_tournament(self, players, **settings):
        settings |= {"seeding": "listed", "options": {"rounds": 1}, **SLOW_CLOCKS}
        created = self.post("/api/tournaments", {"settings": settings, "seed": settings["title"]})
        path = f"/api/tournaments/{created['id']}"
        entries = [{"name": name, "club": f"Школа {n % 2}", "group": "5Б"} for n, name in enumerate(players)]
        other = {"players": [{"name": "Someone Else"}]}
        cards = self.post(path + "/players", {"players": entries}, key="class", other=other)["cards"]
        return {"path": path, "cards": cards}

    def order(self, tournament, type, key=None, **fields):
        other = {"type": "finish_after", "round": 2}
        return self.post(tournament["path"] + "/commands", {"type": type, **fields}, key=key, other=other)

    def running_games(self, tournament):
        tokens = {card["player"]: card["token"] for card in tournament["cards"]}
        return [
            {"path": f"/api/games/{table['running_game']}", "tokens": [tokens[n] for n in table["players"]]}
            for round in self.get(tournament["path"])["rounds"]
            for table in round["tables"]
            if table["running_game"]
        ]

    def finish_round(self, tournament):
        for game in self.running_games(tournament):
            self.play(game)
        wait_until(lambda: all(round["finished"] for round in self.get(tournament["path"])["rounds"]))

    def play_round(self, tournament, round):
        self.order(tournament, "start_round", round=round, accept_repeats=True)
        self.finish_round(tournament)

    def play_to_the_close(self, tournament):
        self.finish_round(tournament)
        while round := self.get(tournament["path"])["next_round"]:
            self.play_round(tournament, round)
        self.order(tournament, "close")


def fill(api, scoresheet):
    """Returns the paths, tokens and receipts of what it made."""
    api.call("PUT", "/api/settings", {"casual_games": False})
    arbiter = api.post("/api/arbiters", {"name": "Мария Судейкина"})["token"]
    revoked = api.post("/api/arbiters", {"name": "Gone Away"})
    api.call("DELETE", f"/api/arbiters/{revoked['arbiter']['id']}")
    games = {
        "ruled": _ruled_game(api, arbiter),
        "much_flagged": _much_flagged_game(api, arbiter),
        "half_played": _half_played_game(api, arbiter),
        "named": _named_game(api),
        "timed": _timed_game(api, arbiter),
    }
    tournaments = {
        "closed_swiss": _closed_swiss(api, arbiter, scoresheet),
        "running_swiss": _running_swiss(api),
    }
    for format in ("knockout", "round_robin"):
        closed = api.new_tournament(NAMES[:3], title=f"Closed {format}", format=format)
        api.play_to_the_close(closed)
        running = api.new_tournament(NAMES[:4], title=f"Running {format}", format=format, public_names="real")
        api.play_round(running, 1)
        tournaments |= {f"closed_{format}": closed, f"running_{format}": running}
    return {"arbiter": arbiter, "revoked": revoked["token"], "games": games, "tournaments": tournaments}


def _ruled_game(api, arbiter):
    game = api.new_game(seed="ruled")
    game["receipts"] = api.play(game)
    flag = {"complaint": "move", "at": 5, "note": "Мой голем не пошёл"}
    other = flag | {"note": "Something else"}
    seq = api.post(game["path"] + "/flags", flag, game["tokens"][1], key="flag", other=other)["seq"]
    ruling = {"verdict": "changed", "reason": "Стена стояла не там", "flag": seq, "places": [2, 1]}
    api.post(game["path"] + "/rulings", ruling, arbiter, key="ruling", other=ruling | {"places": [1, 1]})
    game["receipts"].append(api.get(game["path"] + "/receipt")["receipt"])
    return game


def _much_flagged_game(api, arbiter):
    game = api.new_game(seed="much flagged", private=True)
    for number in range(SETTLED_FLAGS):
        api.post(game["path"] + "/flags", {"note": f"Flag {number}"}, game["tokens"][number % 2])
    api.post(game["path"] + "/rulings", {"verdict": "void", "reason": "Too many doubts"}, arbiter)
    return game


def _half_played_game(api, arbiter):
    game = api.new_game(seed="half played", options=SHORT | {"rounds": 4})
    path, first = game["path"], game["tokens"][0]
    game["receipts"] = api.play(game, 3)
    seat = api.get(path)["waiting"][0]["seat"]
    api.post(path + "/commands", {"type": "default"}, game["tokens"][seat - 1], key="move", other=RESIGN)
    api.post(path + "/flags", {"complaint": "knight", "note": "Где рыцарь?"}, first)
    api.post(path + "/flags", {"seat": 2, "complaint": "time"}, arbiter, key="for", other={"seat": 1})
    api.post(path + "/secrets", token=arbiter)
    # A refusal goes on the seat's timeline.
    assert api.server.call("POST", path + "/commands", {"type": "pass", "turn": 1}, first)[0] == 409
    return game


def _named_game(api):
    game = api.new_game("/api/tables", players=[{"name": "Аня К."}, {"name": "Rude Word"}])
    api.call("PUT", game["path"] + "/seats/2/name", {"name": "Боря П."})
    # A backslash in a key is stored escaped.
    api.post(game["path"] + "/commands", {"type": "stop"}, key="stop\\now")
    return game


def _timed_game(api, arbiter):
    game = api.new_game(seed="timed", clock={"question": 3600, "program": 3600, "grace": 3600})
    api.post(game["path"] + "/clock/start", token=arbiter)
    api.play(game, 1)
    api.post(game["path"] + "/clock/add", {"seconds": 60}, arbiter)
    return game


def _closed_swiss(api, arbiter, scoresheet):
    cup = api.new_tournament(NAMES[:5], title="Кубок 5Б", rounds=2)
    api.order(cup, "start_round", round=1)
    api.order(cup, "use_cardboard", round=1, table=2)
    api.call("PUT", cup["path"] + "/rounds/1/tables/2/scoresheet", {"text": scoresheet})
    api.order(cup, "enter_result", round=1, table=2, places=[1, 2], note="С бланка")
    (game,) = api.running_games(cup)
    api.finish_round(cup)
    places = [1, 2] if api.get(game["path"])["places"] == [2, 1] else [2, 1]
    ruling = {"verdict": "changed", "reason": "Подсказка из зала", "places": places}
    api.post(game["path"] + "/rulings", ruling, arbiter)
    wait_until(lambda: api.get(cup["path"])["rounds"][0]["tables"][0]["result"]["source"] == "ruling")
    api.order(cup, "announce", note="Перерыв пять минут")
    api.post("/api/card/appeals", {"round": 1, "note": "Мне не подсказывали"}, cup["cards"][0]["token"])
    api.order(cup, "answer_appeal", appeal=1, note="Решение остаётся")
    api.order(cup, "disqualify", key="out", player=4, note="Играла с чужого телефона")
    api.play_to_the_close(cup)
    return cup


def _running_swiss(api):
    """Paused in mid-round, so that no clock changes it while its answers are compared."""
    cup = api.new_tournament(NAMES[:5], title="Running Swiss", rounds=3, sign_up=True)
    other = {"name": "Someone Else"}
    cup["cards"].append(api.post(cup["path"] + "/sign-up", {"name": NAMES[5]}, None, key="me", other=other))
    cup["lost_card"] = cup["cards"][1]
    cup["cards"][1] = api.post(cup["path"] + "/players/2/card")
    # The entry's key answers with the cards as they are.
    api.keyed[-2]["answer"] = {"cards": cup["cards"][:5]}
    api.play_round(cup, 1)
    api.order(cup, "announce", key="news", note="Round 2 starts at noon")
    api.order(cup, "start_round", key="second", round=2)
    game = api.running_games(cup)[0]
    api.play(game, 1)
    api.post(game["path"] + "/flags", {"note": "My phone froze"}, game["tokens"][0])
    api.order(cup, "pause")
    return cup
