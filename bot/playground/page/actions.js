// What the person can do, and the toasts, alerts and enlarged pictures that come of it.

import { byId } from "./dom.js";
import { chatId, label, request, session } from "./session.js";

const TOAST_MILLISECONDS = 3000;
const TOAST_CHARACTERS = 45;
let toastTimer;

/** The apps show only the beginning of a toast's first line. */
function clipped(text) {
  const shown = [...text.split("\n")[0]].slice(0, TOAST_CHARACTERS).join("");
  return shown === text ? text : `${shown}…`;
}

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MILLISECONDS);
}

function showAlert(text) {
  byId("alert").querySelector("p").textContent = text;
  byId("alert").showModal();
}

/** Show a picture at its full size, around the point that was tapped. */
export function enlarge(picture, tap) {
  const [viewer, box] = [byId("viewer"), picture.getBoundingClientRect()];
  const [width, height] = ["width", "height"].map((side) => picture.getAttribute(side));
  Object.assign(viewer.querySelector("img"), { src: picture.src, alt: picture.alt, width, height });
  viewer.classList.remove("fitted");
  viewer.showModal();
  viewer.scrollTo(
    ((tap.clientX - box.left) / box.width) * width - viewer.clientWidth / 2,
    ((tap.clientY - box.top) / box.height) * height - viewer.clientHeight / 2,
  );
}

/** Do something as the chosen user in the open chat. Gives the server's answer, or null after saying why not. */
export async function act(action, { file, ...fields }) {
  const params = new URLSearchParams({ user: session.user.id, chat: chatId(), language: session.language, ...fields });
  // Only a file goes as multipart, which would turn each line break into two characters.
  const upload = new FormData();
  upload.append("file", file);
  try {
    return await request(file ? `${action}?${params}` : action, { method: "POST", body: file ? upload : params });
  } catch (error) {
    toast(label("not_sent", { cause: error.message }));
    return null;
  }
}

export const say = (text) => act("send", { text });

export async function press(message, data) {
  const answer = await act("press", { message: message.message_id, data });
  if (answer?.show_alert) showAlert(answer.text);
  else if (answer?.text) toast(clipped(answer.text));
}

/** A start link opens the private chat. Any other is only named, so that the page is never left. */
export function follow(url) {
  const [, username, key] = url.match(/^(?:https:\/\/)?t\.me\/(\w+)(?:\?start=([\w-]{1,64}))?$/) ?? [];
  if (username !== session.state.bot.username) return showAlert(label("outside_link", { url }));
  choose({ inGroup: false });
  if (key) say(`/start ${key}`);
}

/** Change the user, the chat or the language. */
export function choose(choice) {
  Object.assign(session, choice);
  document.dispatchEvent(new Event("choice"));
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = (event) => event.target.matches("#alert p, #viewer img") || dialog.close();
}
byId("viewer").querySelector("img").onclick = () => byId("viewer").classList.toggle("fitted");
