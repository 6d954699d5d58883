// What was loaded, and whether that load came to its end.
MATCH (holder:LexpathManifest) WHERE holder.lexpath_format IS NOT NULL
RETURN holder.lexpath_format AS format, holder.lexpath_manifest AS manifest,
       holder.lexpath_totals AS totals, holder.lexpath_loader IS NULL AS finished,
       coalesce(holder.lexpath_serial, '') AS serial
