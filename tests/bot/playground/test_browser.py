"""The page in real Chromium, at the width of a small phone: first with the test as the bot, then with the real bot."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from bot.playground import Upload, serving
from bot.playground.site import page_routes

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

expect.set_options(timeout=20_000)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("the playground's page is untested: no Chromium or Chrome on PATH")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=path, args=FLAGS) as browser,
    ):
        yield browser


@asynccontextmanager
async def opened(browser, url):
    """The page, which must fit the phone, raise no error, and ask nothing of another origin."""
    async with await browser.new_context(viewport={"width": 360, "height": 740}, locale="en-GB") as context:
        page = await context.new_page()
        requests, errors = [], []
        context.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", errors.append)
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        await page.goto(url)
        await expect(page.locator("#welcome")).to_be_visible()
        yield page
        assert await page.evaluate(OVERFLOWING) == []
        assert await page.evaluate("document.documentElement.scrollWidth") == 360
        assert errors == []
        assert [request for request in requests if not request.startswith(f"{url}/")] == []


@pytest_asyncio.fixture(loop_scope="module")
async def bare_page(browser, standin):
    """The page with no bot behind it."""
    async with serving(standin, routes=page_routes(standin)) as url, opened(browser, url) as page:
        yield page


async def send(page, text):
    await page.get_by_role("textbox").fill(text)
    await page.keyboard.press("Enter")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).last


async def next_update(standin, kind):
    (update,) = await standin.call("getUpdates", {"timeout": 20}, {})
    standin.updates.drop()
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
    await press(url=f"{link}two")
    await expect(page.locator(".text")).to_have_text(["/start one", "/start two"])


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
