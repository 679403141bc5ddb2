"""A participant's page, as far as its HTML tells."""

import json
from functools import cached_property
from typing import Any

from bs4 import BeautifulSoup

QUESTION_PREFIX = "q_"


class Page:
    def __init__(self, html: str, status: int = 200) -> None:
        self.soup, self.status = BeautifulSoup(html, "html.parser"), status

    @cached_property
    def fields(self) -> dict[str, list[str]]:
        """Each field of the step's form, with the values that it offers. A box to type in offers none."""
        fields: dict[str, list[str]] = {}
        form = self.soup.find(id="step")
        for control in form.find_all(["input", "textarea"]) if form else ():
            offered = fields.setdefault(str(control["name"]), [])
            if control.get("type") in ("radio", "checkbox", "hidden"):
                offered.append(str(control["value"]))
        return fields

    @property
    def visit(self) -> int | None:
        """None unless the page is a step."""
        return int(self.fields["visit"][0]) if "visit" in self.fields else None

    @property
    def csrf_token(self) -> str:
        return self.fields["csrfmiddlewaretoken"][0]

    @property
    def questions(self) -> dict[str, list[str]]:
        asked = (name for name in self.fields if name.startswith(QUESTION_PREFIX))
        return {name.removeprefix(QUESTION_PREFIX): self.fields[name] for name in asked}

    @property
    def title(self) -> str:
        return self.text("h1")

    @property
    def complaint(self) -> str:
        return " ".join(filter(None, (one.get_text(" ", strip=True) for one in self.soup.select("p.error"))))

    @property
    def seconds_to_wait(self) -> float:
        timer = self.soup.find(id="wait")
        return float(str(timer["data-seconds"])) if timer else 0

    def text(self, selector: str) -> str:
        found = self.soup.select_one(selector)
        return found.get_text(" ", strip=True) if found else ""

    def has(self, selector: str) -> bool:
        return self.soup.select_one(selector) is not None

    def data(self, name: str) -> Any:
        """One of the JSON blocks from which a design or chat page starts, or None."""
        script = self.soup.find("script", id=name)
        return json.loads(script.get_text()) if script else None
