"""The researcher's pages, one module each. `frame` says how to add one."""
