"""API tokens. Only a hash is stored, so a backup of the database opens nothing."""

import hashlib
import secrets
from typing import Any

from django.db import transaction
from rest_framework.authentication import TokenAuthentication
from rest_framework.authtoken.models import Token
from rest_framework.exceptions import AuthenticationFailed


def _stored(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:40]


@transaction.atomic
def new_token(user: Any) -> str:
    """It takes the place of the researcher's earlier one."""
    token = secrets.token_urlsafe(32)
    Token.objects.filter(user=user).delete()
    Token.objects.create(user=user, key=_stored(token))
    return token


class HashedTokenAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[Any, Any]:
        user, token = super().authenticate_credentials(_stored(key))
        if not user.is_staff:
            raise AuthenticationFailed("This account is no longer a researcher's.")
        return user, token
