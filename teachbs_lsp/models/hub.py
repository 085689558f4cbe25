"""Finds a model's files in a folder or in the Hugging Face cache, downloading them if need be."""

import json
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import huggingface_hub
from filelock import FileLock
from huggingface_hub import constants
from huggingface_hub.utils.tqdm import disable_progress_bars
from safetensors import SafetensorError, safe_open

from teachbs_lsp.core.errors import ModelError, first_line
from teachbs_lsp.core.model_names import MODEL_SETTING, REVISIONS, WEIGHTS_SHA256, ModelSetting, model_folder
from teachbs_lsp.models.download_faults import explain, wants_token
from teachbs_lsp.models.installation import file_digest

_FILES = [
    "config.json",
    "model*.safetensors",
    "model.safetensors.index.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "vocab.txt",
    "vocab.json",
    "merges.txt",
    "s*piece*.model",
]


def _fault(folder: Path) -> str | None:
    """What keeps `folder` from being a whole model, if anything."""
    weights = sorted(folder.glob("model*.safetensors"))
    if not weights:
        return "has no model.safetensors, and TeachBS loads no other kind of weights"
    if not any((folder / name).is_file() for name in ("tokenizer.json", "vocab.txt", "merges.txt")):
        return "has no tokenizer.json"
    for file in [folder / "config.json", *folder.glob("tokenizer.json"), *weights]:
        try:
            if file.suffix == ".json":
                json.loads(file.read_bytes())
            else:
                safe_open(file, "np")
        except (OSError, ValueError, SafetensorError) as error:
            return f"has a missing or damaged {file.name} ({first_line(error)})"
    return None


def _altered(model: str, folder: Path) -> Path | None:
    """A downloaded file of weights that is not what was published. The cache names a link's target by its hash."""
    for file in folder.glob("model*.safetensors"):
        published = WEIGHTS_SHA256.get(model) or (file.readlink().name if file.is_symlink() else "")
        if re.fullmatch("[0-9a-f]{64}", published) and file_digest(file) != published:
            return file
    return None


def fetch(
    model: str, report: Callable[[str], None], again: bool = False, setting: ModelSetting = MODEL_SETTING
) -> Path:
    """The folder that holds `model`. With `again`, what was downloaded before is not trusted."""
    if (folder := model_folder(model, Path())) is None:
        if Path(model).is_absolute():
            raise ModelError(f"The model folder {model} does not exist. Correct the `{setting.name}` setting.")
        _clear_parts(model)
        folder = (
            _download(model, report, True, setting)
            if again
            else cached(model) or _download(model, report, False, setting)
        )
        if "damaged" in (_fault(folder) or "") or _altered(model, folder):
            folder = _download(model, report, True, setting)
            if file := _altered(model, folder):
                raise ModelError(
                    f"{file.name} of {model} arrived damaged: its hash is not the published one. "
                    "Check the disk and any proxy, then try again."
                )
    if fault := _fault(folder):
        raise ModelError(f"The model {model} {fault}. Choose another with the `{setting.name}` setting.")
    return folder


def _blobs(model: str) -> Path:
    return Path(constants.HF_HUB_CACHE) / f"models--{model.replace('/', '--')}" / "blobs"


def _clear_parts(model: str) -> None:
    """Delete the parts of killed downloads. The hub resumes none that has a name of this form."""
    blobs = _blobs(model)
    for part in blobs.glob("*.*.incomplete"):
        lock = blobs.parent.parent / ".locks" / blobs.parent.name / f"{part.name.partition('.')[0]}.lock"
        with suppress(OSError), FileLock(lock, timeout=0):  # A download that is running holds this lock.
            part.unlink()


def _remove_copies(snapshot: Path) -> None:
    """In a cache without links, as on Windows, the hub would keep a damaged file or write over one that is in use."""
    for file in {file for pattern in _FILES for file in snapshot.glob(pattern) if not file.is_symlink()}:
        try:
            file.unlink()
        except PermissionError as error:
            raise ModelError(
                f"{file} must be downloaded again, but is in use or read-only. "
                "Close the editors that run TeachBS, then run `teachbs prepare`."
            ) from error


def cached(model: str) -> Path | None:
    """The folder of a model that was downloaded whole."""
    try:
        config = huggingface_hub.try_to_load_from_cache(model, "config.json", revision=REVISIONS.get(model))
    except ValueError:
        return None
    return Path(config).parent if isinstance(config, str) and not _fault(Path(config).parent) else None


def _snapshot(model: str, again: bool, token: str | bool) -> Path:
    revision = REVISIONS.get(model)
    # Without a network, snapshot_download would hand back a half-filled folder as if it were whole.
    url = huggingface_hub.hf_hub_url(model, "config.json", revision=revision)
    commit = huggingface_hub.get_hf_file_metadata(url, token=token).commit_hash
    if again:
        _remove_copies(_blobs(model).parent / "snapshots" / str(commit))
    return Path(
        huggingface_hub.snapshot_download(
            model, revision=revision, allow_patterns=_FILES, force_download=again, token=token
        )
    )


def _download(model: str, report: Callable[[str], None], again: bool, setting: ModelSetting) -> Path:
    done, token = threading.Event(), None
    threading.Thread(target=_report_size, args=(model, report, done), daemon=True).start()
    disable_progress_bars()
    try:
        try:
            return _snapshot(model, again, token=False)  # The hub refuses a stale token even for a public model.
        except Exception as error:
            if not (wants_token(error) and (token := huggingface_hub.get_token())):
                raise
        return _snapshot(model, again, token)
    except ModelError:
        raise
    except Exception as error:
        raise ModelError(explain(model, setting, error, with_token=bool(token))) from error
    finally:
        done.set()


def _report_size(model: str, report: Callable[[str], None], done: threading.Event) -> None:
    blobs = _blobs(model)
    report(f"Downloading {model}")
    while not done.wait(0.5):
        try:
            report(f"Downloading {model}: {sum(file.stat().st_size for file in blobs.iterdir()) // 10**6} MB")
        except OSError:
            continue  # The folder is not there yet, or a finished file was just renamed.
