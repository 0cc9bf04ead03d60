// The page as a whole: it follows the server's state, and draws the users, the chats and the examples.

import { choose, say } from "./actions.js";
import { draft, resetComposer, restoreDraft } from "./composer.js";
import { byId, element, icon, refill } from "./dom.js";
import { clearFeed, showMessages } from "./feed.js";
import { chatId, label, request, session } from "./session.js";

const RETRY_MILLISECONDS = 1500;
// What a reload keeps. Each tab has its own, so two tabs can be two people.
const PLACE = "knightbot-place";
// By chat id: the last message that has been seen there.
const seen = new Map();

const lastId = (chat) => session.state.messages[chat].at(-1)?.message_id ?? 0;

/** Draw what depends on the choice of user, chat and language. */
function showChoice() {
  document.documentElement.lang = byId("language").value = session.language;
  document.title = label("title");
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = label(node.dataset.text);
  for (const node of document.querySelectorAll("[data-title]")) node.title = label(node.dataset.title);

  const examples = Object.keys(session.labels[session.language]).filter((name) => name.startsWith("example_"));
  refill(byId("examples"), ...examples.map(exampleButton));
  refill(byId("users"), ...session.state.users.map(userButton));
  refill(byId("chats"), chatButton(false), chatButton(true));
  refill(byId("heading"), ...chatTitle(session.inGroup));
  resetComposer();
  clearFeed();
  showState();
}

/** Draw what depends on the server's state. */
function showState() {
  const messages = session.state.messages[chatId()];
  seen.set(chatId(), lastId(chatId()));
  for (const badge of document.querySelectorAll(".unread")) {
    const chat = Number(badge.dataset.chat);
    const unread = session.state.messages[chat].filter((message) => message.message_id > seen.get(chat));
    badge.textContent = unread.length || "";
  }
  byId("welcome").hidden = messages.length > 0;
  if (!messages.length) refill(byId("welcome"), ...welcome());
  showMessages(messages);
}

function exampleButton(name) {
  const about = label(name.replace("example_", "about_"));
  const parts = [element("b", {}, label(name)), element("span", {}, about)];
  return element("button", { title: about, onclick: () => say(label(name)) }, ...parts);
}

function userButton(user) {
  return element(
    `button.${user.role}`,
    { ariaPressed: user.id === session.user.id, onclick: () => choose({ user }) },
    label(user.role),
    user.admin && element("small", {}, label("admin")),
    user.id !== session.user.id && unreadBadge(user.id),
  );
}

function chatButton(inGroup) {
  const properties = { ariaPressed: inGroup === session.inGroup, onclick: () => choose({ inGroup }) };
  const badge = unreadBadge(inGroup ? session.state.group : session.user.id);
  return element("button", properties, ...chatTitle(inGroup), badge);
}

function chatTitle(inGroup) {
  const name = inGroup ? label("group") : session.state.bot.first_name;
  const about = inGroup ? label("group_members") : `${label("private_chat")} · ${label(session.user.role)}`;
  return [avatar(inGroup), element("span.title", {}, element("b", {}, name), element("small", {}, about))];
}

function avatar(inGroup) {
  return inGroup ? element("span.avatar", {}, icon("group")) : element("img.avatar", { src: "knight.svg", alt: "" });
}

function unreadBadge(chat) {
  const badge = element("span.unread", { title: label("unread") });
  badge.dataset.chat = chat;
  return badge;
}

function welcome() {
  const { descriptions } = session.state;
  const description = descriptions[session.language] || descriptions[""] || label("private_welcome");
  const startButton = element("button", { onclick: () => say("/start") }, label("start"));
  return [avatar(false), element("p", {}, description), startButton];
}

async function start() {
  [session.labels, session.state] = await Promise.all([request("labels"), request("state")]);
  for (const chat of Object.keys(session.state.messages)) seen.set(Number(chat), lastId(chat));

  const languages = Object.keys(session.labels);
  const options = languages.map((value) => element("option", { value }, session.labels[value].language_name));
  byId("language").append(...options);
  byId("language").onchange = ({ target }) => {
    localStorage.setItem("knightbot-language", target.value);
    choose({ language: target.value });
  };
  const wanted = [localStorage.getItem("knightbot-language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  const language = wanted.find((code) => languages.includes(code)) ?? languages[0];

  document.addEventListener("choice", showChoice);
  const place = JSON.parse(sessionStorage.getItem(PLACE)) ?? { role: "coach", inGroup: false, draft: "" };
  choose({ user: session.state.users.find((user) => user.role === place.role), inGroup: place.inGroup, language });
  restoreDraft(place.draft);
  addEventListener("pagehide", () => {
    sessionStorage.setItem(PLACE, JSON.stringify({ role: session.user.role, inGroup: session.inGroup, draft: draft() }));
  });
}

async function followState() {
  const next = () => request(`state?version=${session.state.version}`).catch(() => null);
  for (let state = await next(); state; state = await next()) {
    session.state = state;
    showState();
  }
}

/** A playground that is started again has new chats, so the page starts again too. */
function awaitRestart() {
  byId("offline").hidden = false;
  setInterval(() => request("state").then(() => location.reload(), () => {}), RETRY_MILLISECONDS);
}

start().then(followState).then(awaitRestart);
