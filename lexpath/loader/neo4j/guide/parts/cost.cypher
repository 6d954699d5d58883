round(30000 * CASE
  WHEN toFloatOrNull(edge.weight) < 0.001 THEN 0.001
  WHEN toFloatOrNull(edge.weight) <= 1000 THEN toFloat(edge.weight)
  WHEN toFloatOrNull(edge.weight) > 1000 THEN 1000.0
  ELSE coalesce([i IN range(0, size(net.types) - 1) WHERE net.types[i] = type(edge) | net.costs[i]][0],
                net.other_cost) END) / 30000
