// Small helpers for building the page. Strings only ever become text nodes.

export const byId = (id) => document.getElementById(id);

/** An element such as "button.round", with properties and children. Children that are absent are skipped. */
export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  node.append(...children.filter(Boolean));
  return node;
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS(byId("icons").namespaceURI, tag));
  use.setAttribute("href", `#icon-${name}`);
  svg.append(use);
  return svg;
}

/** Change what is inside a node, and leave the keyboard's focus on the button in the same place. */
export function refill(node, ...children) {
  const focused = [...node.querySelectorAll("button")].indexOf(document.activeElement);
  node.replaceChildren(...children.filter(Boolean));
  node.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}
