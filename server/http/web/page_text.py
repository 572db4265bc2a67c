"""The words that a page's scripts use, as a script that gives them to i18n.js."""

import json
from functools import cache, partial

from aiohttp import web

from projections.language import LANGUAGES, Language, translator
from projections.rulebook import names, rules
from server.http.unchanging import Unchanging
from server.http.web.assets import MEDIA_TYPES, feature_folders, package_of
from server.http.web.scripts import all_scripts, messages_in, with_imports
from server.runtime.context import RUNTIME
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.shared_jobs import SharedJobs

RELEASED_FEATURES = {"hall": "tournaments", "reference": "web"}
TEXTS = web.AppKey("texts", dict[object, Unchanging])
# One job for each text, so that a class that opens a page together starts it once.
MAKING = web.AppKey("making_texts", SharedJobs[str])


def install(app: web.Application) -> None:
    app[TEXTS], app[MAKING] = {}, SharedJobs()
    languages, features = "|".join(LANGUAGES), "|".join([*feature_folders("templates"), *RELEASED_FEATURES])
    app.router.add_get(f"/static/text/{{language:{languages}}}/{{feature:{features}}}.js", _get_text)


@cache
def text_script(language: Language, feature: str, script: str | None) -> str:
    """Has the messages of `script` and of all that it imports. Without one, those of every script."""
    catalogue = translator(language, package_of(feature)).catalogue
    scripts = with_imports(script) if script else all_scripts()
    used = {key for address in scripts for key in messages_in(address)} if catalogue else set()
    text = {
        "messages": {key: forms for key, forms in catalogue.items() if key in used},
        "names": names(language),
        "rules": {each.id: each.title for each in rules(language).values()},
    }
    return f"globalThis.parobotsText = {json.dumps(text, ensure_ascii=False)};"


async def _get_text(request: web.Request) -> web.Response:
    feature, script = request.match_info["feature"], request.query.get("script")
    if script is not None and script not in all_scripts():
        raise web.HTTPNotFound
    wanted = request.match_info["language"], RELEASED_FEATURES.get(feature, feature), script
    texts, making = request.app[TEXTS], request.app[MAKING]
    if wanted not in texts:
        job = partial(request.app[RUNTIME].workers.in_thread, Ticket(Priority.LIVE), text_script, *wanted)
        texts[wanted] = Unchanging.of((await making.run(wanted, job)).encode(), MEDIA_TYPES[".js"])
    return texts[wanted].response(request)
