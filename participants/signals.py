"""Kept apart from their senders, so that connecting at start-up imports nothing else."""

from django.dispatch import Signal

erased = Signal()
"""Sent with `study` inside the erasing transaction, so that stored exports can go too."""
