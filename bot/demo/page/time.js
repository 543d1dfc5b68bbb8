// The demo's clock, and the timestamps that follow it.

import { byId } from "./dom.js";

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  post: { weekday: "short", hour: "numeric", minute: "2-digit" },
  clock: { weekday: "short", hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" },
};
const FORMATS = Object.fromEntries(
  Object.entries(STYLES).map(([style, parts]) => [style, new Intl.DateTimeFormat(undefined, parts)]),
);
const RELATIVE = new Intl.RelativeTimeFormat("en");
const UNITS = { day: 86400, hour: 3600, minute: 60 };

let ahead = 0;
const now = () => Math.floor(Date.now() / 1000) + ahead;

export function setClock(seconds) {
  ahead += seconds - now();
  tick();
}

export function fillTimes(within, selector = "time[data-at]") {
  for (const time of within.querySelectorAll(selector)) {
    const at = Number(time.dataset.at);
    const text = time.dataset.style === "R" ? relative(at - now()) : FORMATS[time.dataset.style].format(at * 1000);
    if (time.textContent !== text) time.textContent = text;
  }
}

function relative(seconds) {
  const [unit, length] = Object.entries(UNITS).find(([, each]) => Math.abs(seconds) >= each) ?? ["second", 1];
  return RELATIVE.format(Math.round(seconds / length), unit);
}

function tick() {
  byId("clock").textContent = FORMATS.clock.format(now() * 1000);
  fillTimes(document, 'time[data-style="R"]');
}

setInterval(tick, 1000);
