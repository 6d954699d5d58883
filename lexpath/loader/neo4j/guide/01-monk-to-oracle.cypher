// Monk to oracle
// The cheapest path between two words, as in Figure 2 of Siblini and Kosseim. It is what
// `lexpath relate` finds. Words that no cheap path joins have the score 0 and no steps.
WITH ['monk', 'oracle'] AS texts
$graph
$terms
$cheapest
$steps
RETURN steps, cost, score, problem
