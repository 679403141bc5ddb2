"""From the database to tables: `dataset.Dataset` is the way in."""
