"""The study file: its schema, its loader, and the steps that each cell takes. Free of Django."""
