import pytest

from teachbs_lsp.models.prepared import Prepared


@pytest.fixture
def models(tmp_path, monkeypatch):
    """In place of the real ones: a test that asks for a model fails."""
    monkeypatch.setattr(Prepared, "__init__", lambda *_: pytest.fail("tests/logic must not need a model"))
    (tmp_path / "no-models").mkdir()
    return tmp_path / "no-models"
