MATCH (own:LexpathManifest|LexpathLedger|LexpathCosts)
DETACH DELETE own
RETURN count(*) AS done
