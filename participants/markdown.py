"""Markdown to HTML. HTML in the source stays text, and nothing in the result makes a request to another site."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

UPLOAD_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}")

_pages = MarkdownIt("js-default")
_replies = MarkdownIt("js-default", {"breaks": True}).disable(["image", "link", "autolink", "reference"])


def _image(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    name, description = str(tokens[index].attrs["src"]), tokens[index].content
    if not UPLOAD_NAME.fullmatch(name):
        return escape(description)
    return format_html('<img src="files/{}" alt="{}">', name, description)


def _link(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    tokens[index].attrs.update(target="_blank", rel="noopener noreferrer")
    return str(renderer.renderToken(tokens, index, options, env))


_pages.add_render_rule("image", _image)
_pages.add_render_rule("link_open", _link)


@lru_cache(maxsize=512)
def page_html(text: str) -> SafeString:
    """A researcher's text. Its images are the study's uploads, at `files/NAME` beside the page."""
    return mark_safe(_pages.render(text))


def reply_html(text: str) -> SafeString:
    """A model's text, in which links and images stay as they were typed."""
    return mark_safe(_replies.render(text))


def image_names(text: str) -> Iterator[str]:
    for block in _pages.parse(text):
        yield from (str(token.attrs["src"]) for token in block.children or () if token.type == "image")
