"""The page in real Chromium, at the width of a small phone: first with the test as the bot, then with the real bot."""

import asyncio
import json
import os
import re
import shutil
from contextlib import asynccontextmanager
from functools import cache

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from bot.playground import Upload, run_playground, serving
from bot.playground.site import page_routes
from tests.support.boards import every_board
from tests.support.checker import check_path

pytestmark = pytest.mark.asyncio(loop_scope="module")

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
OVERFLOWING = """[...document.querySelectorAll("body > *, .message, .message *, #users *, #chats *, #composer *")]
    .filter((node) => node.getBoundingClientRect().right > innerWidth || node.getBoundingClientRect().left < 0)
    .map((node) => node.outerHTML)"""
CUT_OFF = """async (json) => {
    const { showMessages } = await import("/feed.js");
    document.querySelector("#welcome").hidden = true;
    const cutOff = {};
    let chat = [];
    for (const message of JSON.parse(json)) {
        // Three earlier messages are enough to fill the screen.
        chat = [...chat.filter((old) => old.message_id !== message.message_id).slice(-3), message];
        showMessages(chat);
        const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
        const [view, board] = [box("#scroller"), box(".message:last-child .picture") ?? box(".message:last-child")];
        const end = box(".message:last-child .keyboard") ?? box(".message:last-child");
        const hidden = Math.floor(Math.max(view.top - board.top, 0) + Math.max(end.bottom - view.bottom, 0));
        if (hidden) cutOff[message.caption ?? message.text] = hidden;
    }
    return cutOff;
}"""
"""Shows each message in turn, with no pause for painting. Gives the pixels of each board that are out of view."""

expect.set_options(timeout=20_000)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def phone():
    """One window for all the tests, since Chromium takes far longer to open a window than a tab."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("the playground's page is untested: no Chromium or Chrome on PATH")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=path, args=FLAGS) as browser,
        await browser.new_context(viewport={"width": 360, "height": 740}, locale="en-GB") as context,
    ):
        await context.new_page()  # Keeps the window open.
        yield context


@asynccontextmanager
async def opened(phone, url):
    """The page, which must fit the phone, raise no error, and ask nothing of another origin."""
    async with await phone.new_page() as page:
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", errors.append)
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        await page.goto(url)
        await expect(page.locator("#welcome")).to_be_visible()
        yield page
        assert await page.evaluate(OVERFLOWING) == []
        assert await page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
        assert errors == []
        assert [request for request in requests if not request.startswith(f"{url}/")] == []
        await page.evaluate("localStorage.clear()")  # A later test may get the same port.


@pytest_asyncio.fixture(loop_scope="module")
async def bare_page(phone, standin):
    """The page with no bot behind it."""
    async with serving(standin, routes=page_routes(standin)) as url, opened(phone, url) as page:
        standin.updates.pending.clear()  # The news of joining the group.
        yield page


@pytest_asyncio.fixture(loop_scope="module")
async def real_page(phone):
    """The whole playground, as `knightbot playground` runs it."""
    stop, url = asyncio.Event(), asyncio.get_running_loop().create_future()
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(run_playground(0, stop, url.set_result))
        async with opened(phone, await url) as page:
            yield page
        stop.set()


async def send(page, text):
    await page.get_by_role("textbox").fill(text)
    await page.keyboard.press("Enter")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).last


async def next_update(standin, kind):
    (update,) = await standin.call("getUpdates", {"timeout": 20}, {})
    await standin.call("getUpdates", {"offset": update["update_id"] + 1}, {})
    return update[kind]


async def started_chat(page, standin):
    await button(page, "Start").click()
    return {"chat_id": (await next_update(standin, "message"))["chat"]["id"]}


def keys(*buttons):
    return {"reply_markup": {"inline_keyboard": [list(buttons)]}}


async def test_entities_are_styled_and_commands_can_be_clicked(bare_page, standin):
    page, chat = bare_page, await started_chat(bare_page, standin)
    text = "🐴 <b>bold <i>both</i> /help</b> <code>&lt;i&gt;</code>"
    await standin.call("sendMessage", chat | {"text": text, "parse_mode": "HTML"}, {})
    await expect(page.locator(".text").last).to_have_text("🐴 bold both /help <i>")
    await expect(page.locator(".text b i")).to_have_text("both")
    await page.get_by_role("link", name="/help").click()
    assert (await next_update(standin, "message"))["text"] == "/help"

    await standin.call("setMyCommands", {"commands": [{"command": "tour", "description": "A tour"}]}, {})
    await standin.call("sendDocument", chat, {"document": Upload("CHESS.SOL", b"0\n")})
    async with page.expect_download() as download:
        await page.get_by_role("link", name="CHESS.SOL").click()
    assert (await (await download.value).path()).read_bytes() == b"0\n"
    await button(page, "Commands").click()
    await page.get_by_text("A tour", exact=True).click()
    assert (await next_update(standin, "message"))["text"] == "/tour"


async def test_own_message_is_edited_and_replied_to(bare_page, standin):
    page = bare_page
    await started_chat(page, standin)
    await button(page, "Edit").click()
    await send(page, "two\nlines")
    assert (await next_update(standin, "edited_message"))["text"] == "two\nlines"
    await expect(page.locator(".message")).to_contain_text(["edited"])
    await button(page, "Reply").click()
    await send(page, "answer")
    assert (await next_update(standin, "message"))["reply_to_message"]["text"] == "two\nlines"
    await expect(page.locator(".message .quote")).to_contain_text("two lines")


async def test_a_reaction_is_shown_on_its_message(bare_page, standin):
    chat = await started_chat(bare_page, standin)
    await send(bare_page, "b3 c4")
    reaction = {"reaction": [{"type": "emoji", "emoji": "🤔"}]}
    message = await next_update(standin, "message")
    await standin.call("setMessageReaction", chat | {"message_id": message["message_id"]} | reaction, {})
    await expect(bare_page.locator(".message:has(.reaction)")).to_contain_text("b3 c4🤔")


async def test_presses_bring_toasts_alerts_and_start_links(bare_page, standin):
    page, link = bare_page, f"https://t.me/{standin.username}?start="
    buttons = keys({"text": "Press", "callback_data": " a\x1fb"}, {"text": "Solve", "url": f"{link}one"})
    await standin.call("sendMessage", {"chat_id": min(standin.chats), "text": "Puzzle"} | buttons, {})
    await expect(page.locator("#chats .unread").last).to_have_text("1")

    async def press(**answer):
        await page.get_by_role("button", name="Chess club").click()
        await button(page, "Press").click()
        query = await next_update(standin, "callback_query")
        assert query["data"] == " a\x1fb"
        await standin.call("answerCallbackQuery", {"callback_query_id": query["id"]} | answer, {})

    await press(text="<b>toast</b>")
    await expect(page.get_by_role("status")).to_have_text("<b>toast</b>")
    await expect(page.locator("#chats .unread").last).to_be_hidden()
    await press(text="Admins only", show_alert=True)
    await expect(page.get_by_role("dialog")).to_contain_text("Admins only")
    await button(page, "OK").click()
    await button(page, "Solve").click()
    message = await next_update(standin, "message")
    assert (message["text"], message["chat"]["type"]) == ("/start one", "private")


async def test_edit_leaves_its_buttons_where_they_were(bare_page, standin):
    page, chat = bare_page, await started_chat(bare_page, standin)
    buttons = keys({"text": "Next", "callback_data": "next"})
    await standin.call("sendMessage", chat | {"text": "line\n" * 50}, {})
    message = await standin.call("sendMessage", chat | {"text": "short"} | buttons, {})
    await standin.call("sendMessage", chat | {"text": "line\n" * 50 + "end"}, {})
    await expect(page.locator(".message")).to_have_count(4)
    await button(page, "Next").scroll_into_view_if_needed()
    await expect(page.locator("#latest")).to_be_visible()
    before = await button(page, "Next").bounding_box()
    edit = {"message_id": message["message_id"], "text": "taller\n" * 5}
    await standin.call("editMessageText", chat | edit | buttons, {})
    await standin.call("sendMessage", chat | {"text": "newer"}, {})
    await expect(page.locator(".message")).to_contain_text(["taller", "newer"])
    assert await button(page, "Next").bounding_box() == pytest.approx(before, abs=1)


async def test_a_tall_answer_is_shown_from_its_top(bare_page, standin):
    page, chat = bare_page, await started_chat(bare_page, standin)
    for word in ("first", "second"):
        await standin.call("sendMessage", chat | {"text": f"<b>{word}</b>" + "\nline" * 60, "parse_mode": "HTML"}, {})
        await expect(page.get_by_text(word, exact=True)).to_be_in_viewport(ratio=1)


async def test_quotations_fold_and_buttons_have_styles(bare_page, standin):
    page, chat = bare_page, await started_chat(bare_page, standin)
    text = "<blockquote expandable>1\n2\n<b>third</b>\n<b>fourth</b></blockquote>"
    styles = [{}, {"style": "primary"}, {"style": "success"}, {"style": "danger"}]
    buttons = keys(*({"text": "Key", "callback_data": "key"} | style for style in styles))
    await standin.call("sendMessage", chat | {"text": text, "parse_mode": "HTML"} | buttons, {})
    await expect(page.get_by_text("third")).to_be_in_viewport()
    await expect(page.get_by_text("fourth")).not_to_be_in_viewport()
    colours = "(keys) => keys.map((key) => getComputedStyle(key).backgroundColor)"
    assert len(set(await page.locator(".keyboard button").evaluate_all(colours))) == 4
    await page.locator("blockquote").click()
    await expect(page.get_by_text("fourth")).to_be_in_viewport()


async def test_a_key_is_cut_as_on_a_phone(bare_page, standin):
    page, chat = bare_page, await started_chat(bare_page, standin)
    row = [{"text": label, "callback_data": "key"} for label in ["♞A1", *["H8"] * 7]]
    await standin.call("sendMessage", chat | {"text": "Keys", "reply_markup": {"inline_keyboard": [row]}}, {})
    await expect(page.locator(".keyboard button")).to_have_count(8)
    await page.evaluate("document.fonts.ready")
    is_cut = "(keys) => keys.map((key) => key.scrollWidth > key.clientWidth)"
    assert await page.locator(".keyboard button").evaluate_all(is_cut) == [True] + [False] * 7


async def test_a_picture_opens_at_full_size_where_it_was_tapped(bare_page, standin, picture):
    page, chat = bare_page, await started_chat(bare_page, standin)
    await standin.call("sendPhoto", chat, {"photo": Upload("board", picture((1280, 1280)))})
    await page.locator(".picture").click(position={"x": 268, "y": 10})
    enlarged = page.locator("#viewer img")
    assert await enlarged.bounding_box() == pytest.approx({"x": -920, "y": 0, "width": 1280, "height": 1280}, abs=15)
    await page.mouse.click(180, 370)
    assert (await enlarged.bounding_box())["width"] == 360
    await button(page, "Close").click()
    await expect(enlarged).to_be_hidden()


async def test_a_reload_keeps_the_user_the_chat_and_the_draft(bare_page):
    page = bare_page
    await button(page, "Pupil 2").click()
    await page.get_by_role("button", name="Chess club").click()
    await page.get_by_role("textbox").fill("/path A5")
    await page.reload()
    await expect(page.get_by_role("button", pressed=True)).to_contain_text(["Pupil 2", "Chess club"])
    await expect(page.get_by_role("textbox")).to_have_value("/path A5")


async def test_a_command_that_did_not_reach_the_bot_says_so(bare_page, standin):
    page = bare_page
    await page.get_by_role("button", name="Chess club").click()
    await send(page, "/path")
    await expect(page.locator(".withheld")).to_contain_text(f"/path@{standin.username}")
    await send(page, f"/path@{standin.username}")
    await expect(page.locator(".own")).to_have_count(2)
    await expect(page.locator(".withheld")).to_have_count(1)


@pytest.fixture(params=["en", "uk"])
def boards(request, club, monkeypatch):
    return request.param, *every_board(club, request.param, monkeypatch)


async def test_a_phone_shows_every_board_whole_together_with_its_buttons(boards, bare_page, standin, picture):
    page, (language, shown, answers) = bare_page, boards
    await page.get_by_role("combobox").select_option(language)

    @cache
    def blank(*size):
        return standin.files.add("photo", Upload("board", picture(size))).fields["photo"][0]["file_id"]

    for message in shown:  # Only the size of a picture matters here, so the page need not fetch hundreds.
        if file := message.get("animation") or message.get("photo", [None])[-1]:
            file["file_id"] = blank(file["width"], file["height"])
    for height, messages in ((720, shown[:answers]), (664, shown[answers:])):
        await page.set_viewport_size({"width": 390, "height": height})
        assert await page.evaluate(CUT_OFF, json.dumps(messages)) == {}


async def loaded_picture(page):
    """The bytes of the last picture, once the browser has drawn it."""
    picture = page.locator(".picture img").last
    assert await picture.evaluate("(image) => image.decode().then(() => image.naturalWidth)") > 300
    return await (await page.request.get(await picture.evaluate("(image) => image.src"))).body()


async def expect_route(page, start, end):
    caption = page.locator(".message:not(.own) .text", has_text=re.compile(f"{start} → .* → {end}")).last
    route = max(re.findall(r"[A-H][1-8](?: → [A-H][1-8])+", await caption.inner_text()), key=len).split(" → ")
    check_path(route, start, end)


async def test_real_bot_answers_examples_taps_and_files(real_page):
    page = real_page
    await button(page, "/path A5 C7").click()
    await expect_route(page, "A5", "C7")
    assert not (await loaded_picture(page)).startswith(b"GIF")
    await page.locator(".picture").click()
    await expect(page.get_by_role("dialog").get_by_role("img", name="Picture")).to_be_visible()
    await button(page, "Close").click()

    await page.get_by_role("button", name="Animate").click()
    await expect(page.get_by_role("img", name="Animation")).to_be_visible()
    assert (await loaded_picture(page)).startswith(b"GIF")
    await expect(page.locator(".message")).to_have_count(2)

    await button(page, "/path").click()
    await button(page, "A1").click()
    await expect(page.get_by_role("status")).to_contain_text("A1")
    await page.wait_for_timeout(600)  # The picker is redrawn, and a quicker tap would be half of a double one.
    await button(page, "H8").click()
    await expect_route(page, "A1", "H8")

    async with page.expect_file_chooser() as chooser:
        await button(page, "Send a file").click()
    await (await chooser.value).set_files({"name": "CHESS.DAT", "mimeType": "text/plain", "buffer": b"A1 B3"})
    async with page.expect_download() as download:
        await page.locator(".document", has_text="CHESS.SOL").click()
    assert (await (await download.value).path()).read_text().split() == ["1", "B3"]


async def test_real_bot_in_a_ukrainian_group(real_page):
    page = real_page
    await page.get_by_role("combobox").select_option("uk")
    await page.get_by_role("button", name="Шаховий гурток").click()
    await expect(page.locator(".message .text")).to_contain_text("/path@")
    await button(page, "Учень 1").click()
    await send(page, "/path а5 с7")
    await expect(page.locator(".message:not(.own)").last).to_contain_text("4 ходи")

    markup = '<img src="x"><b>' + "ж" * 80
    await send(page, markup)
    await expect(page.locator(".own .text").last).to_have_text(markup)
    await expect(page.locator(".own .text img, .own .text b")).to_have_count(0)

    await page.locator("#users").get_by_text("Тренер").click()
    await expect(page.locator(".sender").nth(1)).to_have_text("Учень 1")
    await button(page, "/puzzle").click()
    await expect(page.locator(".keyboard .link").first).to_be_visible()
    await button(page, "Учень 2").click()
    await page.locator(".keyboard .link").first.click()
    await expect(page.locator(".own .text")).to_have_text(re.compile(r"^/start \S+$"))
    await loaded_picture(page)
