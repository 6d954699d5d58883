UNWIND range(0, size($number_held) - 1) AS row
MATCH ()-[edge]->()
WHERE id(edge) = $number_held[row] AND edge.loaded = edge.weight
  AND coalesce(edge.rank, 0) = $rank_held[row] AND coalesce(edge.count, 0) = $count_held[row]
SET edge += $absent, edge += $properties[row]
RETURN count(*) AS done
