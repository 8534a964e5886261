import pytest


@pytest.mark.parametrize(("format", "shown"), [("csv", "'=a\ufffd[2J\ufffdb"), ("json", r"=a\u001b[2J\u202eb")])
def test_a_name_cannot_drive_the_terminal(sim, tmp_path, format, shown):
    (tmp_path / "mine.toml").write_text(r'name = "=a\u001b[2J\u202eb"')
    printed = sim("run", "-s", "mine.toml", "-n", 5, "--seed", 1, "--format", format).out
    assert shown in printed
    assert printed.replace("\n", "").isprintable()
