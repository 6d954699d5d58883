"""A measure that `lexpath fit` has saved: a built-in one, with a model of the user's own."""

from importlib import import_module

from lexpath.errors import DamagedData
from lexpath.home import measures_folder
from lexpath.queries.context import Context
from lexpath.queries.measures import MEASURES
from lexpath.queries.measures.base import Measure
from lexpath.queries.model import Model, read_model, shipped_model, shipped_names


def Fitted(name: str, context: Context) -> Measure:
    """Named like a class, since the registry calls it as it calls them."""
    file = measures_folder() / f"{name}.json"
    model = read_model(file)
    if model.like not in shipped_names() or [*model.weights] != [
        *shipped_model(model.like).weights
    ]:
        raise DamagedData(
            f"{file} does not have the parts of any measure in this release. Fit it again."
        )
    return with_model(name, context, model)


def with_model(name: str, context: Context, model: Model) -> Measure:
    module, _, kind = MEASURES[model.like].where.partition(":")
    made: Measure = getattr(import_module(f"lexpath.queries.measures.{module}"), kind)(
        name, context, model
    )
    return made
