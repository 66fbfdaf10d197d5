import pytest

from kibitz.engine.base import package


def test_the_codes_hash_sees_into_subfolders_and_refuses_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(package, "ROOT", tmp_path)
    hashed = package.code_version.__wrapped__
    (tmp_path / "engine" / "base").mkdir(parents=True)
    with pytest.raises(FileNotFoundError):
        hashed("engine")
    (file := tmp_path / "engine" / "base" / "chance.py").write_text("SIDES = 6")
    before = hashed("engine")
    file.write_text("SIDES = 8")
    assert hashed("engine") != before
