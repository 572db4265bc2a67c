import pytest

from tests.server.tournaments.cup import NAMES, Cup, first_seat_wins
from tests.support.process import ORGANISER_TOKEN


@pytest.mark.slow
async def test_a_tournaments_game_links_to_its_event_and_only_the_organiser_gets_real_names(client):
    cup = await Cup.create(client, title="<Autumn> cup")
    (game,) = await cup.start(1)
    await first_seat_wins(game)
    await cup.finished(1)
    page, reel, result = f"/watch/{game.id}", f"/watch/{game.id}/reel", f"/api/games/{game.id}/result"

    async def named(address, token=ORGANISER_TOKEN):
        reply = await client.call("GET", address, token=token)
        assert reply.status == 200
        return [name for name in NAMES[:2] if name in reply.content.decode()]

    text = (await client.call("GET", page)).content.decode()
    assert f'href="/tournaments/{cup.id}"' in text and "&lt;Autumn&gt; cup" in text
    assert await named(f"{page}?real_names=true") == await named(f"{reel}?real_names=true") == NAMES[:2]
    assert len(await named(f"{result}?real_names=true")) == 1
    for address in (page, reel, result):
        assert await named(address) == []
        for token, status in ((None, 401), (game.tokens[1], 403)):
            assert (await client.call("GET", f"{address}?real_names=true", token=token)).status == status

    await cup.call("DELETE", "/players/1/name")
    assert await named(f"{reel}?real_names=true") == NAMES[1:2]
