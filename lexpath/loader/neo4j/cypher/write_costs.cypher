CALL () { MATCH (part:LexpathCosts) DETACH DELETE part }
FOREACH (properties IN $parts | CREATE (part:LexpathCosts) SET part = properties, part += $shared)
