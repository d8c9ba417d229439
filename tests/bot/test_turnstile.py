import asyncio

from bot import turnstile


class Bot:
    pass


async def test_two_go_in_at_once_and_one_that_overstays_gives_up_its_place(monkeypatch):
    bot, inside, finish = Bot(), [], asyncio.Event()

    async def action(name):
        async with turnstile.admitted(bot):
            inside.append(name)
            if name == "last":
                finish.set()
            await finish.wait()

    monkeypatch.setattr(turnstile, "LONGEST_STAY", 0.01)
    actions = asyncio.gather(*map(action, ("first", "second", "last")))
    await asyncio.sleep(0)
    assert inside == ["first", "second"]
    await asyncio.wait_for(actions, 60)
    assert inside == ["first", "second", "last"]
