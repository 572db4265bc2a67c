from aiohttp import web

from server.store.base import Store
from server.store.cluster import Cluster

STORE = web.AppKey("store", Store)
CLUSTER = web.AppKey("cluster", Cluster)
