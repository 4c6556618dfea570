"""Telling a Kafka that turns us away, which waiting will not cure, from one that is down."""

import ssl

from aiokafka import errors

from kivonat.errors import SetupError

_MISSING_RIGHTS = (
    errors.TopicAuthorizationFailedError,
    errors.GroupAuthorizationFailedError,
    errors.ClusterAuthorizationFailedError,
)
_UNKNOWN_MECHANISM = (errors.UnsupportedSaslMechanismError, errors.IllegalSaslStateError)
# The TLS alerts with which a broker refuses a client's certificate, or the lack of one.
_CERTIFICATE_ALERTS = ("CERTIFICATE", "UNKNOWN_CA")


class Denied(SetupError):
    """Kafka is there, but a certificate, the login or an ACL is wrong."""


def denial_in(error: BaseException | None) -> Denied | None:
    """The lasting fault behind a client's error, if there is one."""
    match error:
        case None | Denied():
            return error
        case ssl.SSLCertVerificationError():
            return Denied(
                f"Kafka's certificate is not trusted ({error.verify_message}); "
                "check --tls-ca, and that the certificate names the broker's host"
            )
        case ssl.SSLError() if any(alert in str(error) for alert in _CERTIFICATE_ALERTS):
            return Denied("Kafka wants a client certificate that it trusts; check --tls-cert")
        case errors.SaslAuthenticationFailed():
            return Denied(
                "Kafka refused the user or the password; check --sasl-user and KIVONAT_SASL_PASSWORD"
            )
        case _ if isinstance(error, _UNKNOWN_MECHANISM):
            return Denied("Kafka does not offer this way to log in on this port; check --sasl-mechanism")
        case _ if isinstance(error, _MISSING_RIGHTS):
            return Denied(f"this user lacks an ACL ({error}); docs/operations.md lists those of each command")
    return denial_in(error.__cause__)
