"""Reading who the model thinks its user is, and changing its mind."""
