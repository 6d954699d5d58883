"""The cheapest path under learned costs, through the network and the corpus's associations."""

from lexpath.graph import Edges
from lexpath.manifest import digest
from lexpath.queries.context import Context
from lexpath.queries.evidence import vectors
from lexpath.queries.evidence.costs import SYNONYMS, VERSION
from lexpath.queries.measures.weighted import Weighted
from lexpath.queries.model import Model, shipped_model
from lexpath.snapshot import Snapshot
from lexpath.store import Costing
from lexpath.weights import Scale


class Tuned(Weighted):
    """The model's weights are the costs of `evidence.traits`, and its bias is the limit."""

    def __init__(self, name: str, context: Context, model: Model | None = None) -> None:
        self.model = model or shipped_model(name)
        super().__init__(name, context, costing_of(self.model))


def costing_of(model: Model) -> Costing:
    def edges(snapshot: Snapshot) -> Edges:
        from lexpath.queries.evidence.traits import traits_of

        return traits_of(snapshot).costed(model.weights)

    version = digest([VERSION, vectors.VERSION, model.weights])
    return Costing("tuned", version, scale_of(model), edges)


def scale_of(model: Model) -> Scale:
    return Scale(M=model.bias - SYNONYMS, K=SYNONYMS)
