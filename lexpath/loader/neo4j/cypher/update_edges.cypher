UNWIND range(0, size($number) - 1) AS row
MATCH ()-[edge]->()
WHERE id(edge) = $number[row] AND edge.loaded = edge.weight
SET edge += {
  weight: $weight[row], loaded: $weight[row], rank: nullIf($rank[row], 0),
  count: nullIf($count[row], 0), epmi: nullIf($epmi[row], 0), added: nullIf($added[row], false)
}
