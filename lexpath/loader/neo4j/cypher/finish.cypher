REMOVE holder.lexpath_loader
RETURN 1 AS done
