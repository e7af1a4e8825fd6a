import pytest

from tests.cli.running import do


@pytest.fixture(autouse=True)
def _in_an_empty_folder(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shrine():
    """The shrine at second 0, with the sample party and automatic dice."""
    return do("new --location orc-shrine --party sample --seed 7")


@pytest.fixture
def real_dice():
    return do("new --location orc-shrine --party sample --seed 7 --dice table")


@pytest.fixture
def cellar(tmp_path):
    """One die a minute that brings nothing, and two characters of speed 30."""
    (tmp_path / "cellar.yaml").write_text(
        "name: Cellar\nsteps: [{pool: d6, min_dice: 1, by_count: {1+: Drip.}}]"
    )
    (tmp_path / "two.yaml").write_text(
        "characters: [{name: Ash}, {name: Bo}]\nsupplies: {torches: 3, oil: 2}"
    )
    return do("new --location cellar.yaml --party two.yaml --seed 1")
