UNWIND range(0, size($source) - 1) AS row
MATCH (source), (target)
WHERE id(source) = $source[row] AND id(target) = $target[row]
CREATE (source)-[:$($type) {
  weight: $weight[row], loaded: $weight[row], rank: nullIf($rank[row], 0),
  count: nullIf($count[row], 0), epmi: nullIf($epmi[row], 0), added: nullIf($added[row], false)
}]->(target)
