import lzma
import shutil
import tarfile

import pytest

from command_line import hitlbench
from hitlbench.errors import InputError
from hitlbench.formats.results import load_results
from hitlbench.results import archive
from hitlbench.results.folder import archive_histories, archive_path, history_of

TARGET = "control/reused-approval"


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    flags = ["--scenario", "approve", "--scenario", "reused-id", "--shard", "1/1"]
    assert hitlbench("run", "--target", TARGET, *flags, "--out", folder).returncode == 0
    return folder


@pytest.fixture
def packed(plain, tmp_path):
    texts = {c.history: (plain / c.history).read_text() for c in load_results(plain).cells}
    archive_histories(tmp_path / "packed", TARGET, texts)
    shutil.copy2(plain / "results.json", tmp_path / "packed")
    return tmp_path / "packed"


def test_the_same_content_gives_the_same_bytes(tmp_path):
    texts = {"r/tool/b.jsonl": "é\n", "r/flat/b.jsonl": "x\n", f"r/tool/{'a' * 120}.jsonl": ""}
    archive.write_archive(tmp_path / "one", texts)
    archive.write_archive(tmp_path / "two", dict(reversed(texts.items())))
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()
    assert archive.read_archive(tmp_path / "two") == texts
    with tarfile.open(tmp_path / "one") as tar:
        assert {(m.mtime, m.uid, m.uname) for m in tar} == {(0, 0, "")}


def test_an_archive_that_was_replaced_is_read_again(tmp_path):
    for text in "ab":
        archive.write_archive(tmp_path / "one", {"h": text})
        assert archive.read_archive(tmp_path / "one") == {"h": text}


@pytest.mark.parametrize("command", [["show"], ["export", "mermaid"]])
def test_a_cell_reads_the_same_from_an_archive(plain, packed, command):
    first, second = (hitlbench(*command, each, TARGET, "reused-id") for each in (plain, packed))
    assert "outsider@example.net" in first.stdout
    assert (second.returncode, second.stdout) == (0, first.stdout)


def test_report_and_merge_read_an_archive_and_merge_writes_plain_files(plain, packed, tmp_path):
    done = hitlbench("report", packed)
    assert (done.returncode, done.stderr) == (0, "")
    assert hitlbench("merge", packed, "--out", tmp_path / "merged").returncode == 0
    for cell in load_results(plain).cells:
        assert (tmp_path / "merged" / cell.history).read_text() == (
            plain / cell.history
        ).read_text()


@pytest.mark.parametrize(
    "damage",
    [
        lambda raw: b"",
        lambda raw: raw[:-9],
        lambda raw: raw[:200] + bytes([raw[200] ^ 1]) + raw[201:],
        lambda raw: lzma.compress(b"no tar"),
        lambda raw: lzma.compress(lzma.decompress(raw)[:900]),
    ],
)
def test_a_damaged_archive_is_named(packed, damage):
    path = archive_path(packed, TARGET)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=r"reused-approval\.tar\.xz: this archive .* is damaged"):
        history_of(packed, load_results(packed).cells[0])


def test_a_history_that_is_missing_or_damaged_in_an_archive_is_named(packed):
    first, second = load_results(packed).cells
    archive_histories(packed, TARGET, {first.history: "{"})
    with pytest.raises(InputError, match=r"xz:reused-approval/tool/approve\.jsonl:1: not JSON"):
        history_of(packed, first)
    with pytest.raises(InputError, match=r"reused-id\.jsonl is not in this archive"):
        history_of(packed, second)


def test_an_archive_may_not_unpack_without_bound(tmp_path, monkeypatch):
    archive.write_archive(tmp_path / "big", {"h": " " * 2**21})
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match="more than 1 MiB"):
        archive.read_archive(tmp_path / "big")
