"""How clients prove who they are, and know who the broker is."""

import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from kivonat.errors import SetupError


@dataclass(frozen=True, kw_only=True)
class Security:
    """TLS and SASL.

    Parameters
    ----------
    tls
        Connect with TLS, and verify the broker's name. The other --tls options imply it.
    tls_ca
        A PEM file of the authorities to trust. Without it, the system's.
    tls_cert
        A PEM file with the client's certificate and key, if the broker asks for one.
    sasl_user
        Log in with SASL under this name.
    sasl_password
        Its password. Use the variable, since a command line is visible to other users.
    sasl_mechanism
        How to log in. PLAIN needs TLS.
    """

    tls: bool = False
    tls_ca: Path | None = None
    tls_cert: Path | None = None
    sasl_user: str | None = None
    sasl_password: str | None = field(default=None, repr=False)
    sasl_mechanism: Literal["SCRAM-SHA-512", "SCRAM-SHA-256", "PLAIN"] = "SCRAM-SHA-512"

    @property
    def is_secured(self) -> bool:
        return bool(self.tls or self.tls_ca or self.tls_cert or self.sasl_user)

    def client_settings(self) -> dict[str, Any]:
        context = self.tls_context()
        if bool(self.sasl_user) != bool(self.sasl_password):
            raise SetupError("SASL needs both --sasl-user and KIVONAT_SASL_PASSWORD")
        if not self.sasl_user:
            return {"security_protocol": "SSL" if context else "PLAINTEXT", "ssl_context": context}
        if self.sasl_mechanism == "PLAIN" and not context:
            raise SetupError("SASL PLAIN sends the password as it is, so it needs --tls")
        return {
            "security_protocol": "SASL_SSL" if context else "SASL_PLAINTEXT",
            "ssl_context": context,
            "sasl_mechanism": self.sasl_mechanism,
            "sasl_plain_username": self.sasl_user,
            "sasl_plain_password": self.sasl_password,
        }

    def tls_context(self) -> ssl.SSLContext | None:
        if not (self.tls or self.tls_ca or self.tls_cert):
            return None
        try:
            context = ssl.create_default_context(cafile=self.tls_ca)
            if self.tls_cert:
                context.load_cert_chain(self.tls_cert)
        except OSError as error:
            raise SetupError(f"cannot read --tls-ca or --tls-cert: {error}") from None
        return context
