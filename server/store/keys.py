from aiohttp import web

from server.store.base import Store
from server.store.cluster import Cluster
from server.store.read_models import ReadModels

STORE = web.AppKey("store", Store)
CLUSTER = web.AppKey("cluster", Cluster)
FOLLOWERS = web.AppKey("followers", ReadModels)
