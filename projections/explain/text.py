"""Explanations for a terminal."""

from collections.abc import Iterator, Sequence

from projections.explain.model import Cause, Citation, Explanation
from projections.language import Language, translator
from projections.rulebook import name_of
from projections.text_board import plain


def moment_name(round_: int, line: int, language: Language) -> str:
    _ = translator(language, __name__)
    if line:
        return _("round {round}, line {line}", round=round_, line=line)
    return _("round {round}", round=round_) if round_ else _("set-up")


def as_text(explanations: Sequence[Explanation], language: Language, with_rules: bool = True) -> str:
    """Each chain of causes, then the text of every rule that they cite, once."""
    _ = translator(language, __name__)
    blocks = [list(_chain(explanation, language)) for explanation in explanations]
    cited = {citation.id: citation for explanation in explanations for citation in explanation.rules}
    if cited and with_rules:
        blocks.append([_("The rules:"), *(line for each in cited.values() for line in _rule(each, language))])
    return "\n\n".join("\n".join(map(plain, block)) for block in blocks)


def as_list(explanations: Sequence[Explanation], language: Language) -> str:
    """One line for each."""
    lines = (
        f"{each.seq:>5}  {moment_name(each.round, each.line, language)}: {each.verdict}{_rule_ids(each)}"
        for each in explanations
    )
    return "\n".join(map(plain, lines))


def _rule_ids(explanation: Explanation) -> str:
    return f" [{explanation.rules[0].id}]" if explanation.rules else ""


def _chain(explanation: Explanation, language: Language) -> Iterator[str]:
    _ = translator(language, __name__)
    moment = moment_name(explanation.round, explanation.line, language)
    yield f"seq {explanation.seq}, {moment} ({explanation.kind})"
    yield explanation.verdict + _rule_ids(explanation)
    for number, cause in enumerate(explanation.causes, start=1):
        yield f"  {number}. {cause.text}{_grounds(cause, language)}"
    for row in explanation.arithmetic:
        yield f"  {'>' if row.chosen else ' '} {row.rank:>2}. {row.label}"
        yield f"        sha256({row.text}) = {row.sha256}"
    if explanation.house_rules:
        yield "  ! " + _(
            "This rests on a house ruling, not on the published rules: {rules}.",
            rules=", ".join(explanation.house_rules),
        )


def _grounds(cause: Cause, language: Language) -> str:
    grounds = [f"seq {cause.seq}"] if cause.seq else []
    if cause.rule and cause.source:
        grounds.append(f"{cause.rule}, {name_of('source', cause.source, language)}")
    return f" [{'; '.join(grounds)}]" if grounds else ""


def _rule(citation: Citation, language: Language) -> Iterator[str]:
    yield f"  {citation.id}. {citation.title}"
    for part in citation.parts:
        yield f"      ({name_of('source', part.source, language)}) {part.text}"
