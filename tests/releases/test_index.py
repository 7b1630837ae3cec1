import pytest

from hitlbench.errors import SetupError
from hitlbench.targets.index import Unsatisfiable, find_release


@pytest.mark.parametrize("status", ["401", "403"])
def test_an_index_that_refuses_is_not_one_without_the_release(toy, toy_index, monkeypatch, status):
    url = toy_index[0].replace("/simple", f"/{status}/simple").replace("//", "//me:hunter2@")
    monkeypatch.setenv("UV_DEFAULT_INDEX", url)
    monkeypatch.setenv("COLUMNS", "40")
    with pytest.raises(SetupError, match=f"could not be read.*{status}") as caught:
        find_release("toygate==1.0")
    assert not isinstance(caught.value, Unsatisfiable)
    assert "hunter2" not in str(caught.value)


def test_nor_is_an_index_that_was_not_asked(toy, monkeypatch):
    monkeypatch.setenv("UV_OFFLINE", "1")
    with pytest.raises(SetupError, match="could not be read"):
        find_release("never-cached")


def test_an_index_that_answers_may_lack_a_release_or_a_package(toy):
    assert find_release("toygate==1.0").version == "1.0"
    assert (find_release("toygate==1.401"), find_release("toynothing")) == (None, None)
