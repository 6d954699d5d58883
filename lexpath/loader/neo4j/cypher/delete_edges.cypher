// A relationship stays while it has a user's property.
UNWIND range(0, size($number_held) - 1) AS row
MATCH ()-[edge]->()
WHERE id(edge) = $number_held[row] AND edge.loaded = edge.weight
  AND coalesce(edge.rank, 0) = $rank_held[row] AND coalesce(edge.count, 0) = $count_held[row]
  AND all(name IN keys(edge) WHERE name IN $names)
DELETE edge
RETURN count(*) AS done
