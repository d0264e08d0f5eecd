// A second window for the lecturer: the screen and the next, the prose that it leaves out, a clock.

const PAGE = `<!DOCTYPE html><title>Notes</title><style></style><body id="talk" class="ll-notes">
  <header><b id="clock"></b><span id="place"></span></header>
  <article></article>
  <figure id="now" inert><figcaption>On the screen now</figcaption><div></div></figure>
  <figure id="next" inert><figcaption></figcaption><div></div></figure>`;

let notesWindow;
let notedScreen;

const isOpen = () => notesWindow && !notesWindow.closed;

// Open the window, or bring it to the front. Keys that are pressed in it go to `onKey`.
export function openNotes(onKey) {
  if (isOpen()) {
    notesWindow.focus();
    return;
  }
  notesWindow = window.open("", "", "width=1100,height=650");
  if (!notesWindow) {
    alert("To see the notes, allow this page to open a window.");
    return;
  }
  notesWindow.document.write(PAGE);
  notesWindow.document.close();
  notesWindow.addEventListener("keydown", onKey);
  window.addEventListener("pagehide", () => notesWindow.close());
  startClock(notesWindow.document.getElementById("clock"));
}

function startClock(clock) {
  const startedAt = Date.now();
  function tick() {
    const time = new Date().toLocaleTimeString("en-GB", { timeStyle: "short" });
    const minutes = Math.floor((Date.now() - startedAt) / 60_000);
    clock.textContent = `${time} · ${minutes} min in`;
  }
  notesWindow.setInterval(tick, 1000);
  tick();
}

// Fill the window, if it is open. The last screen has no `nextScreen`.
export function writeNotes(screen, nextScreen) {
  if (!isOpen()) return;
  const page = notesWindow.document;
  const style = page.querySelector("style");
  const rules = allStyles();
  if (style.textContent !== rules) style.textContent = rules;
  page.getElementById("place").textContent = document.getElementById("place").textContent;
  if (screen !== notedScreen) page.querySelector("article").scrollTop = 0;
  notedScreen = screen;
  page.querySelector("article").replaceChildren(...screen.notes.map(copyWithPictures));
  page.querySelector("#now > div").replaceChildren(copyWithPictures(screen.section));
  page.querySelector("#next figcaption").textContent = nextScreen
    ? "Next screen"
    : "This is the end.";
  const preview = page.querySelector("#next > div");
  preview.replaceChildren();
  if (nextScreen) preview.append(copyWithPictures(nextScreen.section));
}

// The talk's CSS as it is now. Widgets and MathJax add to it as they arrive.
function allStyles() {
  const sheets = [...document.styleSheets, ...document.adoptedStyleSheets];
  const rules = sheets.flatMap((sheet) => [...sheet.cssRules]);
  return rules.map((rule) => rule.cssText).join("\n");
}

// A cloned canvas is blank, so each is drawn again.
function copyWithPictures(node) {
  const copy = node.cloneNode(true);
  const blanks = copy.querySelectorAll("canvas");
  for (const [index, canvas] of node.querySelectorAll("canvas").entries()) {
    if (canvas.width > 0) blanks[index].getContext("2d").drawImage(canvas, 0, 0);
  }
  return copy;
}
