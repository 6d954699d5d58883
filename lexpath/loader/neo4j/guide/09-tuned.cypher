// The path of the measure tuned
// Its costs are learned, and it may also step between words that often occur together. Run
// `lexpath neo4j load --tuned` first, and again after an edit, to store those costs on the server.
WITH ['coffee', 'cup'] AS texts
$state
$terms
WITH *, COLLECT { MATCH (part:LexpathCosts {state: state}) RETURN part } AS parts
WITH net, state, terms, parts, parts[0] AS scale,
     'guide-lexpath-' + state + '-' + parts[0].version AS graph,
     CASE WHEN parts = [] THEN 'Run `lexpath neo4j load --tuned`, and then this query again.'
          ELSE problem END AS problem
CALL (state, graph, parts, problem) {
  WITH * WHERE CASE WHEN problem IS NULL THEN NOT gds.graph.exists(graph) END
  $forget
  CALL (parts) {
    MATCH (node:Concept&(Word|Synset)) RETURN id(node) AS a, null AS b, null AS cost
    UNION ALL
    UNWIND parts AS part
    WITH part.sources AS sources, part.targets AS targets, part.costs AS costs
    UNWIND range(0, size(costs) - 1) AS i
    RETURN sources[i] AS a, targets[i] AS b, costs[i] AS cost
  }
  RETURN gds.graph.project(graph, a, b, {relationshipProperties: {cost: cost}}) AS projected
}
$cheapest
OPTIONAL CALL (parts, stops) {
  UNWIND CASE WHEN stops IS NOT NULL THEN parts END AS part
  WITH part.relation AS type, part.sources AS sources, part.targets AS targets, part.costs AS costs
  UNWIND [i IN range(0, size(costs) - 1) WHERE sources[i] IN stops] AS i
  UNWIND [p IN range(1, size(stops) - 1) WHERE stops[p - 1] = sources[i] AND stops[p] = targets[i]] AS place
  WITH place, type, costs[i] AS step_cost ORDER BY step_cost
  WITH place, collect(type)[0] AS relation, min(step_cost) AS step_cost
  WITH *, gds.util.asNode(stops[place - 1]) AS a, gds.util.asNode(stops[place]) AS b
  // The first step has paid a toll, which keeps words out of the middle of a path.
  RETURN coalesce(a.label, a.id) AS source, relation, coalesce(b.label, b.id) AS target,
         step_cost - CASE place WHEN 1 THEN parts[0].toll ELSE 0 END AS step_cost
  ORDER BY place
}
RETURN source, relation, target, step_cost, score, problem
