// A slash command, while its options are being filled in.

import { button, byId, make } from "./dom.js";
import { isSame, OptionBox, upload } from "./option.js";
import { ask, complain } from "./socket.js";
import { offer } from "./suggestions.js";

export class Command {
  constructor(spec, people) {
    this.spec = spec;
    this.boxes = spec.options.map((option) => new OptionBox(option, people));
    this.adders = new Map(this.boxes.map((box) => [box, button("add", () => this.add(box), `+ ${box.spec.name}`)]));
    this.title = make("b", { tabIndex: -1 }, `/${spec.name}`);
    this.isAsking = false;
    for (const box of this.boxes) {
      box.element.hidden = !box.spec.required;
      this.adders.get(box).hidden = Boolean(box.spec.required);
      box.input.onfocus = () => this.suggest(box);
      box.input.oninput = () => this.typed(box);
    }
    this.parts = [this.title, ...this.boxes.map((box) => box.element), ...this.adders.values()];
  }

  /** Takes whatever was typed after the command's name. */
  begin(text) {
    const box = this.boxes.find((each) => !each.isFile);
    if (box && (text || box.spec.required)) {
      box.input.value = text;
      this.enter(box);
      this.typed(box);
    } else {
      this.moveOn();
    }
  }

  add(box) {
    this.enter(box);
    if (box.isFile) box.input.click();
  }

  enter(box) {
    box.element.hidden = false;
    this.adders.get(box).hidden = true;
    box.input.focus();
  }

  /** To the next option that is needed, or else to where Enter sends. */
  moveOn() {
    const next = this.boxes.find((box) => box.spec.required && !box.text);
    if (next) return this.enter(next);
    this.title.focus();
    offer([]);
    hint(this.spec.description);
  }

  /** Typing an option's name and a colon goes on to that option, so a whole command can be typed or pasted. */
  typed(box) {
    if (box.isFile) return this.moveOn();
    const names = this.boxes.filter((each) => each === box || !each.text).map((each) => each.spec.name);
    const named = box.input.value.match(new RegExp(`(?:^|\\s)(${names.join("|")}):\\s*`));
    if (!named) return this.suggest(box);
    const next = this.boxes.find((each) => each.spec.name === named[1]);
    const rest = box.input.value.slice(named.index + named[0].length);
    const before = box.input.value.slice(0, named.index);
    if (next === box && before) return this.suggest(box);
    box.input.value = before;
    if (!(before || box.spec.required)) {
      box.element.hidden = true;
      this.adders.get(box).hidden = false;
    }
    this.enter(next);
    if (next.isFile) return;
    next.input.value = rest;
    this.typed(next);
  }

  async suggest(box) {
    const next = this.boxes.find((each) => each !== box && each.spec.required && !each.text);
    hint(`${box.spec.name}: ${box.spec.description}${next ? `. Enter goes on to ${next.spec.name}.` : ""}`);
    const typed = box.text.toLowerCase().replace(/^@/, "");
    this.offerChoices(box, box.choices?.filter(({ name }) => name.toLowerCase().includes(typed)) ?? []);
    if (!box.spec.autocomplete || this.isAsking) return;

    // One question at a time. If the typing has moved on by its answer, ask again.
    const text = box.input.value;
    const others = this.boxes.filter((each) => each !== box && "value" in each.read());
    const options = Object.fromEntries(others.map((each) => [each.spec.name, each.read().value]));
    this.isAsking = true;
    const { choices } = await ask({ do: "suggest", name: this.spec.name, option: box.spec.name, typed: text, options });
    this.isAsking = false;
    const focused = this.focusedBox();
    if (focused === box && box.input.value === text) this.offerChoices(box, choices ?? []);
    else if (focused) this.suggest(focused);
  }

  offerChoices(box, choices) {
    const entry = (choice) => ({
      label: choice.name,
      pick: () => {
        box.pick(choice);
        this.moveOn();
      },
    });
    const isTypedOut = choices.some(({ name, value }) => [name, value].some((each) => isSame(each, box.text)));
    offer(choices.map(entry), { markFirst: !isTypedOut });
  }

  focusedBox() {
    return this.boxes.find((box) => box.input === document.activeElement);
  }

  /** If it is not, the caret goes to the option that needs mending. */
  isComplete() {
    const wrong = this.boxes.find((box) => (box.spec.required || box.text) && box.read().problem);
    if (!wrong) return true;
    // Enter in one option is the usual way on to the next, and no mistake.
    if (wrong.text || !this.focusedBox()?.text) complain(wrong.read().problem);
    this.enter(wrong);
    return false;
  }

  async request() {
    const options = {};
    for (const box of this.boxes.filter((each) => each.text)) {
      const { value, file } = box.read();
      options[box.spec.name] = file ? await upload(file) : value;
    }
    return { do: "command", name: this.spec.name, options };
  }
}

export function hint(text) {
  Object.assign(byId("hint"), { textContent: text, hidden: !text });
}
