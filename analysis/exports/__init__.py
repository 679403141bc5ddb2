"""Tables as files: `formats` writes them, `bundle` gathers them, and `jobs` builds and stores them."""
