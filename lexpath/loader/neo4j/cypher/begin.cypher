// Mark the database as being loaded, unless a load has written since $serial. The first SET takes
// the holder's lock before the serial is read. Format 1 had a word for its holder.
OPTIONAL MATCH (word:LexpathManifest&Concept)
REMOVE word:LexpathManifest, word.lexpath_format, word.lexpath_manifest, word.lexpath_totals,
       word.lexpath_loader
WITH count(*) AS moved
MERGE (holder:LexpathManifest {lexpath_only: true})
SET holder.lexpath_only = true
WITH holder WHERE holder.lexpath_format IS NULL OR holder.lexpath_serial = $serial
SET holder += $manifest, holder.lexpath_loader = $loader, holder.lexpath_serial = randomUUID()
WITH holder
