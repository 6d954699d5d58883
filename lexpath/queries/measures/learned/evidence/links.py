from lexpath.queries.measures.learned.evidence.matrices import EdgeMatrices as Links
from lexpath.queries.measures.learned.evidence.matrices import spread

__all__ = ["Links", "spread"]
