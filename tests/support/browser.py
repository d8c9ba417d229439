"""The real playground in a real browser.

async with playground(tmp_path) as url, browse(url) as page:
    await page.slash("roll", dice="2D6")
    assert "2D6" in await page.last_message()
"""

import asyncio
import os
import re
import shutil
import signal
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

ROOT = Path(__file__).parents[2]
PHONE = (390, 844)
PATIENCE = 60
"""Seconds, for a busy machine."""

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def bare_environment(**settings):
    """For running ``python -m bot`` as a newcomer would: no token, no settings and no browser popping up."""
    kept = {key: value for key, value in os.environ.items() if not key.startswith(("DISCORD_", "UNDERHIVE_"))}
    return {**kept, "PYTHONPATH": str(ROOT), "BROWSER": "true", **settings}


@asynccontextmanager
async def playground(folder, stop=signal.SIGINT):
    """Runs with its data in ``folder``, and yields its address. It must stop cleanly and log nothing."""
    log = folder / "playground.log"
    with log.open("w") as stderr:
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "bot", cwd=folder, env=bare_environment(), stdout=PIPE, stderr=stderr
        )
    try:
        yield await asyncio.wait_for(_address(process, log), PATIENCE)
        process.send_signal(stop)
        assert (await asyncio.wait_for(process.wait(), PATIENCE), log.read_text()) == (0, "")
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
        print(log.read_text(), file=sys.stderr)


async def _address(process, log):
    async for line in process.stdout:
        if found := re.search(r"http://127\.0\.0\.1:\S+", line.decode()):
            return found[0]
    raise AssertionError(f"The playground did not start:\n{log.read_text()}")


@asynccontextmanager
async def browse(url, size=PHONE, scale=1):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        try:
            tab = await browser.new_page(
                viewport={"width": size[0], "height": size[1]}, device_scale_factor=scale
            )
            tab.set_default_timeout(PATIENCE * 1000)
            await tab.goto(url)
            page = Page(tab)
            await page.settle()
            yield page
        finally:
            await browser.close()


class Page:
    """Each action returns once the bot has answered and the page shows it. ``tab`` is Playwright's page."""

    def __init__(self, tab):
        self.tab = tab

    async def slash(self, command, **options):
        """An option with suggestions takes the one with that value or label, if it is offered."""
        await self.tab.locator("#channel-composer-input").fill(f"/{command}")
        entry = self.tab.get_by_text(f"/{command}", exact=True)
        await self.tab.locator(".command-entry", has=entry).click()
        for name, value in options.items():
            await self._fill(name, str(value))
        await self._act(self.tab.locator("#send-message").click)

    async def _fill(self, name, value):
        field = self.tab.locator(f'.command-option-input[data-option="{name}"]')
        wanted = self.tab.locator(f'.command-suggestion[data-value="{name}"]')
        if not await field.count():
            if not await wanted.is_visible():
                await self.tab.locator(".command-ghost").click()
            await wanted.click()
        await field.fill(value)
        if await field.get_attribute("role") == "combobox":
            # The page waits a quarter of a second after a keystroke before it asks for suggestions.
            await self.tab.wait_for_timeout(400)
            await self.settle()
            for suggestion in await self.tab.locator(".command-suggestion").all():
                label = await suggestion.locator(".command-suggestion-label").inner_text()
                if value in (label, await suggestion.get_attribute("data-value")):
                    return await suggestion.click()
            await field.press("Escape")
        return None

    async def click(self, label):
        """The newest button with exactly this label."""
        text = self.tab.get_by_text(label, exact=True)
        await self._act(self.tab.locator(".channel-message .component-button", has=text).last.click)

    async def pick(self, *labels, menu=None):
        """From the newest menu, or the newest that shows ``menu``. A label is part of an option's text."""
        await self.tab.locator(".channel-message .select-trigger", has_text=menu).last.click()
        opened = self.tab.locator(".select-list:visible")

        async def choose():
            several = await opened.locator(".select-apply").count()
            for label in labels:
                await opened.locator(".select-option", has_text=label).first.click()
            if several:
                await opened.locator(".select-apply").click()

        await self._act(choose)

    async def view_as(self, name):
        (viewer,) = await self.tab.locator("#viewer-picker").select_option(label=name)
        await self.tab.wait_for_function("id => window.simcordPreview.viewerId === id", arg=viewer)
        await self.settle()

    async def messages(self):
        """The text of each message that this viewer sees, oldest first."""
        return await self.tab.locator(".channel-message").all_inner_texts()

    async def last_message(self):
        return (await self.messages())[-1]

    async def screenshot(self, path):
        await self.settle()
        await self.tab.screenshot(path=path)

    async def settle(self):
        await self.tab.wait_for_function("() => window.simcordPreview?.ready")

    async def _act(self, action):
        before = await self.tab.evaluate("() => window.simcordPreview.publishedRevision")
        await action()
        await self.tab.wait_for_function("old => window.simcordPreview.publishedRevision > old", arg=before)
        await self.settle()
        if await self.tab.locator("#new-messages").is_visible():
            await self.tab.locator("#new-messages").click()
            await self.settle()
        # The page follows new messages only from the very bottom, and reaching for a control can scroll it.
        await self.tab.locator("#channel-timeline").evaluate("log => log.scrollTop = log.scrollHeight")
