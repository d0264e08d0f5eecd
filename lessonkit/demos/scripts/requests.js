// Decides when a player asks its source for frames, and for which. A request has the state that is
// needed `now`, or null if its frame is kept already, and the states that may be needed `ahead`.

const MOST_STATES_AHEAD = 500;

export class Requests {
  // Given a state, this lists those that may be wanted next, the likeliest first.
  statesAhead = () => [];
  // Whether what is wanted may have changed since the latest request.
  isDue = false;
  #source;
  #latestId = 0;
  #latest = { now: null, ahead: [] };
  #awaitingAnswer = false;
  // Whether a state that came after the latest request's has been shown.
  #overtaken = false;

  constructor(source) {
    this.#source = source;
  }

  // Stop waiting for the latest request, whose answer will be ignored or may never come.
  abandon() {
    this.#latest = { now: null, ahead: [] };
    this.#awaitingAnswer = false;
  }

  // Note that a later state has been shown, so that the answer would take the picture backwards.
  overtake() {
    this.#overtaken = true;
  }

  // Note that the request with this id has been answered. Returns the state that it asked for, if
  // that is still worth showing: in a drag it is behind the hand, but may be ahead of the picture.
  settle(id) {
    if (id !== this.#latestId) return null;
    this.#awaitingAnswer = false;
    return this.#overtaken ? null : this.#latest.now;
  }

  // Ask for the frames that the store lacks, for this state and those ahead of it.
  // There is one request at a time, so that a drag never builds a backlog. But a frame that is
  // needed now does not wait behind a request that only looked ahead.
  sendIfDue(store, state, narrow) {
    if (!this.isDue) return;
    const isLacking = (each) => !store.find(each, narrow);
    const now = isLacking(state) ? state : null;
    const mayGoFirst = now && !this.#latest.now;
    if (this.#awaitingAnswer && !mayGoFirst) return;

    this.isDue = false;
    const ahead = this.statesAhead(state).slice(0, MOST_STATES_AHEAD).filter(isLacking);
    // Even a request for nothing is of use, if it stops the source working on the last one.
    const sourceIsBusy = this.#latest.ahead.some(isLacking);
    if (!now && ahead.length === 0 && !sourceIsBusy) return;

    this.#latestId += 1;
    this.#latest = { player: store.name, id: this.#latestId, narrow, now, ahead };
    this.#awaitingAnswer = true;
    this.#overtaken = false;
    this.#source.ask(this.#latest);
  }
}
