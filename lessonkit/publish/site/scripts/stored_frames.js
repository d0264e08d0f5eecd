// A player's source on the website: the frames that in_kernel.py drew in advance.
import { decompress } from "../../../demos/scripts/frame_store.js";
import { decodeImages } from "../../../demos/scripts/paint.js";
import { download } from "./download.js";

const LOADING = "Loading the demo…";
const FAILED = "This demo did not load. Check your connection, then move a control to try again.";

// A file's first line of JSON lists every frame, as its caption and then the numbers of its parts.
// Each further line is one part.
async function loadFile(address) {
  const response = await download(address);
  const text = await decompress(response.body);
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

// Where a state's frame is in a file, which has every state, with the last control moving fastest.
function frameIndex(plan, state) {
  let index = 0;
  for (const [controlIndex, place] of state.entries()) {
    index = index * plan.controls[controlIndex].stops + place;
  }
  return index;
}

// The source fetches nothing until the promise `nearView` is kept. It replies by calling `receive`.
export function storedFrames(root, plan, nearView, receive) {
  const [wideAddress, narrowAddress] = JSON.parse(root.dataset.frames);
  const downloads = new Map(); // a promise of the file at each address

  function say(words) {
    root.querySelector(".ll-waiting").textContent = words;
  }

  // The file at this address, or undefined if it did not load, and then the next call tries again.
  async function fileAt(address) {
    say(LOADING);
    if (!downloads.has(address)) downloads.set(address, loadFile(address));
    try {
      return await downloads.get(address);
    } catch {
      downloads.delete(address);
      say(FAILED);
      return undefined;
    }
  }

  async function ask({ player, id, now, narrow }) {
    await nearView;
    const file = await fileAt(narrow ? narrowAddress : wideAddress);
    const packets = file && now ? [{ file, state: now, narrow }] : [];
    receive({ player, answers: id }, packets);
  }

  async function unpack({ file, state, narrow }) {
    const [caption, ...numbers] = file.frames[frameIndex(plan, state)];
    const newParts = await Promise.all(numbers.map((number) => partOf(file, number)));
    root.querySelector("picture")?.remove(); // the still, which this frame replaces
    const frame = { state, narrow, caption, parts: numbers, new: numbers };
    return { frame, newParts, characters: 0 }; // forgetting would free nothing: the file has it all
  }

  return { waiting: LOADING, ask, unpack };
}
