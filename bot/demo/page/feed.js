// The list of messages, and where it is scrolled to.

import { byId } from "./dom.js";
import { drawMessage } from "./message.js";

const feed = byId("feed");
const drawn = new Map();
let wasAtEnd = true;

export function showMessages({ order, messages, person, has_moved }) {
  if (has_moved) {
    drawn.clear();
    feed.replaceChildren();
  }
  const added = messages.filter((message) => !drawn.has(message.id));
  if (!has_moved && messages.length === 0 && order.length === drawn.size) return;

  // An edit changes a message's height. The controls in use are at its foot, so that is what stays still.
  const held = feed.querySelector(".working")?.closest(".message") ?? lastInView();
  const foot = held?.getBoundingClientRect().bottom;
  redraw(order, messages, person);
  const stillThere = drawn.get(held?.dataset.id);
  if (stillThere) feed.scrollTop += stillThere.getBoundingClientRect().bottom - foot;

  if (has_moved) toEnd();
  else if (added.length > 0) reveal(added);
  noteScroll();
}

export function scrollToMessage(id) {
  drawn.get(id)?.scrollIntoView();
}

function redraw(order, messages, person) {
  for (const message of messages) {
    const article = drawMessage(message, person);
    if (drawn.has(message.id)) drawn.get(message.id).replaceWith(article);
    else feed.append(article);
    drawn.set(message.id, article);
  }
  const kept = new Set(order);
  for (const [id, article] of drawn) {
    if (kept.has(id)) continue;
    article.remove();
    drawn.delete(id);
  }
}

/** The newest post is read from its start, under what came with it. A private answer with controls is used from its foot. */
function reveal(added) {
  if (added.every((message) => message.is_private && message.rows.length > 0)) return toEnd();
  const top = (message) => drawn.get(message.id).getBoundingClientRect().top - feed.getBoundingClientRect().top;
  feed.scrollTop += Math.max(top(added[0]), top(added.at(-1)) - feed.clientHeight / 3);
}

function lastInView() {
  const edge = feed.getBoundingClientRect().bottom;
  return [...feed.children].findLast((article) => article.getBoundingClientRect().top < edge);
}

function toEnd() {
  feed.scrollTop = feed.scrollHeight;
}

function noteScroll() {
  wasAtEnd = feed.scrollHeight - feed.scrollTop - feed.clientHeight < 24;
  byId("newest").hidden = wasAtEnd;
}

feed.onscroll = noteScroll;
byId("newest").onclick = toEnd;
// The guide, the command box and a phone's keyboard all take room from the feed.
new ResizeObserver(() => wasAtEnd && toEnd()).observe(feed);
