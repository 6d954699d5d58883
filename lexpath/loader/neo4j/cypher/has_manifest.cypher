MATCH (holder:LexpathManifest)
WHERE all(name IN keys($properties) WHERE holder[name] = $properties[name])
  AND EXISTS { (:LexpathLedger) }
RETURN true
