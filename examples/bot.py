"""A bot that plays Knights vs Parobots. Copy it, and make `write_program` cleverer.

python bot.py http://localhost:8080                   play against the easy bot
python bot.py http://localhost:8080 --rival hunter    play against the strong one
python bot.py http://localhost:8080 --rival friend    print an invitation for a person or another bot
python bot.py INVITATION                              take the seat that an invitation is for
python bot.py CARD_LINK                               play a tournament, as the player on that card

parobots match bot.py hunter                          play 100 games with no server, and see the slips
"""

import argparse
import json
import random
import sys
import time
import uuid
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

HAND = ["forward", "back", "left", "right", "attack", "defend"] * 2 + ["wait"]
COMPASS = "NESW"
STEP = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


# Thinking


def answer(view):
    """For every question but a program, the view lists the answers that are allowed."""
    if view["legal"]:
        return random.choice(view["legal"])
    me = view["players"][view["seat"] - 1]
    return {"type": "program", "lines": write_program(view, me)}


def write_program(view, me):
    """Strike what is ahead, walk on where the way is free, and turn at a wall."""
    targets = view["knights"] + [token["at"] for token in view["tokens"]]
    targets += [player["at"] for player in view["players"] if player is not me]
    at, facing, hand, lines = me["at"], me["facing"], HAND.copy(), []
    while len(lines) < me["lines"][0]:
        ahead = tile_ahead(view, at, facing)
        if ahead is None:
            card = random.choice(["left", "right"])
        elif ahead in targets:
            card = "attack"
        else:
            card = "forward"
        if card not in hand:
            card = hand[-1]
        hand.remove(card)
        lines.append([card])

        # Keep track of where the Golem will be when the next line runs.
        if card == "forward" and ahead:
            at = ahead
        elif card == "left":
            facing = turned(facing, -1)
        elif card == "right":
            facing = turned(facing, 1)
    return lines


def tile_ahead(view, at, facing):
    """The next tile, or None at a wall. A passage needs an exit on both tiles."""
    exits = {tuple(tile["at"]): tile["exits"] for tile in view["tiles"]}
    (x, y), (dx, dy) = at, STEP[facing]
    if facing in exits[x, y] and turned(facing, 2) in exits.get((x + dx, y + dy), ""):
        return [x + dx, y + dy]
    return None


def turned(facing, quarters):
    return COMPASS[(COMPASS.index(facing) + quarters) % 4]


# Talking to the server


def call(url, token=None, body=None):
    """A GET, or with a body a POST. The key makes it safe to send a command again."""
    headers = {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    direct = build_opener(ProxyHandler({}))  # a school's proxy cannot reach the teacher's laptop
    for _ in range(10):
        try:
            with direct.open(request, timeout=30) as response:
                return json.load(response)
        except HTTPError as error:
            if body is not None and error.code == 409:  # paused, or the game has moved on: look again
                return None
            if error.code not in (429, 503):
                sys.exit(f"The server said no: {error.read().decode()}")
        except OSError as error:
            print(f"No answer from the server ({error}). Trying again.", file=sys.stderr)
        time.sleep(1)
    sys.exit("Giving up. Is the server running at that address?")


def start_game(server, rival):
    """The game's id, and the token of seat 1."""
    players = [{"name": "My bot"}, {} if rival == "friend" else {"bot": rival}]
    game = call(f"{server}/api/tables", body={"players": players})
    if rival == "friend":
        print(f"Invitation to seat 2: {server}{game['seats'][1]['link']}")
    return game["id"], game["seats"][0]["token"]


def play(game_url, token):
    view = call(game_url, token)
    seat = view.get("seat")
    while view["status"] == "playing":
        if seat in [question["seat"] for question in view["waiting"]] and not view["paused"]:
            call(f"{game_url}/commands", token, {**answer(view), "turn": view["turn"]})
        time.sleep(0.05)
        view = call(game_url, token)
    print(f"My place: {view['places'][seat - 1]}" if seat and view["places"] else "The game is over.")


def play_tournament(server, token):
    """A card says where its player sits in each round, and its token plays that seat."""
    card, played = call(f"{server}/api/card", token), set()
    print(f"I am {card['player']['nickname']} in {card['title']}. Waiting for my games.")
    while card["phase"] in ("registration", "playing") and not card["eliminated"]:
        if card["player"]["status"] in ("withdrawn", "disqualified"):
            break
        if card["player"]["status"] == "expected":
            call(f"{server}/api/card/check-in", token, {})
        game = card["seat"] and card["seat"]["game"]
        if game and game not in played:
            print(f"Round {card['seat']['round']}. Watch the game at {server}/watch/{game}")
            play(f"{server}/api/games/{game}", token)
            played.add(game)
        card = call(f"{server}/api/card?after={card['seq']}", token)  # waits for news
    print("I have no more games in this tournament.")


def main():
    sys.stdout.reconfigure(errors="replace", line_buffering=True)  # a console may lack a nickname's letters
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("address", help="the server's address, an invitation, or a card's link")
    parser.add_argument("--rival", choices=["easy", "random", "hunter", "master", "friend"], default="easy")
    arguments = parser.parse_args()

    address = urlsplit(arguments.address if "://" in arguments.address else f"http://{arguments.address}")
    server = f"{address.scheme}://{address.netloc}"
    token = address.fragment.removeprefix("token=")
    if address.path.startswith("/card"):  # a card's link: /card#token=TOKEN
        play_tournament(server, token)
        return
    if address.path.startswith("/play/"):  # an invitation: /play/GAME#token=TOKEN
        game = address.path.removeprefix("/play/")
    else:
        game, token = start_game(server, arguments.rival)
    print(f"Watch the game at {server}/watch/{game}")
    play(f"{server}/api/games/{game}", token)


if __name__ == "__main__":
    main()
