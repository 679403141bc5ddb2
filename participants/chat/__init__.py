"""Prompts and turns: what may be asked of the model, the attempts at it, and what each arm gets to see."""
