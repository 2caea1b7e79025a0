"""HTTP, sockets, limits, pages and probes. It knows no game."""
