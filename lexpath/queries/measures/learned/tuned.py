"""The cheapest path under learned costs, through the network and the corpus's associations."""

from lexpath.graph.adjacency import Edges
from lexpath.graph.snapshot import Snapshot
from lexpath.graph.store import Costing
from lexpath.graph.weights import Scale
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.learned.evidence.costs import SYNONYMS
from lexpath.queries.measures.model import Model, shipped_model
from lexpath.queries.measures.paths import CheapestPath
from lexpath.storage.cache import stage_key


class Tuned(CheapestPath):
    """The model's weights are the costs of `evidence.traits`, and its bias is the limit."""

    def __init__(self, name: str, context: Context, model: Model | None = None) -> None:
        self.model = model or shipped_model(name)
        super().__init__(name, context, costing_of(self.model))


def costing_of(model: Model) -> Costing:
    def edges(snapshot: Snapshot) -> Edges:
        from lexpath.queries.measures.learned.evidence.traits import traits_of

        return traits_of(snapshot).costed(model.weights)

    return Costing("tuned", stage_key(edges, model.weights), scale_of(model), edges)


def scale_of(model: Model) -> Scale:
    return Scale(M=model.bias - SYNONYMS, K=SYNONYMS)
