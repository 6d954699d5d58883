"""lexpath build"""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

import lexpath
from lexpath.api.cli.info import print_info
from lexpath.api.cli.options import Json, NetworkName
from lexpath.api.cli.output import print_json
from lexpath.api.cli.table_options import reads_tables
from lexpath.storage.home import DEFAULT_NETWORK
from lexpath.tables import Layout

app = Typer()
Files = list[Path] | None


@app.command()
@reads_tables
def build(
    more_corpus: Annotated[Files, Argument(hidden=True, metavar="")] = None,
    add: Annotated[
        Files,
        Option(metavar="FILE", help="Rows of word, relation, target, weight and definition."),
    ] = None,
    taxonomy: Annotated[
        Files,
        Option(metavar="FILE", help="SKOS, OBO, or a table of child and parent, or of paths."),
    ] = None,
    no_wordnet: Annotated[
        bool | None,
        Option("--no-wordnet/--with-wordnet", help="Let the taxonomies stand alone."),
    ] = None,
    remove: Annotated[
        list[str] | None, Option(metavar="WORD", help="Take out a word or taxonomy that you added.")
    ] = None,
    bare: Annotated[
        bool | None,
        Option("--bare/--no-bare", help="Leave out the supplement and the everyday facts."),
    ] = None,
    corpus: Annotated[
        Files, Option(metavar="FILE...", help="Count these texts or Wikipedia dumps.")
    ] = None,
    weights: Annotated[Path | None, Option(metavar="FILE", help="Weights, in TOML.")] = None,
    wordnet: Annotated[
        Path | None, Option(metavar="PATH", help="A wordnet's folder or zip.")
    ] = None,
    defaults: Annotated[
        bool, Option("--defaults", help="Go back to the shipped wordnet, weights and corpus.")
    ] = False,
    network: NetworkName = DEFAULT_NETWORK,
    json: Json = False,
    *,
    layout: Layout,
) -> None:
    """Build a network, or change one. Whatever is not given stays as it was."""
    if more_corpus and not corpus:
        raise BadParameter(
            f"{more_corpus[0]} needs an option of its own, such as --add or --remove."
        )
    if add and len(add) > 1:
        raise BadParameter("--add takes one file. Run it again for the next.")
    net = lexpath.build(
        network,
        wordnet=wordnet,
        weights=weights,
        corpus=(corpus or []) + (more_corpus or []),
        add=add[0] if add else None,
        taxonomy=taxonomy or (),
        no_wordnet=no_wordnet,
        layout=layout,
        remove=remove or (),
        bare=bare,
        defaults=defaults,
    )
    (print_json if json else print_info)(net.info())
