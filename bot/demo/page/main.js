// A small Discord client for the simulated server. It knows nothing of the game.

import { showComposer } from "./composer.js";
import { byId } from "./dom.js";
import { showMessages } from "./feed.js";
import { showFrame } from "./frame.js";
import { followLink } from "./links.js";
import { connect } from "./socket.js";
import { ignoreDoubleTaps } from "./taps.js";
import { setClock } from "./time.js";

ignoreDoubleTaps("#feed, #menu, #viewer, #skip");
byId("feed").onclick = followLink;

// Text that changed its font after it was drawn would move the end of the feed.
await Promise.allSettled([...document.fonts].map((font) => font.load()));

connect(new URLSearchParams(location.hash.slice(1)), (screen) => {
  setClock(screen.now);
  showFrame(screen);
  showComposer(screen);
  showMessages(screen);
});
