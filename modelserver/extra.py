"""The model libraries are an extra, which a web host leaves out."""

from importlib.util import find_spec

MISSING = "Running a model needs torch and transformers. Install studyplatform again with its extra, [model]."


def installed() -> bool:
    return all(find_spec(name) for name in ("torch", "transformers"))
