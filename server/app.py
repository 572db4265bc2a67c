"""The whole server, put together from the lowest layer up."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import web

from server.club import setup as club
from server.disputes import setup as disputes
from server.erasing import setup as erasing
from server.games import setup as games
from server.http import setup as http
from server.identity.keys import PEOPLE, SIGNER
from server.identity.people import People
from server.identity.signing import load_signer
from server.maintenance import setup as maintenance
from server.our_rules import setup as our_rules
from server.runtime.context import RUNTIME, Config, Runtime
from server.runtime.lifecycle import Lifecycle
from server.runtime.time_gaps import TimeGaps
from server.store.base import Store
from server.store.cluster import Cluster
from server.store.keys import CLUSTER, FOLLOWERS, STORE
from server.store.read_models import ReadModels
from server.tournaments import setup as tournaments
from server.viewer import setup as viewer


@asynccontextmanager
async def running_app(store: Store, config: Config, lifecycle: Lifecycle) -> AsyncIterator[web.Application]:
    """Its clocks, bots and tournaments run until the end of the block."""
    app = web.Application(client_max_size=config.limits.body_bytes)
    runtime = app[RUNTIME] = Runtime(config, lifecycle)
    app[STORE] = store
    app[FOLLOWERS] = ReadModels(store, runtime.workers)
    app[PEOPLE] = People(store, config.organiser_token)
    app[SIGNER] = await load_signer(store)
    time_gaps = TimeGaps()
    app[CLUSTER] = Cluster(store, time_gaps)
    await app[CLUSTER].check_in()
    try:
        runtime.background.keep_running(time_gaps.run)
        runtime.background.keep_running(app[CLUSTER].run)
        runtime.background.keep_running(partial(app[FOLLOWERS].follow, app[CLUSTER].owns))
        for feature in (http, games, viewer, disputes, tournaments, our_rules, club, maintenance, erasing):
            feature.install(app)
        yield app
    finally:
        await runtime.close()
