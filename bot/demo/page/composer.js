// The message box: chat, and choosing a slash command.

import { Command, hint } from "./command.js";
import { interact } from "./controls.js";
import { byId, isPhone } from "./dom.js";
import { act, complain } from "./socket.js";
import { first, marked, moveMark, offer } from "./suggestions.js";

const line = byId("line");
let commands = [];
let people = [];
let person;
let command = null;

export function showComposer(screen) {
  if (!screen.has_moved) return;
  const isSamePerson = person === screen.person;
  ({ commands, people, person } = screen);
  // What one person has half typed may be a secret order.
  if (!isSamePerson || (command && !commands.some(({ name }) => name === command.spec.name))) setCommand(null);
  offer([]);
}

/** As a tap on a link to the command does: it is ready to be filled in and sent. */
export function startCommand(name) {
  const spec = commands.find((each) => each.name === name);
  complain(spec ? null : `There is no /${name} here.`);
  if (spec) setCommand(spec);
}

function setCommand(spec, rest = "") {
  mount(spec && new Command(spec, people));
  command?.begin(rest);
}

function mount(shown) {
  command = shown;
  line.value = "";
  line.hidden = byId("slash").hidden = Boolean(shown);
  byId("command").hidden = byId("cancel").hidden = !shown;
  byId("command").replaceChildren(...(shown?.parts ?? []));
  offer([]);
  hint("");
}

function typedLine() {
  complain(null);
  const text = line.value.trimStart();
  if (!text.startsWith("/")) return offer([]);
  const typed = text.slice(1).replace(/ +/g, " ");
  const wanted = typed.toLowerCase();
  const named = commands.find(({ name }) => wanted.startsWith(`${name} `));
  const rest = named && typed.slice(named.name.length + 1);
  // Until something follows its name, the caret has nowhere to go in a command that needs no option.
  if (named && (rest || named.options[0]?.required)) return setCommand(named, rest);

  const words = wanted.trim();
  const rank = ({ name }) => (name === words ? 0 : name.startsWith(words) ? 1 : 2);
  const found = commands.filter(({ name }) => name.includes(words)).sort((a, b) => rank(a) - rank(b));
  const entry = (spec) => ({ label: `/${spec.name}`, description: spec.description, pick: () => setCommand(spec) });
  offer(found.map(entry), { markFirst: found[0]?.name !== words });
}

/** The box is cleared at once, ready for the next thing. What could not be sent is put back if it is still empty. */
async function send() {
  const text = line.value.trim();
  const whole = commands.find(({ name }) => `/${name}` === text.toLowerCase());
  if (whole) setCommand(whole);
  if (command) return sendCommand(command);
  if (text.startsWith("/")) return marked() ? marked().click() : complain(`There is no ${text} here.`);
  line.value = "";
  if (text && (await act({ do: "say", text })).error) line.value ||= text;
}

async function sendCommand(sent) {
  if (!sent.isComplete()) return;
  mount(null);
  if (!isPhone()) line.focus();
  const { error } = await sent.request().then(interact, () => ({ error: "That file could not be read." }));
  complain(error);
  if (error && !(command || line.value)) mount(sent);
}

function cancel() {
  setCommand(null);
  complain(null);
  line.focus();
}

function keyDown(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const isTyping = event.target.tagName !== "BUTTON" && !event.isComposing;
  if (step) moveMark(step);
  else if (event.key === "Escape" && first()) offer([]);
  else if (event.key === "Escape") cancel();
  else if (event.key === "Backspace" && event.target === command?.title) cancel();
  else if (event.key === "Tab" && !event.shiftKey && isTyping && first()) (marked() ?? first()).click();
  else if (event.key === "Enter" && isTyping && marked()) marked().click();
  else if (event.key === "Enter" && isTyping) send();
  else return;
  event.preventDefault();
}

line.oninput = typedLine;
line.onfocus = () => line.value && typedLine();
byId("cancel").onclick = cancel;
byId("slash").onclick = () => {
  line.value = "/";
  line.focus();
  typedLine();
};
byId("composer").onkeydown = keyDown;
byId("composer").onsubmit = (event) => {
  event.preventDefault();
  send();
};
byId("composer").addEventListener("focusout", () => offer([]));
