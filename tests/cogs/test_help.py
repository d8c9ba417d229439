import re


async def test_help_is_private_and_every_command_it_names_exists(server):
    answer = (await server.ann.slash(server.channel, "help")).response
    assert answer.ephemeral
    assert "unofficial fan tool" in answer.content
    named = {command.strip() for command in re.findall(r"`/((?:[a-z]+\b(?!:) ?)+)", answer.content)}
    assert "battle solo" in named
    assert named <= {command.qualified_name for command in server.env.bot.tree.walk_commands()}
