from prometheus_client import Counter, Gauge, Histogram

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

COMMANDS = Counter("parobots_commands", "Commands, by `accepted` or the refusal's code", ["outcome"])
COMMIT_SECONDS = Histogram("parobots_commit_seconds", "Time to put one batch on disk", buckets=_BUCKETS)
GAMES_CREATED = Counter("parobots_games_created", "Games created")
GAMES_IN_MEMORY = Gauge("parobots_games_in_memory", "Games that this process holds")
PROCESSES = Gauge("parobots_processes", "Live processes on this database, as this one sees them")
UNAVAILABLE = Counter("parobots_unavailable", "Requests and messages turned away for want of the database")
SOCKETS = Gauge("parobots_sockets", "Open WebSockets")
SOCKETS_DROPPED = Counter("parobots_sockets_dropped", "WebSockets dropped for not reading")
CONNECTIONS_DROPPED = Counter(
    "parobots_connections_dropped", "Connections dropped for not reading, or for a limit"
)
UPDATES_ENCODED = Counter("parobots_updates_encoded", "Updates encoded, each for one or many sockets")
LOG_LINES_DROPPED = Counter("parobots_log_lines_dropped", "Log lines lost to a console that stopped reading")
