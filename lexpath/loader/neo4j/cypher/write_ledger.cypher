CALL () { MATCH (part:LexpathLedger) DETACH DELETE part }
FOREACH (properties IN $ledger | CREATE (part:LexpathLedger) SET part = properties)
RETURN 1 AS done
