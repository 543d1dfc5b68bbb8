// The line to the demo. Answers come in the order of their requests.

import { byId } from "./dom.js";

const STOPPED =
  "The demo is not answering. Reload, or if it has stopped, start it and open the address that it prints.";
const unanswered = [];
let socket;
let actions = 0;

export function connect(query, onScreen) {
  socket = new WebSocket(`ws://${location.host}/socket?${query}`);
  socket.onmessage = (event) => {
    const { screen, answer } = JSON.parse(event.data);
    if (screen) onScreen(screen);
    else unanswered.shift()(answer);
  };
  socket.onclose = () => {
    complain(STOPPED);
    for (const settle of unanswered.splice(0)) settle({ error: STOPPED });
  };
}

export function ask(request) {
  if (socket.readyState !== WebSocket.OPEN) return Promise.resolve({ error: STOPPED });
  socket.send(JSON.stringify(request));
  return new Promise((settle) => unanswered.push(settle));
}

/** Something that the user did: the page is busy until it is answered, and says so if it failed. */
export async function act(request) {
  document.body.ariaBusy = ++actions > 0;
  const answer = await ask(request);
  document.body.ariaBusy = --actions > 0;
  complain(answer.error);
  return answer;
}

export const isBusy = () => actions > 0;

export function complain(text) {
  Object.assign(byId("trouble"), { textContent: text ?? "", hidden: !text });
}
