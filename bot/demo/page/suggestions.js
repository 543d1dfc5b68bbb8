// The list above the message box.

import { listOption } from "./controls.js";
import { byId } from "./dom.js";

const list = byId("suggestions");

/** Each entry is a `label`, perhaps a `description`, and what to do on a `pick`. */
export function offer(entries, { markFirst = false } = {}) {
  list.replaceChildren(...entries.map(({ label, description, pick }) => listOption(label, description, pick)));
  for (const option of list.children) option.tabIndex = -1;
  list.hidden = entries.length === 0;
  list.scrollTop = 0;
  if (markFirst) moveMark(1);
}

export const marked = () => list.querySelector('[aria-selected="true"]');

export const first = () => list.firstElementChild;

export function moveMark(step) {
  const options = [...list.children];
  const from = options.indexOf(marked());
  const next = options.at(from < 0 && step < 0 ? -1 : (from + step) % options.length);
  for (const option of options) option.ariaSelected = option === next;
  next?.scrollIntoView({ block: "nearest" });
}

// A press on the list must leave the caret in the box, and a phone's keyboard up.
list.onmousedown = (event) => event.preventDefault();
