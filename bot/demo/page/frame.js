// Everything round the messages: channels, people, the deadline and the guide.

import { button, byId, make } from "./dom.js";
import { act, isBusy } from "./socket.js";

const SIGNS = { channel: "#", thread: "↳", direct: "@" };
const postsRead = new Map();
let current;
let lastDrawn;

export function showFrame(screen) {
  current = screen;
  const here = screen.places.find((place) => place.id === screen.place);
  postsRead.set(`${screen.person} ${here.id}`, here.posts);
  // Redrawing between a press and its release would swallow the click.
  const drawing = JSON.stringify([screen.person, screen.place, screen.places]);
  if (drawing === lastDrawn) return;
  lastDrawn = drawing;

  const name = screen.people.find((person) => person.id === screen.person).name;
  byId("place").textContent = `${SIGNS[here.kind]} ${here.name}`;
  byId("topic").textContent = here.topic ?? "";
  byId("line").placeholder = `Type / for commands, as ${name}`;
  byId("skip").hidden = !here.due_at;
  byId("skip").onclick = () => isBusy() || act({ do: "skip", to: here.due_at });
  byId("places").replaceChildren(...screen.places.flatMap(placeLinks));
  byId("people").replaceChildren(...screen.people.map((person) => personButton(person, here)));
  byId("show-places").classList.toggle("unread", screen.places.some(isUnread));
  history.replaceState(null, "", `#${new URLSearchParams({ person: screen.person, place: screen.place })}`);
}

function isUnread(place) {
  return place.posts > (postsRead.get(`${current.person} ${place.id}`) ?? 0);
}

function placeLinks(place) {
  const link = button(
    `place ${place.kind}`,
    () => look(current.person, place.id),
    make("span", {}, `${SIGNS[place.kind]} ${place.name}`),
    place.waiting.includes(current.person) && make("small", { className: "turn" }, "your turn"),
  );
  link.classList.toggle("unread", isUnread(place));
  link.ariaCurrent = place.id === current.place;
  return place.kind === "direct" ? [make("h3", {}, "Direct messages"), link] : [link];
}

function personButton(person, here) {
  const element = button(
    "person",
    () => look(person.id, here.id),
    make("span", { className: "avatar", data: { name: person.name }, ariaHidden: "true" }, person.name[0]),
    make("span", {}, person.name, here.waiting.includes(person.id) && make("small", { className: "turn" }, "to play")),
  );
  return Object.assign(element, { ariaPressed: person.id === current.person });
}

export function goTo(place) {
  return look(current.person, place);
}

function look(person, place) {
  showPlaces(false);
  return act({ do: "look", person, place });
}

function showPlaces(isShown) {
  document.body.classList.toggle("places-shown", isShown);
}

function showGuide(isShown) {
  byId("guide").hidden = !isShown;
  sessionStorage.guide = isShown ? "shown" : "closed";
  showPlaces(false);
}

showGuide(sessionStorage.guide !== "closed");
byId("show-places").onclick = () => showPlaces(true);
byId("shade").onclick = () => showPlaces(false);
byId("show-guide").onclick = () => showGuide(true);
byId("hide-guide").onclick = () => showGuide(false);
