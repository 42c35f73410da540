"""One module a suite. Each has a docstring, PEERS (the names it can run) and cases(setup)."""
