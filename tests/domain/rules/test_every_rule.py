import re
from pathlib import Path

from projections.rulebook import rules


def test_every_rule_of_the_rulebook_has_a_test_named_after_it():
    sources = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    tested = {name.upper() for name in re.findall(r"^def test_([a-z]\d)_", sources, re.MULTILINE)}
    assert tested == set(rules("en"))
