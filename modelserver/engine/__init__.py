"""Continuous batching with taps that read and steer. Imports only torch, transformers and pydantic."""
