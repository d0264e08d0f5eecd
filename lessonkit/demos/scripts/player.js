// Shows the frame for a state: at once if it is kept, and otherwise when a source has supplied it.
//
// A source has `ask(request)`, and `waiting`, the words to show if it is slow. It replies by
// calling the player's `receive`, and exactly one reply answers each request. A source whose
// packets are not those of frame_sender.py also has its own `unpack(packet)`.
import { Display } from "./display.js";
import { FrameStore, unpack } from "./frame_store.js";
import { Requests } from "./requests.js";

// Looking ahead waits so long, or it would be in the way of a click that comes at once.
const LOOK_AHEAD_DELAY_MS = 100;

export class Player {
  display;
  onshow = () => {}; // called each time that another frame has been shown
  #store = new FrameStore();
  #requests;
  #unpack;
  #state; // of the controls, as they stand
  #shownFrame;
  #replyQueue = Promise.resolve(); // replies are taken in order, however long each takes to unpack
  #lookAheadTimer;

  constructor(root, source, state) {
    this.#state = state;
    this.#requests = new Requests(source);
    this.#unpack = source.unpack ?? unpack;
    this.display = new Display(root, {
      waiting: source.waiting,
      captionVaries: state.length > 0,
      onNarrowChange: () => this.go(),
    });
  }

  close() {
    clearTimeout(this.#lookAheadTimer);
    this.display.close();
  }

  // Whether the picture is the one for the controls as they stand.
  get isUpToDate() {
    return JSON.stringify(this.#shownFrame?.state) === JSON.stringify(this.#state);
  }

  // The controls have moved to this state. Show its frame, or ask for it.
  go(state = this.#state) {
    this.#state = state;
    const frame = this.#keptFrame(state);
    if (frame) this.#requests.overtake();
    this.#requests.isDue = true;
    this.#show(frame);
    this.#ask();
  }

  // Get frames ready. `statesAhead(state)` lists those that may be wanted, the likeliest first.
  expect(statesAhead) {
    this.#requests.statesAhead = statesAhead;
    this.#lookAheadTimer ??= setTimeout(() => {
      this.#lookAheadTimer = undefined;
      this.go();
    }, LOOK_AHEAD_DELAY_MS);
  }

  // Drop every kept frame, and ignore the replies to all earlier requests.
  forget() {
    this.#store = new FrameStore();
    this.#requests.abandon();
  }

  // Take a reply from the source, which has one packet or none. Its `head` may have:
  //   player   the name in the request. A frame that nobody asked for has none, and is complete.
  //   answers  the id of the request, if this reply is the answer to it
  //   anew     true if all earlier frames are now wrong
  receive(head, [packet]) {
    const unpacking = packet && this.#unpack(packet);
    this.#replyQueue = this.#replyQueue
      .catch(console.error)
      .then(async () => this.#takeReply(head, await unpacking));
  }

  #takeReply({ player, answers, anew }, contents) {
    const wasAskedFor = Boolean(player);
    if (wasAskedFor && player !== this.#store.name) return;
    if (anew) this.forget();
    const arrived = contents && this.#store.add(contents, { replace: wasAskedFor });
    const answeredState = this.#requests.settle(answers);

    // Best is the frame for the controls as they stand, and next best is one on the way to it.
    // Any other is shown only in place of a picture that is wrong, or of none.
    let frame = this.#keptFrame(this.#state);
    if (answeredState) frame ??= this.#keptFrame(answeredState);
    if (anew || !this.#shownFrame) frame ??= arrived;
    this.#show(frame);

    if (!wasAskedFor) this.#requests.isDue = true;
    this.#ask();
  }

  #keptFrame(state) {
    return this.#store.find(state, this.display.narrow);
  }

  #ask() {
    if (this.#requests.isDue && this.#store.isFull) this.forget();
    this.#requests.sendIfDue(this.#store, this.#state, this.display.narrow);
  }

  // Show the frame, if there is a new one, and tell the display whether it is lagging.
  #show(frame) {
    const isNew = frame && frame !== this.#shownFrame;
    if (isNew) {
      this.#shownFrame = frame;
      this.display.show(frame);
    }
    if (isNew || this.isUpToDate) this.display.endLag();
    if (!this.isUpToDate) this.display.beginLag();
    if (isNew) this.onshow();
  }
}
