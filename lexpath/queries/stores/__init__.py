"""The two stores, which answer the questions of `lexpath.graph.store`."""
