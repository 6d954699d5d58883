"""lexpath choose"""

from typer import Typer

from lexpath.api.cli.explain import explain
from lexpath.api.cli.options import Json, Measure, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json, print_rows, say
from lexpath.results import Choice, Option
from lexpath.storage.home import DEFAULT_NETWORK

app = Typer()


@app.command()
def choose(
    stem: str,
    options: list[str],
    measure: Measure = None,
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
) -> None:
    """The option that is most related to the stem, as in a synonym test."""
    with opened(neo4j, network, once=True) as net:
        (print_json if json else _show)(net.choose(stem, options, measure=measure))


def _show(choice: Choice) -> None:
    others = choice.tied[1:]
    say(choice.answer + (f"  (tied with {', '.join(others)})\n" if others else "\n"))
    print_rows([], [(option.word, _verdict(option)) for option in choice.options])
    say()
    explain(choice.reason)


def _verdict(option: Option) -> float | str:
    if option.score is not None:
        return option.score
    return "unknown" + (
        f"; did you mean {', '.join(option.suggestions)}?" * any(option.suggestions)
    )
