"""What is particular to Prolific: its link, and its file of submissions."""
