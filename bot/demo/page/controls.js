// A message's buttons and menus, and the forms that they open.

import { button, byId, isPhone, make } from "./dom.js";
import { act, isBusy } from "./socket.js";

const BUTTON = 2;
const STYLES = { 1: "primary", 2: "secondary", 3: "success", 4: "danger" };

export function control(message, spec) {
  const target = { message, control: spec.custom_id };
  const label = [spec.emoji?.name, spec.label].filter(Boolean).join(" ");
  const element =
    spec.type === BUTTON
      ? button(`button ${STYLES[spec.style]}`, () => use(element, { do: "press", ...target }), label)
      : closedMenu(spec, (values) => use(element, { do: "choose", ...target, values }));
  element.disabled = Boolean(spec.disabled);
  return element;
}

async function use(element, request) {
  if (isBusy()) return;
  element.classList.add("working");
  await interact(request);
  element.classList.remove("working");
}

/** Sends a request to the bot, and opens the form if that is its answer. */
export async function interact(request) {
  const answer = await act(request);
  // If the user has done something else meanwhile, they may no longer be the person that the form is for.
  if (answer.form && !isBusy()) openForm(answer.form);
  return answer;
}

/** A menu remembers nothing: it shows the options that the bot marked, or else its placeholder. */
function closedMenu(spec, choose) {
  const marked = spec.options.filter((option) => option.default).map((option) => option.label);
  const text = make("span", { className: marked.length ? "" : "placeholder" }, marked.join(", ") || spec.placeholder);
  const box = button("select", () => isBusy() || openMenu(box, spec, choose), text);
  return Object.assign(box, { ariaLabel: spec.placeholder, ariaHasPopup: "listbox" });
}

function openMenu(box, spec, choose) {
  const menu = byId("menu");
  const many = spec.max_values > 1 || spec.min_values === 0;
  const before = spec.options.filter((option) => option.default).map((option) => option.value);
  const picked = new Set(before);
  const done = button("button primary", () => finish([...picked]), "Done");
  const allowDone = () => {
    done.disabled = picked.size < spec.min_values || picked.size > spec.max_values;
  };

  function finish(values) {
    menu.close();
    choose(values);
  }

  function row(option) {
    const element = listOption(option.label, option.description, () => {
      if (!many) return finish([option.value]);
      if (!picked.delete(option.value)) picked.add(option.value);
      element.ariaSelected = picked.has(option.value);
      allowDone();
    });
    return Object.assign(element, { ariaSelected: picked.has(option.value) });
  }

  const list = make("div", { role: "listbox", ariaMultiSelectable: many }, spec.options.map(row));
  menu.replaceChildren(make("h3", {}, spec.placeholder), list, ...(many ? [done] : []));
  // As in Discord, clicking away from ticks that have changed sends them.
  menu.onclick = (event) => {
    if (event.target !== menu) return;
    const isChanged = picked.size !== before.length || before.some((value) => !picked.has(value));
    if (isChanged && !done.disabled) finish([...picked]);
    else menu.close();
  };
  menu.onkeydown = (event) => {
    const next = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
    if (!next) return;
    event.preventDefault();
    (event.target.role === "option" ? event.target[next] : list.firstElementChild)?.focus();
  };
  allowDone();
  placeBeside(menu, box.getBoundingClientRect());
  menu.showModal();
  list.firstElementChild.focus();
}

export function listOption(label, description, onclick) {
  const element = button("option", onclick, make("span", {}, label), description && make("small", {}, description));
  return Object.assign(element, { role: "option" });
}

/** On whichever side has more room. A phone's menu is a sheet at the bottom, placed by its style. */
function placeBeside(menu, box) {
  menu.removeAttribute("style");
  if (isPhone()) return;
  const below = innerHeight - box.bottom;
  const side = below > box.top ? { top: `${box.bottom + 4}px` } : { bottom: `${innerHeight - box.top + 4}px` };
  const maxHeight = `${Math.min(Math.max(below, box.top) - 16, 440)}px`;
  Object.assign(menu.style, { left: `${box.left}px`, width: `${box.width}px`, maxHeight, ...side });
}

function openForm(spec) {
  const dialog = byId("form");
  const trouble = make("p", { role: "alert" });
  const send = make("button", { className: "button primary" }, "Submit");
  const form = make(
    "form",
    {},
    make("h3", {}, spec.title),
    spec.components.map(({ label, description, component }) =>
      make("label", {}, label, description && make("small", {}, description), textBox(component)),
    ),
    trouble,
    make(
      "div",
      { className: "row" },
      button("button", () => dialog.close(), "Cancel"),
      send,
    ),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy()) return;
    const { error } = await act({ do: "submit", values: Object.fromEntries(new FormData(form)) });
    if (error) trouble.textContent = error;
    else dialog.close();
  };
  dialog.replaceChildren(form);
  dialog.showModal();
}

function textBox(spec) {
  const PARAGRAPH = 2;
  return make(spec.style === PARAGRAPH ? "textarea" : "input", {
    name: spec.custom_id,
    value: spec.value ?? "",
    placeholder: spec.placeholder ?? "",
    required: spec.required ?? true,
    maxLength: spec.max_length ?? 4000,
    spellcheck: false,
  });
}
