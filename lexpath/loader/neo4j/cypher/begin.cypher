// Put the manifest on one word, with the mark of a load in progress.
OPTIONAL MATCH (earlier:LexpathManifest)
REMOVE earlier:LexpathManifest, earlier.lexpath_format, earlier.lexpath_manifest,
       earlier.lexpath_totals, earlier.lexpath_loader
MERGE (holder:Concept {id: $holder.id})
ON CREATE SET holder:Word, holder += $holder
SET holder:LexpathManifest, holder.lexpath_format = $format, holder.lexpath_manifest = $manifest,
    holder.lexpath_totals = $totals, holder.lexpath_loader = $loader
