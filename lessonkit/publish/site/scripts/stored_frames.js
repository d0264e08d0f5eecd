// A player's source on the website: the frames that in_kernel.py drew in advance.
import { decompress } from "../../../demos/scripts/frame_store.js";
import { decodeImages } from "../../../demos/scripts/paint.js";
import { download } from "./download.js";

const LOADING = "Loading the demo…";
const FAILED = "This demo did not load. Check your connection, and it will try again.";
const RETRY_MS = 8000;

// A file's first line of JSON has every frame, by its state, as its caption and then the numbers of
// its parts. Each further line is one part.
async function loadFile(address) {
  const text = await decompress((await download(address)).stream());
  const [frameLine, ...partLines] = text.split("\n");
  return { frames: JSON.parse(frameLine), partLines, parsedParts: new Map() };
}

// A part is parsed when it is first needed.
async function partOf(file, number) {
  if (!file.parsedParts.has(number)) {
    const part = JSON.parse(file.partLines[number]);
    await decodeImages([part].flat());
    file.parsedParts.set(number, part);
  }
  return file.parsedParts.get(number);
}

// The source fetches nothing until the promise `nearView` is kept. It replies by calling `receive`.
// After a failure, it calls `retry` when there is some hope of success.
export function storedFrames(root, nearView, receive, retry) {
  const [wideAddress, narrowAddress] = JSON.parse(root.dataset.frames);
  const downloads = new Map(); // a promise of the file at each address

  function say(words) {
    const notice = root.querySelector(".ll-waiting");
    if (notice.textContent !== words) notice.textContent = words;
  }

  function retryIfFailed() {
    if (root.matches(".failed")) retry();
  }
  window.addEventListener("online", retryIfFailed);
  setInterval(retryIfFailed, RETRY_MS);
  // A press on the picture can do nothing until there is a frame, so the student must be told.
  for (const event of ["pointerdown", "keydown"]) {
    root.addEventListener(event, () => {
      root.classList.add("wanted");
      retryIfFailed();
    });
  }

  // The file at this address, or undefined if it did not load, and then the next call tries again.
  async function fileAt(address) {
    if (!downloads.has(address)) downloads.set(address, loadFile(address));
    const file = await downloads.get(address).catch(() => undefined);
    if (!file) downloads.delete(address);
    root.classList.toggle("failed", !file);
    say(file ? LOADING : FAILED);
    return file;
  }

  async function ask({ player, id, now, narrow }) {
    await nearView;
    const file = await fileAt(narrow ? narrowAddress : wideAddress);
    const packets = file && now ? [{ file, state: now, narrow }] : [];
    receive({ player, answers: id }, packets);
  }

  async function unpack({ file, state, narrow }) {
    const [caption, ...numbers] = file.frames[state.join()];
    const newParts = await Promise.all(numbers.map((number) => partOf(file, number)));
    root.querySelector("picture")?.remove(); // the still, which this frame replaces
    const frame = { state, narrow, caption, parts: numbers, new: numbers };
    return { frame, newParts, characters: 0 }; // forgetting would free nothing: the file has it all
  }

  return { waiting: LOADING, ask, unpack };
}
