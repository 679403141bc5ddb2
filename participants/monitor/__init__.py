"""How a study is running, from its live participants. Nothing here reads an answer, a message or a score."""
