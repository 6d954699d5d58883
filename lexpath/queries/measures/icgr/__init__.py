"""BenOmran and Ab Aziz's Extended-PMI and ICGR."""
