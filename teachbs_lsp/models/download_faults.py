"""Says why a download failed, and what to do about it."""

import errno
import ssl
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urlsplit

from huggingface_hub import constants, errors

from teachbs_lsp.core.errors import first_line
from teachbs_lsp.core.model_names import ModelSetting


def _or_folder(setting: ModelSetting) -> str:
    return f"or set `{setting.name}` to a folder that holds it"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def _status(error: BaseException) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


def _host(error: BaseException) -> str | None:
    """Where the request that failed was going. The hub sends those for large files on to another host."""
    for cause in _causes(error):
        with suppress(AttributeError, RuntimeError):  # httpx raises the latter if there was no request.
            return urlsplit(str(cause.request.url)).hostname  # type: ignore[attr-defined]
    return urlsplit(constants.ENDPOINT).hostname


def wants_token(error: Exception) -> bool:
    """Whether the hub may answer a user whom it knows: the model is private or gated, or strangers have to wait."""
    return any(_status(cause) in (401, 403, 404, 429) for cause in _causes(error))


def _diagnosis(error: BaseException, host: str | None, setting: ModelSetting) -> str | None:
    status, gist = _status(error), first_line(error)
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"the certificate of {host} is not trusted ({error.verify_message}). If a company proxy signs it, "
            "set SSL_CERT_FILE to the company's certificates"
        )
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EACCES, errno.EROFS, errno.EFBIG):
        return f"it cannot be stored ({gist}). Free some space, or set HF_HOME to a folder that you can write to"
    if isinstance(error, errors.OfflineModeIsEnabled):
        return f"HF_HUB_OFFLINE is set. Unset it, {_or_folder(setting)}"
    if isinstance(error, ImportError) and "socks" in gist.lower():
        return "your SOCKS proxy needs the package socksio. Add it with `pip install socksio`"
    if isinstance(error, ValueError) and "proxy" in gist.lower():  # The rest of it may quote a password.
        return "the proxy's address is not understood. Correct HTTPS_PROXY or ALL_PROXY"
    if isinstance(error, errors.GatedRepoError):
        return (
            f"it is gated. Accept its terms on {host} and set HF_TOKEN, "
            f"or choose another with the `{setting.name}` setting"
        )
    # By name, since the hub's releases use different HTTP libraries.
    if status == 407 or type(error).__name__ == "ProxyError":
        return f"your proxy refused the connection ({status or gist}). Check HTTPS_PROXY, or have {host} allowed"
    if status == 403:
        return f"a proxy or firewall refused the request (HTTP 403). Have {host} allowed, {_or_folder(setting)}"
    if status and status >= 429:
        return f"{host}, or a proxy on the way, answered HTTP {status}. Try again later"
    return None


def explain(model: str, setting: ModelSetting, error: Exception, with_token: bool) -> str:
    host = _host(error)
    if diagnosis := next(filter(None, (_diagnosis(cause, host, setting) for cause in _causes(error))), None):
        return f"Could not download {model}: {diagnosis}."
    if _status(error) in (401, 404) or isinstance(error, errors.HFValidationError):
        is_refused = with_token and _status(error) == 401
        return (
            f"{model} is neither a folder nor a public model on huggingface.co. "
            f"Correct the `{setting.name}` setting, or remove it to use {setting.default}."
            + " If it is a private model, renew HF_TOKEN: your token was refused."
            * is_refused
        )
    return (
        f"Could not download {model} from {host} ({first_line(error)}). "
        f"Connect to the network and try again, {_or_folder(setting)}."
    )
