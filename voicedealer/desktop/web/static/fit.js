// Nobody scrolls a TV, so a crowded screen shrinks until it fits.

const SMALLEST = 0.55;
const WIDE = matchMedia("(min-width: 50rem) and (min-aspect-ratio: 5/4)");
const root = document.documentElement;
let due = false;

function fit() {
  due = false;
  root.style.removeProperty("--fit");
  if (!WIDE.matches || !["table", "screen"].includes(root.dataset.role)) return;
  for (let scale = 0.95; scale >= SMALLEST && document.body.offsetHeight > innerHeight + 1; scale -= 0.05) {
    root.style.setProperty("--fit", scale.toFixed(2));
  }
}

export function fitSoon() {
  if (!due) requestAnimationFrame(fit);
  due = true;
}

addEventListener("resize", fitSoon);
new ResizeObserver(fitSoon).observe(document.body); // a picture loads, or the clock appears
