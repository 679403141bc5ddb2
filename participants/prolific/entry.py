"""Reads who someone is from Prolific's link."""

import json
import logging
import re
from collections.abc import Mapping
from functools import cache
from urllib.parse import urlsplit

import jwt
from django.conf import settings

from participants.enrolment import Credentials, TurnedAway

ISSUER = "https://www.prolific.com"
ID = re.compile(r"[a-z0-9_-]{1,100}")
"""Real ids have been 24 hex digits, but Prolific does not promise it, and its previews send other lengths."""

log = logging.getLogger(__name__)


def read_link(query: Mapping[str, object]) -> Credentials:
    given = {name.upper(): str(value).strip().lower() for name, value in query.items()}
    person, session, study = (given.get(name, "") for name in ("PROLIFIC_PID", "SESSION_ID", "STUDY_ID"))
    if not (ID.fullmatch(person) and ID.fullmatch(session)):
        raise TurnedAway("bad_link", 400)
    return Credentials(person, session, study if ID.fullmatch(study) else "")


def verify(token: str, who: Credentials, address: str) -> None:
    """Check that Prolific signed a link to this study's address for this person and submission."""
    try:
        key = _keys(settings.PROLIFIC_KEYS_URL, settings.PROLIFIC_API_TOKEN).get_signing_key_from_jwt(token)
        options: jwt.types.Options = {"verify_aud": False, "require": ["exp", "aud", "sub"]}
        claims = jwt.decode(token, key, ["RS256"], issuer=ISSUER, leeway=10, options=options)
    except (jwt.PyJWKClientConnectionError, jwt.PyJWKSetError, json.JSONDecodeError, OSError) as error:
        log.error("Nobody can enter by the secure link, because Prolific's keys cannot be read: %s", error)
        raise TurnedAway("crowded", 503) from None
    except jwt.PyJWTError as error:
        log.warning("A secure link was refused: %s", type(error).__name__)
        raise TurnedAway("expired_link", 403) from None
    # The audience carries the query too, in Prolific's own order and spelling, so the ids are compared as claims.
    audiences = claims["aud"] if isinstance(claims["aud"], list) else [claims["aud"]]
    meant_for_us = any(
        urlsplit(one)._replace(query="").geturl().rstrip("/") == address.rstrip("/") for one in audiences
    )
    signed = read_link(claims.get("prolific", {}))
    if not meant_for_us or claims["sub"].lower() != who.session_id or signed.platform_id != who.platform_id:
        log.warning("A secure link was refused: it is for another %s", "person" if meant_for_us else "address")
        raise TurnedAway("expired_link", 403)


@cache
def _keys(url: str, api_token: str) -> jwt.PyJWKClient:
    headers = {"User-Agent": "studyplatform"} | ({"Authorization": f"Token {api_token}"} if api_token else {})
    return jwt.PyJWKClient(url, headers=headers, lifespan=86400, timeout=5)
