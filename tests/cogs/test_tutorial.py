import pytest

from rules.core.geometry import Point, flat_distance
from tests.support.battle_ui import Phone, menu_of, saved, text_of


async def tutorial(server):
    await server.ann.slash(server.channel, "battle tutorial")
    return Phone(server.ann, server.channel.threads[-1])


@pytest.mark.rule("classic.first-blood")
async def test_first_blood_is_three_a_side_close_together_and_the_learner_starts(server):
    await tutorial(server)
    battle = await saved(server)
    crews = [[each for each in battle.state.fighters if each.side == side] for side in (0, 1)]
    assert [[each.name for each in crew] for crew in crews] == [
        ["Kane", "Vex", "Dunn"],
        ["Gorm", "Crag", "Fist"],
    ]
    for crew, start in zip(crews, (Point(24, 33), Point(24, 15)), strict=True):
        assert all(flat_distance(each.at, start) <= 4 and not each.at.z for each in crew)
    assert (battle.state.turn, battle.seats[battle.to_act].user_id) == (1, server.ann.id)
    assert battle.seats[1].bot == "easy"


async def test_each_lesson_names_controls_that_are_there_and_leads_to_the_next(server, seeded):
    ann = await tutorial(server)
    assert "1 of 5" in ann.panel.content
    await ann.press("Play by hand")
    assert "2 of 5" in text_of(ann.menu)
    while menu_of(ann.menu, "main"):
        assert menu_of(ann.menu, "main").placeholder.startswith("Orders for")
        await ann.pick("main")
    assert "Press **To shooting**" in text_of(ann.menu)
    await ann.press("To shooting", ann.menu)
    assert "3 of 5" in text_of(ann.menu)
    await ann.press("End turn", ann.menu)
    assert "4 of 5" in ann.panel.content
    await ann.press("End turn")
    assert "5 of 5" in ann.panel.content
    await ann.play_out()
    assert "/league solo" in ann.public()[-1].content


async def test_no_other_battle_has_lessons(server):
    await server.ann.slash(server.channel, "battle solo", scenario="gang-fight")
    assert "🎓" not in Phone(server.ann, server.channel.threads[-1]).panel.content
