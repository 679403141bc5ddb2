"""The web side under load, on the deployed stack with a fake model: python -m benchmarks.web"""
