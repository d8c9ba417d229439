"""A newcomer's first battle, in the real playground at a phone's width."""

from tests.support.battle_ui import AUTO
from tests.support.browser import browse, playground

MOST_TURNS = 100


async def test_a_home_defence_from_the_first_command_to_the_result_across_a_restart(tmp_path):
    async with playground(tmp_path) as url, browse(url) as page:
        await page.slash("battle solo", scenario="home-defence")
        assert "Round 1" in await page.last_message()
        picture = page.tab.locator(".channel-message img[alt^='The map']").last
        assert await picture.evaluate("image => image.decode().then(() => image.naturalWidth)") >= 1000

        await page.view_as("Player Two")
        await page.click(AUTO)
        assert "You are not playing" in await page.last_message()
        await page.view_as("Player One")
        await page.click("Play by hand")
        await page.pick("1. ", menu="Orders for")
        *_, panel, _ = await page.messages()
        (moved, *_) = (line for line in panel.splitlines() if '" to ' in line)

    async with playground(tmp_path) as url, browse(url) as page:
        await page.slash("battle map")
        assert moved in await page.last_message()
        for _ in range(MOST_TURNS):
            await page.click(AUTO)
            if "Battle over" in await page.last_message():
                break
        assert "Battle over" in await page.last_message()
