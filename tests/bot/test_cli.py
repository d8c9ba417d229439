import json
import subprocess
import sys

import pytest

from bot.cli import main
from rules.core.dice import SeededDice, seed_hash
from rules.core.events import Event
from rules.core.logbook import write_log
from tests.support.browser import bare_environment


def simulate(capsys, *arguments):
    assert main(["simulate", "gang-fight", "--games", "2", *arguments]) == 0
    return capsys.readouterr().out


def test_the_json_adds_up_and_follows_the_seed(capsys):
    arguments = ["--forces", "Orlock, escher", "--players", "random,normal", "--json"]
    text = simulate(capsys, *arguments, "--seed", "7")
    summary = json.loads(text)
    assert (summary["forces"], summary["players"]) == (["orlock", "escher"], ["random", "normal"])
    assert summary["games"] == summary["finished"] == sum(summary["wins"]) + summary["draws"] == 2
    assert text == simulate(capsys, *arguments, "--seed", "7") != simulate(capsys, *arguments, "--seed", "8")


def test_the_text_tells_the_same_story(capsys):
    summary = json.loads(simulate(capsys, "--json"))
    lines = [line.split() for line in simulate(capsys).splitlines()]
    assert lines[0] == ["gang-fight:", "2", "games,", "2", "finished"]
    for line, force, wins in zip(lines[1:3], summary["forces"], summary["wins"], strict=True):
        assert line == [force, "(normal)", "wins", str(wins), f"{wins * 50}.0%"]


def test_an_unknown_name_is_one_line_and_discord_is_never_loaded(tmp_path):
    program = "import sys; sys.modules['discord'] = None; from bot.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", program, "simulate", "home-defense"]
    done = subprocess.run(command, cwd=tmp_path, env=bare_environment(), capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert "Did you mean" in line


@pytest.mark.parametrize(
    ("flag", "value"), [("--games", "0"), ("--games", "many"), ("--forces", "orlock"), ("--players", "a,b,c")]
)
def test_a_bad_flag_is_named(capsys, flag, value):
    with pytest.raises(SystemExit, match="2"):
        main(["simulate", "gang-fight", flag, value])
    assert f"{flag}: give" in capsys.readouterr().err


def test_the_number_of_processes_does_not_change_the_result(capsys):
    assert simulate(capsys, "--json", "--jobs", "1") == simulate(capsys, "--json", "--jobs", "2")


def test_verify_passes_a_log_as_an_editor_saves_it_and_names_an_altered_roll(tmp_path, capsys):
    dice = SeededDice("abc")
    faces = dice.roll(2)
    log = write_log(
        ["A battle"], "abc", [(Event(rule="x", text="Kane shoots.", rolls=dice.take_rolls()), False)]
    )
    file = tmp_path / "log.txt"
    file.write_bytes(("\ufeff" + log.replace("\n", "\r\n")).encode())
    assert main(["verify", str(file), "--hash", seed_hash("abc")]) == 0
    assert "All 2 dice in 1 entry" in capsys.readouterr().out

    file.write_text(log.replace(f"D6 {faces[0]} {faces[1]}", f"D6 {faces[0]} {faces[1] % 6 + 1}"))
    assert main(["verify", str(file)]) == 1
    assert f"die 1, a D6, shows {faces[1] % 6 + 1}, but the seed gives {faces[1]}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "Cannot read"), (b"\xff\xfe", "not UTF-8"), (b"hello", "not a battle log")]
)
def test_verify_says_why_a_file_is_no_log(tmp_path, capsys, content, cause):
    if content:
        (tmp_path / "log.txt").write_bytes(content)
    assert main(["verify", str(tmp_path / "log.txt")]) == 2
    assert cause in capsys.readouterr().err
