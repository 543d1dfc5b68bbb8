// Making and finding elements. Strings become text, never markup.

export const byId = (id) => document.getElementById(id);

/** Properties are set as given, and children that are null, false or empty are left out. */
export function make(tag, { data = {}, ...properties } = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.dataset, data);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function button(className, onclick, ...children) {
  return make("button", { type: "button", className, onclick }, ...children);
}

export const isPhone = () => matchMedia("(max-width: 700px)").matches;
