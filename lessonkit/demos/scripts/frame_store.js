// Unpacks frames, and keeps them. A frame is made of parts, and frames share most of their parts.
import { decodeImages } from "./paint.js";

// A store is full once it has been given this many characters of JSON.
const MOST_CHARACTERS = 8e6;

// The text in a stream of bytes that Python's zlib compressed.
export function decompress(stream) {
  return new Response(stream.pipeThrough(new DecompressionStream("deflate"))).text();
}

// Read a packet from frame_sender.py. It has a line of JSON for the `frame`, and then one for each
// of the `newParts`, which have not been sent before. `characters` is the length of all that JSON.
export async function unpack(packet) {
  const text = await decompress(new Response(packet).body);
  const [frame, ...newParts] = text.split("\n").map((line) => JSON.parse(line));
  await decodeImages(newParts.flat());
  return { frame, newParts, characters: text.length };
}

// A state has one frame for a narrow window and another for a wide one.
const keyOf = (state, narrow) => JSON.stringify([state, narrow]);

export class FrameStore {
  // The source remembers what it has sent to this name. A new store has a new name, so that the
  // source starts afresh too, and so that late replies to the old store can be told apart.
  name = Math.random().toString(36).slice(2, 10);
  #frames = new Map();
  #partsByName = new Map();
  #characters = 0;

  get isFull() {
    return this.#characters > MOST_CHARACTERS;
  }

  find(state, narrow) {
    return this.#frames.get(keyOf(state, narrow));
  }

  // Take in an unpacked packet, and return its frame, with the parts in place of their names.
  // A frame that is already kept for the same state stays, unless `replace` is true.
  add({ frame, newParts, characters }, { replace }) {
    for (const [index, name] of frame.new.entries()) {
      this.#partsByName.set(name, newParts[index]);
    }
    const whole = { ...frame, parts: frame.parts.map((name) => this.#partsByName.get(name)) };
    const key = keyOf(frame.state, frame.narrow);
    if (replace || !this.#frames.has(key)) this.#frames.set(key, whole);
    this.#characters += characters;
    return whole;
  }
}
