import shutil
from pathlib import Path

import pytest

from bot.settings import Settings, StartError, read_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"
NAMES = [field.validation_alias for field in Settings.model_fields.values()]


@pytest.fixture
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


def test_the_example_names_every_setting_and_gives_the_defaults(dotenv):
    assert all(f"\n{name}=" in EXAMPLE.read_text() for name in NAMES)
    shutil.copy(EXAMPLE, dotenv)
    settings = read_settings()
    assert (settings.token, settings.data_dir, settings.playground_port) == (None, Path("data"), 0)


@pytest.mark.parametrize("written", ["a.b-c", '" a.b-c "', "Bot a.b-c", "a.b-c\r"])
def test_a_token_as_people_paste_it(dotenv, written):
    dotenv.write_text(f"\ufeffDISCORD_TOKEN={written}\nSOMETHING_ELSE=1\n", encoding="utf-8")
    settings = read_settings()
    assert settings.token.get_secret_value() == "a.b-c"
    assert "a.b-c" not in repr(settings)


def test_the_environment_overrides_the_file(dotenv, monkeypatch):
    dotenv.write_text("UNDERHIVE_DATA_DIR=elsewhere\n")
    monkeypatch.setenv("UNDERHIVE_DATA_DIR", "~/league")
    assert read_settings().data_dir == Path.home() / "league"


@pytest.mark.parametrize("name", ["DISCORD_TOKEN", "UNDERHIVE_PLAYGROUND_PORT"])
def test_a_bad_setting_is_named_but_not_shown(dotenv, name):
    dotenv.write_text(f"{name}=top secret\n")
    with pytest.raises(StartError, match=name) as raised:
        read_settings()
    assert "secret" not in str(raised.value)


def test_a_home_folder_without_its_slash_is_explained(dotenv):
    dotenv.write_text("UNDERHIVE_DATA_DIR=~league-data\n")
    with pytest.raises(StartError, match="UNDERHIVE_DATA_DIR: there is no home folder ~league-data"):
        read_settings()


@pytest.mark.parametrize("written", ["0,2,3", "0, 2-3", "[0, 2, 3]", "3 2 0", "0;2 – 3"])
def test_shards_as_people_list_them(dotenv, written):
    dotenv.write_text(f"UNDERHIVE_SHARD_COUNT=4\nUNDERHIVE_SHARD_IDS={written}\n", encoding="utf-8")
    settings = read_settings()
    assert (settings.shard_count, settings.shard_ids) == (4, (0, 2, 3))


@pytest.mark.parametrize(
    ("count", "ids", "said"),
    [
        ("", "0", "set UNDERHIVE_SHARD_COUNT"),
        ("4", "4", "from 0 to 3"),
        ("4", "3-1", "ranges"),
        ("0", "0", "COUNT"),
    ],
)
def test_shards_that_cannot_be_are_explained(dotenv, count, ids, said):
    dotenv.write_text(f"UNDERHIVE_SHARD_COUNT={count}\nUNDERHIVE_SHARD_IDS={ids}\n")
    with pytest.raises(StartError, match=said):
        read_settings()
