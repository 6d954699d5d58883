// Go on only if no load has written since $serial.
MATCH (holder:LexpathManifest) WHERE coalesce(holder.lexpath_serial, '') = $serial
SET holder.lexpath_format = holder.lexpath_format
WITH holder WHERE coalesce(holder.lexpath_serial, '') = $serial
