// The place where one writes: the text, the command menu, files, replies and edits.

import { act, say, toast } from "./actions.js";
import { byId, element, refill } from "./dom.js";
import { commandMenu, label, nameOf } from "./session.js";

const MAX_FILE_BYTES = 50 * 2 ** 20;
const text = byId("text");
// The message that is being replied to or edited.
let context = null;

export function summary(message) {
  const kind = message.photo ? "photo" : "animation";
  if (message.photo || message.animation) return message.caption ?? label(kind);
  return message.text ?? message.caption ?? message.document.file_name;
}

/** An unfinished edit is no draft: it would come back as a new message. */
export const draft = () => (context?.action === "edit" ? "" : text.value);

export function restoreDraft(words) {
  text.value = words;
  fitText();
}

export function write(words) {
  restoreDraft(words);
  text.focus();
}

export function beginReply(message) {
  setContext({ action: "send", message }, `${label("reply")}: ${nameOf(message.from)}`);
  text.focus();
}

export function beginEdit(message) {
  setContext({ action: "edit", message }, label("edit"));
  write(message.text);
}

export function resetComposer() {
  setContext(null);
  showMenu([]);
  text.placeholder = text.ariaLabel = label("message");
}

function setContext(next, title) {
  if (context?.action === "edit") text.value = "";
  context = next;
  byId("context").hidden = !next;
  byId("context").querySelector("b").textContent = title ?? "";
  byId("context").querySelector("span").textContent = next ? summary(next.message) : "";
  byId("attach").disabled = next?.action === "edit";
  fitText();
}

function fitText() {
  text.style.height = "auto";
  text.style.height = `${text.scrollHeight}px`;
}

async function submit(attachment = {}) {
  const words = text.value.trim();
  if (!words && !attachment.file) return;
  const { action = "send", message } = context ?? {};
  text.value = "";
  resetComposer();
  const sent = await act(action, { text: words, message: message?.message_id ?? "", ...attachment });
  if (!sent && !text.value) write(words);
}

function showMenu(commands) {
  const item = ({ command, description }) => {
    const onclick = () => {
      if (`/${command}`.startsWith(text.value.toLowerCase())) text.value = "";
      showMenu([]);
      say(`/${command}`);
    };
    return element("button", { onclick }, element("b", {}, `/${command}`), element("span", {}, description));
  };
  refill(byId("menu"), ...commands.map(item));
  byId("menu").hidden = !commands.length;
  byId("commands").ariaExpanded = commands.length > 0;
}

text.oninput = () => {
  fitText();
  const typed = text.value.toLowerCase();
  showMenu(typed ? commandMenu().filter(({ command }) => `/${command}`.startsWith(typed)) : []);
};
text.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  submit();
};
byId("file").onchange = ({ target }) => {
  const [file] = target.files;
  if (file?.size && file.size <= MAX_FILE_BYTES) submit({ file });
  else if (file) toast(label("bad_file"));
  // So that the same file can be chosen again.
  target.value = "";
};
byId("send").onclick = () => submit();
byId("attach").onclick = () => byId("file").click();
byId("cancel").onclick = resetComposer;
byId("commands").onclick = () => showMenu(byId("menu").hidden ? commandMenu() : []);
document.addEventListener("keydown", (event) => event.key === "Escape" && resetComposer());
document.addEventListener("click", (event) => event.target.closest("footer") || showMenu([]));
