// Comes before each write of a load. The SET takes the holder's lock before the mark is read.
MATCH (holder:LexpathManifest)
SET holder.lexpath_only = true
WITH holder WHERE holder.lexpath_loader = $loader
SET holder.lexpath_serial = randomUUID()
WITH holder
