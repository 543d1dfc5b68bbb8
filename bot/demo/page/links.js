// Links in messages that lead somewhere in Discord: to a command, a channel or a post.

import { startCommand } from "./composer.js";
import { scrollToMessage } from "./feed.js";
import { goTo } from "./frame.js";

const POST = /^https:\/\/discord\.com\/channels\/\d+\/(\d+)(?:\/(\d+))?$/;

export async function followLink(event) {
  const link = event.target.closest(".markdown :is(a, button)");
  if (!link) return;
  if (link.dataset.command) return startCommand(link.dataset.command);
  if (link.dataset.place) return goTo(link.dataset.place);
  const [, place, message] = link.href.match(POST) ?? [];
  if (!place) return;
  event.preventDefault();
  await goTo(place);
  if (message) scrollToMessage(message);
}
