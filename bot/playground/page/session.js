// What the page knows: the server's state, and who is looking at which chat in which language.

export const session = { state: null, labels: {}, language: "en", user: null, inGroup: false };

export const chatId = () => (session.inGroup ? session.state.group : session.user.id);

export function label(name, values = {}) {
  return session.labels[session.language][name].replace(/\{(\w+)\}/g, (_, gap) => values[gap]);
}

export const roleOf = (sender) => session.state.users.find((user) => user.id === sender.id)?.role;

export const nameOf = (sender) => (sender.is_bot ? sender.first_name : label(roleOf(sender)));

/** The menu that Telegram would show here: the narrowest scope wins, and within it the user's language. */
export function commandMenu() {
  const groupScopes = session.user.admin ? ["all_chat_administrators", "all_group_chats"] : ["all_group_chats"];
  const scopes = [...(session.inGroup ? groupScopes : ["all_private_chats"]), "default"];
  const keys = scopes.flatMap((scope) => [`${scope}/${session.language}`, `${scope}/`]);
  return keys.map((key) => session.state.commands[key]).find((menu) => menu?.length) ?? [];
}

export async function request(path, options) {
  const response = await fetch(`/page/${path}`, options);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.description);
  return answer;
}
