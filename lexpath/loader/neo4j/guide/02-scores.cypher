// The scores of pairs
// What `lexpath score` gives, for one pair or a whole list. The cost of the cheapest path becomes
// (M - (cost - K)) / M, held between 0 and 1, with M = 6 and K = 2.
WITH [['monk', 'oracle'], ['cars', 'trains'], ['Paris', 'France'], ['ice cream', 'cake']] AS pairs
$graph
UNWIND pairs AS texts
$terms
$cheapest
RETURN texts[0] AS a, texts[1] AS b, cost, score, problem
