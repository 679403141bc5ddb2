"""The researcher's pages for results, exports and the API. Importing a module registers its pages."""

from analysis.admin import api_access, exports, results  # noqa: F401
