// Draws one message.

import { control } from "./controls.js";
import { button, byId, make } from "./dom.js";
import { fillTimes } from "./time.js";

export function drawMessage(message, reader) {
  const article = make(
    "article",
    { className: "message", data: { id: message.id } },
    message.command && make("div", { className: "asked" }, message.command),
    make("div", { className: "avatar", data: { name: message.author }, ariaHidden: "true" }, message.author[0]),
    make(
      "div",
      { className: "body" },
      byline(message),
      markup("content", message.html),
      message.files.map(attachment),
      message.embeds.map(embed),
      message.rows.map((row) =>
        make(
          "div",
          { className: "row" },
          row.map((each) => control(message.id, each)),
        ),
      ),
      message.is_private && make("div", { className: "only-you" }, "Only you can see this"),
    ),
  );
  article.classList.toggle("private", message.is_private);
  article.classList.toggle("pinged", message.pings.includes(reader));
  for (const link of article.querySelectorAll(".markdown a"))
    Object.assign(link, { target: "_blank", rel: "noreferrer" });
  fillTimes(article);
  return article;
}

/** The only place where markup enters the page. The server has made it from Markdown, with all text escaped. */
function markup(className, html) {
  return html && make("div", { className: `markdown ${className}`, innerHTML: html });
}

function byline(message) {
  return make(
    "div",
    { className: "byline" },
    make("b", {}, message.author),
    message.is_bot && make("span", { className: "app" }, "APP"),
    make("time", { data: { at: message.at, style: "post" } }),
  );
}

function embed(shown) {
  const fields = shown.fields.map((field) =>
    make(
      "div",
      { className: field.is_inline ? "field inline" : "field" },
      markup("name", field.name_html),
      markup("value", field.html),
    ),
  );
  const box = make(
    "div",
    { className: shown.picture ? "embed pictured" : "embed" },
    shown.author && make("b", {}, shown.author),
    markup("title", shown.title_html),
    markup("description", shown.html),
    fields.length > 0 && make("div", { className: "fields" }, fields),
    shown.picture && attachment(shown.picture),
    shown.footer && make("small", {}, shown.footer),
  );
  box.style.borderLeftColor = shown.colour;
  return box;
}

function attachment(file) {
  if (!file.width) {
    const size = `${Math.ceil(file.bytes / 1024)} KB`;
    return make("a", { className: "file", href: file.url, download: file.name }, file.name, make("small", {}, size));
  }
  const frame = button("picture", () => view(file), picture(file));
  frame.style.setProperty("--shape", file.width / file.height);
  frame.style.setProperty("--full", `${file.width}px`);
  return frame;
}

function picture({ url, alt, name, width, height }) {
  return make("img", { src: url, alt: alt ?? name, width, height });
}

/** Opens fitted to the screen. A tap on the picture shows it pixel for pixel. */
function view(file) {
  const viewer = byId("viewer");
  const image = picture(file);
  image.onclick = () => image.classList.toggle("actual");
  viewer.replaceChildren(
    image,
    make(
      "div",
      { className: "row" },
      button("button", image.onclick, "Zoom"),
      make("a", { className: "button", href: file.url, download: file.name }, "Save"),
      button("button", () => viewer.close(), "Close"),
    ),
  );
  viewer.onclick = (event) => event.target === viewer && viewer.close();
  viewer.showModal();
}
