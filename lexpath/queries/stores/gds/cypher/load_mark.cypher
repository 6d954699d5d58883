// What changes when a load begins or ends.
MATCH (holder:LexpathManifest)
RETURN holder {.*, lexpath_manifest: null} AS mark
