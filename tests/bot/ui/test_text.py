import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.ui.text import clip, pages, plain

MARKUP = st.lists(st.sampled_from([*"\\*_~`[]()<>#-+.:1a ", "\n", "http://b.example", "www.b.com"])).map(
    "".join
)


@pytest.mark.parametrize(
    "text",
    [
        'F12 is 9.2" away; Vex runs 8".',
        "Kane: needs 4+ (BS4, -1 partial cover), rolls 5. Hit!",
        "-1 to hit, 2D6×10, Ma'Khan & Zoë, gun #2, 50%",
        '3.5" north',
    ],
)
def test_a_referees_words_are_left_alone(text):
    assert plain(text) == text


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("@everyone", "@\u200beveryone"),
        ("<@123> <#4> <t:5>", "\\<@\u200b123> \\<#4> \\<t:5>"),
        ("||spoiler||", "\\|\\|spoiler\\|\\|"),
        (":skull::+1:", "\\:skull:\\:+1:"),
        ("a\n-# small\n  # big", "a\n\\-# small\n  \\# big"),
        ("Discord.gg/x", "Discord\u200b.gg/x"),
        ("\u202eVex", "Vex"),
    ],
)
def test_discords_own_markup_is_disarmed(text, escaped):
    assert plain(text) == escaped


@settings(derandomize=True, deadline=None, max_examples=300)
@given(MARKUP)
def test_a_markdown_parser_finds_only_the_text_that_was_typed(text):
    line = " ".join(text.split()) + " end"
    _, inline, _ = tokens = MarkdownIt().enable("strikethrough").parse(plain(line))
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert {child.type for child in inline.children} == {"text"}
    assert "".join(child.content for child in inline.children).replace("\u200b", "") == line.strip()
    assert not re.search(r"://|\bwww\.\w", inline.content)


def test_clip():
    assert clip("Spyrer", 6) == "Spyrer"
    assert clip("Spyrers", 6) == "Spyre…"
    assert clip(plain("Spyr*er"), 6) == "Spyr…"


def test_pages_are_filled_and_break_between_lines_then_words():
    assert pages(["one", "two", "three", "", "a very long line"], 7) == [
        "one\ntwo",
        "three\n",
        "a very ",
        "long ",
        "line",
    ]
    assert pages([]) == pages([" "]) == []


@settings(derandomize=True, deadline=None)
@given(st.lists(MARKUP), st.integers(2, 30))
def test_pages_fit_lose_nothing_and_keep_escapes_whole(lines, limit):
    lines = [plain(line) for line in lines]
    paged = pages(lines, limit)
    assert all(0 < len(page) <= limit for page in paged)
    assert "".join("".join(paged).split()) == "".join("".join(lines).split())
    assert not any(page.replace("\\\\", "").endswith("\\") for page in paged)
