"""The ways in: the Python object, the command line, HTTP and the page."""
