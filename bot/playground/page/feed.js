// The open chat's messages. Only those that changed are drawn again, and what one is looking at stays where it is.

import { byId, element, refill } from "./dom.js";
import { isOwn, messageParts } from "./message.js";

const NEAR_END_PIXELS = 60;
const scroller = byId("scroller");
// By message id: the node, and the JSON that it shows.
const shown = new Map();
// Whether the reader is at the newest message, and so wants to see the next.
let following = true;

export function clearFeed() {
  shown.clear();
  byId("feed").replaceChildren();
  following = true;
}

export function showMessages(messages) {
  const ids = new Set(messages.map((message) => message.message_id));
  const changed = messages.filter((message) => shown.get(message.message_id)?.json !== JSON.stringify(message));
  const added = changed.filter((message) => !shown.has(message.message_id));
  const anchor = findAnchor(changed, ids);
  const before = anchor?.getBoundingClientRect().bottom;

  for (const [id, { node }] of shown) {
    if (ids.has(id)) continue;
    node.remove();
    shown.delete(id);
  }
  changed.forEach(draw);

  if (added.some(isOwn) || (following && changed.includes(messages.at(-1)))) showNewest();
  else if (anchor) scroller.scrollTop += anchor.getBoundingClientRect().bottom - before;
  noteScroll();
}

/** The message whose lower edge must not move: an edited one, so that its buttons stay under the finger, or any. */
function findAnchor(changed, ids) {
  const view = scroller.getBoundingClientRect();
  const inView = (node) => {
    const box = node?.getBoundingClientRect();
    return box && box.bottom > view.top && box.top < view.bottom;
  };
  const lastInView = (candidates) => candidates.map((id) => shown.get(id)?.node).findLast(inView);
  return lastInView(changed.map((message) => message.message_id)) ?? lastInView([...ids]);
}

function draw(message) {
  const node = shown.get(message.message_id)?.node ?? byId("feed").appendChild(element("article.message"));
  node.dataset.id = message.message_id;
  node.classList.toggle("own", isOwn(message));
  node.classList.toggle("service", Boolean(message.new_chat_members));
  node.classList.toggle("wide", Boolean(message.photo || message.animation || message.reply_markup));
  refill(node, ...messageParts(message, node.querySelector("img")));
  shown.set(message.message_id, { node, json: JSON.stringify(message) });
}

/** The end of the chat or, if that would hide it, the top of the newest message: its picture, if it has one. */
function newestPosition() {
  const newest = byId("feed").lastElementChild;
  if (!newest) return 0;
  const { top } = (newest.querySelector(".picture") ?? newest).getBoundingClientRect();
  const atTop = Math.floor(scroller.scrollTop + top - scroller.getBoundingClientRect().top);
  return Math.min(atTop, scroller.scrollHeight - scroller.clientHeight);
}

function showNewest() {
  scroller.scrollTop = newestPosition();
}

function noteScroll() {
  following = newestPosition() - scroller.scrollTop < NEAR_END_PIXELS;
  byId("latest").hidden = following;
}

scroller.onscroll = noteScroll;
byId("latest").onclick = showNewest;
new ResizeObserver(() => following && showNewest()).observe(scroller);
