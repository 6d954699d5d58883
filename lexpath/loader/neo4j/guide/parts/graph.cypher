$state
WITH *, net AS scale, 'guide-lexpath-' + state AS graph
$project
