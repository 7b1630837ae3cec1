import os
import stat

import pytest

from hitlbench.errors import SetupError
from hitlbench.files import write_whole
from hitlbench.formats.bundled import yaml_files_in


@pytest.mark.parametrize("exists", [False, True])
def test_a_link_is_followed(tmp_path, exists):
    (tmp_path / "link").symlink_to("real")
    if exists:
        (tmp_path / "real").write_text("stale")
    write_whole(tmp_path / "link", "new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_text() == "new"


@pytest.mark.parametrize("name", ["pipe", "link"])
def test_a_named_pipe_is_written_through(tmp_path, name):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to("pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_whole(tmp_path / name, "new")
        assert reader.read() == "new"
    assert stat.S_ISFIFO((tmp_path / "link").stat().st_mode)


def test_a_link_to_itself_is_an_error_and_stays(tmp_path):
    (tmp_path / "link").symlink_to("link")
    with pytest.raises(SetupError, match="link: cannot be written"):
        write_whole(tmp_path / "link", "new")
    assert (tmp_path / "link").is_symlink()


def test_hidden_files_in_a_folder_are_no_scenarios_though_the_folder_may_be_hidden(tmp_path):
    (folder := tmp_path / ".mine").joinpath(".git").mkdir(parents=True)
    for name in ("a.yaml", "._a.yaml", ".git/b.yaml"):
        (folder / name).touch()
    assert yaml_files_in(folder) == [folder / "a.yaml"]
