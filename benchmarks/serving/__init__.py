"""The model server's speed, side by side with the usual ways to do the same work."""
