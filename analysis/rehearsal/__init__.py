"""Simulated participants, and the rehearsal that sends them through a study."""
