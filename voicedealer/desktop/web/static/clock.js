// The big clock. A timer is no live region, so a screen reader says it only when asked.

import { $, write } from "./dom.js";
import { hostNow, synced } from "./link.js";
import { state } from "./state.js";

const URGENT = 5; // seconds

export function drawClock() {
  const clock = state.view?.own.place != null && state.view.room.clock;
  const face = $("clock");
  // The short waits between lessons are not worth a countdown.
  face.toggleAttribute("hidden", !clock || clock.seconds < 3 || !(synced() || "left" in clock));
  if (face.hidden) return;
  const left = Math.min(clock.seconds, Math.max(0, clock.left ?? clock.ends - hostNow()));
  write(face.querySelector("span"), String(Math.ceil(left)));
  face.style.setProperty("--left", (left / clock.seconds).toFixed(2));
  face.classList.toggle("urgent", "ends" in clock && left <= URGENT && clock.seconds > 2 * URGENT);
}

/** Scrolled away, or pushed away by a keyboard, the clock floats at the top of what is in view. */
function keepInView() {
  const [clock, top] = [$("clock"), visualViewport.offsetTop];
  clock.style.setProperty("--top", `${top}px`);
  clock.classList.toggle("afloat", $("eyebrow").getBoundingClientRect().top < top);
}

setInterval(drawClock, 100);
addEventListener("scroll", keepInView);
visualViewport.addEventListener("scroll", keepInView);
