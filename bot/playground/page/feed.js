// The open chat's messages. Only those that changed are drawn again, and what one is looking at stays where it is.

import { byId, element, refill } from "./dom.js";
import { messageParts } from "./message.js";
import { session } from "./session.js";

const NEAR_END_PIXELS = 60;
const scroller = byId("scroller");
// By message id: the node, and the JSON that it shows.
const shown = new Map();
let atEnd = true;

export function clearFeed() {
  shown.clear();
  byId("feed").replaceChildren();
  atEnd = true;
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

  if (added.some((message) => atEnd || message.from.id === session.user.id)) scrollToEnd();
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
  node.classList.toggle("own", message.from.id === session.user.id);
  node.classList.toggle("wide", Boolean(message.photo || message.animation || message.reply_markup));
  refill(node, ...messageParts(message, node.querySelector("img")));
  shown.set(message.message_id, { node, json: JSON.stringify(message) });
}

function scrollToEnd() {
  scroller.scrollTop = scroller.scrollHeight;
}

function noteScroll() {
  atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PIXELS;
  byId("latest").hidden = atEnd;
}

scroller.onscroll = noteScroll;
byId("latest").onclick = scrollToEnd;
new ResizeObserver(() => atEnd && scrollToEnd()).observe(scroller);
