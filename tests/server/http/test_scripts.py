"""What holds for every script of the pages."""

import re

from server.http.web.scripts import all_scripts

SCRIPTS = {address: path.read_text(encoding="utf-8") for address, path in all_scripts().items()}


def those_with(pattern):
    return {address for address, text in SCRIPTS.items() if re.search(pattern, text)}


def test_one_script_keeps_the_tokens_and_only_the_table_gets_those_of_all_seats():
    kept = r"""(recall|remember|listOf)\(\s*["`](organiser|arbiter|card|guests|games|invitations)["`.]"""
    assert those_with(kept) == {"/static/web/tokens.js"}
    # The check of a phone tries whether it can store anything at all.
    assert those_with(r"\b(local|session)Storage\b") == {"/static/web/storage.js", "/static/home/check.js"}
    assert those_with("tokensForTheTable") == {"/static/web/tokens.js", "/static/table/main.js"}


def test_whatever_a_script_imports_is_exported():
    missing = [
        (address, name)
        for address, text in SCRIPTS.items()
        for names, source in re.findall(r'import \{([^}]*)\} from "([^"]+)"', text)
        for name in re.findall(r"(\w+)(?: as \w+)?", names)
        if not re.search(rf"^export [a-z ]+ {name}\b", SCRIPTS[source], re.MULTILINE)
    ]
    assert missing == []
