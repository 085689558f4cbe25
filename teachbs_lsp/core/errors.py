"""Errors whose message is written for the user: one line that names the cause."""


class TeachBSError(Exception):
    """Base of every error that TeachBS raises on purpose."""


class InputError(TeachBSError):
    """A file cannot be read or written, or is past a limit."""


class SettingsError(TeachBSError):
    """A setting has an unknown name or a value that is not allowed."""


class ModelError(TeachBSError):
    """A model cannot be downloaded, loaded or run."""


class SentenceError(ModelError):
    """The model failed on one sentence. The others can still be checked."""


class RephraseError(TeachBSError):
    """The user's language model server is missing, or gave no usable reply."""


def first_line(error: BaseException) -> str:
    """The gist of another library's error, short enough to quote in one of ours."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    lines = str(error).strip().splitlines()
    return lines[0][:200] if lines else type(error).__name__


def missing_runtime(error: BaseException) -> str | None:
    """What to tell the user if Windows could not load a compiled library, whose own message names no cause."""
    if isinstance(error, ImportError) and "DLL load failed" in str(error):
        return (
            f"Windows could not load a library ({first_line(error)}). Install the latest Microsoft Visual C++ "
            "Redistributable from https://learn.microsoft.com/cpp/windows/latest-supported-vc-redist, then try again."
        )
    return None
