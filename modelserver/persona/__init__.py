"""Persona vectors: built from a trait's materials, validated on held-out prompts, read from prompts and turns."""
