import re
from pathlib import Path

import pytest

from rules.core.catalogue import catalogue


def test_every_rule_that_the_code_names_is_in_the_catalogue():
    files = (Path(__file__).parents[2] / "rules").rglob("*.py")
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    packs = "core|classic|modern|gothic|spyrer|bikers|cyborgs|tyranids|water_guild"
    named = set(re.findall(rf'"((?:{packs})\.[a-z-]+)"', source))
    assert len(named) > 100
    assert named - catalogue().keys() == set()


def test_every_rule_in_the_catalogue_has_a_test_and_no_other_does(request):
    config = request.config
    if config.args != config.getini("testpaths") or config.option.keyword or config.option.markexpr:
        pytest.skip("only the whole suite shows which rules are tested")
    tested = {
        rule for item in request.session.items for mark in item.iter_markers("rule") for rule in mark.args
    }
    assert tested == catalogue().keys()
