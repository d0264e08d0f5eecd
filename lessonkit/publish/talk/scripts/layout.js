// Makes the most of a screen's room, and shrinks words that would not fit.

const SMALLEST_PERCENT = 50;
const SHRINK_STEP_PERCENT = 4;
const SQUARISH_BELOW = 1.85; // a picture's width over its height

// Shrink a screen's words until they fit. On a demo's screen, only the caption is shrunk.
export function fitScreen({ section }) {
  const captions = section.querySelectorAll(".ll-caption");
  const boxes = captions.length > 0 ? captions : [section];
  for (const box of boxes) shrinkToFit(box);
}

function shrinkToFit(box) {
  for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= SHRINK_STEP_PERCENT) {
    box.style.setProperty("--ll-fit", percent / 100);
    if (!overflows(box)) return;
  }
}

function overflows(box) {
  return box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
}

// A squarish picture is limited by height, and so is larger with its controls at the side.
export function placeControls(main) {
  for (const display of main.querySelectorAll(".ll-screen")) {
    const width = Number(display.style.getPropertyValue("--ll-width"));
    const height = Number(display.style.getPropertyValue("--ll-height"));
    const demo = display.closest(".ll-demo:not(.ll-picture)");
    demo?.classList.toggle(
      "ll-beside",
      innerWidth > innerHeight && width < SQUARISH_BELOW * height,
    );
  }
}
