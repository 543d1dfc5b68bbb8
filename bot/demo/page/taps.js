// The second half of a double tap lands on whatever the first brought up, which may be Ready or an order.

const QUICK_MS = 450;
const NEAR_PX = 24;
let last;

export function ignoreDoubleTaps(within) {
  const check = (event) => {
    const isKeyboard = event.detail === 0;
    if (isKeyboard) return;
    const isQuick = last && event.timeStamp - last.timeStamp < QUICK_MS;
    if (isQuick && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < NEAR_PX) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      last = event.target.closest(within) ? event : null;
    }
  };
  document.addEventListener("click", check, { capture: true });
}
