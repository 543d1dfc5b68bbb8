// One option of a slash command, while it is being filled in.

import { make } from "./dom.js";

const [INTEGER, BOOLEAN, USER, NUMBER, ATTACHMENT] = [4, 5, 6, 10, 11];
const LARGEST_FILE = 10 * 2 ** 20;

export class OptionBox {
  constructor(spec, people) {
    this.spec = spec;
    this.isFile = spec.type === ATTACHMENT;
    this.choices = fixedChoices(spec, people);
    this.picked = null;
    this.input = make("input", {
      type: this.isFile ? "file" : "text",
      name: spec.name,
      ariaLabel: spec.name,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
      maxLength: spec.max_length ?? 6000,
    });
    this.element = make("label", { className: "box" }, make("span", {}, spec.name), this.input);
  }

  get text() {
    return this.input.value.trim();
  }

  /** As in Discord, the box shows a suggestion's name, and sends its value unless that is then edited. */
  pick(choice) {
    this.picked = choice;
    this.input.value = choice.name;
  }

  /** The value to send, or a `problem`. */
  read() {
    const { name, type, min_value = -Infinity, max_value = Infinity } = this.spec;
    if (!this.text) return { problem: `Fill in ${name}.` };
    if (this.isFile) {
      const [file] = this.input.files;
      return file.size > LARGEST_FILE ? { problem: "Discord takes files of up to 10 MiB." } : { file };
    }
    if (this.picked?.name === this.input.value) return { value: this.picked.value };
    if (this.choices) {
      const typed = this.text.replace(/^@/, "");
      const choice = this.choices.find(({ name, value }) => isSame(name, typed) || isSame(value, typed));
      return choice ? { value: choice.value } : { problem: `Choose ${name} from its list.` };
    }
    if (type !== INTEGER && type !== NUMBER) return { value: this.text };
    const value = Number(this.text);
    if (!(type === INTEGER ? Number.isSafeInteger(value) : Number.isFinite(value))) {
      return { problem: `${name} takes a ${type === INTEGER ? "whole " : ""}number.` };
    }
    if (value < min_value) return { problem: `${name} is at least ${min_value}.` };
    return value > max_value ? { problem: `${name} is at most ${max_value}.` } : { value };
  }
}

export const isSame = (known, typed) => `${known}`.toLowerCase() === typed.toLowerCase();

function fixedChoices(spec, people) {
  if (spec.type === USER) return people.map(({ id, name }) => ({ name, value: { person: id } }));
  if (spec.type !== BOOLEAN) return spec.choices?.length ? spec.choices : null;
  return [
    { name: "True", value: true },
    { name: "False", value: false },
  ];
}

export function upload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
