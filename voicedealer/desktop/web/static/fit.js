// Nobody scrolls a TV, so a crowded screen shrinks until it fits.

import { watch } from "./state.js";

const SMALLEST = 0.55;
const STEP = 0.05;
const WIDE = matchMedia("(min-width: 50rem) and (min-aspect-ratio: 5/4)");
const root = document.documentElement;
let due = false;
let scale = 1;
let fitted = null; // the view that it was last tried on

const overflows = () => document.body.offsetHeight > innerHeight + 1;

function resize(to) {
  scale = Math.round(to * 100) / 100;
  root.style.setProperty("--fit", scale);
}

/** It starts from the present size, since each size that it tries lays the page out again. */
function fit() {
  due = false;
  if (!WIDE.matches || !["table", "screen"].includes(root.dataset.role)) return;
  while (scale < 1 && !overflows()) resize(scale + STEP);
  while (scale > SMALLEST && overflows()) resize(scale - STEP);
}

function fitSoon() {
  if (!due) requestAnimationFrame(fit);
  due = true;
}

watch(({ view }) => {
  if (view !== fitted) fitSoon();
  fitted = view;
});
addEventListener("resize", fitSoon);
new ResizeObserver(fitSoon).observe(document.body); // a picture loads, or the clock appears
