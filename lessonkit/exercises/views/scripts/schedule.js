// Decides what mixed practice asks next. Nothing here touches the page.
//
// `history` has an entry for each item that has come up, by its key. The entry has the `turn` and
// the `time` at which it last did. If it has been answered, it has whether it was `right` then, and
// whether that `mended` a miss. `missed` is the set of keys that went wrong anywhere else.

const TURNS_BEFORE_A_RETURN = 3;
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

// The keys of what went wrong in the lessons, or in a mock exam, whose mistakes are such keys.
export function missedIn(records) {
  const keysOf = ({ kind, name, mistakes }) => {
    if (kind === "mock_exam") return mistakes;
    return mistakes.length ? [`${kind} ${name}`] : [];
  };
  return new Set(records.flatMap(keysOf));
}

// Was the last answer to this item wrong, here or, failing that, anywhere else?
export function isOutstanding(key, history, missed) {
  const right = history[key]?.right;
  return right === undefined ? missed.has(key) : !right;
}

// A miss comes back after a few other items. Once mended, it comes back again after a week.
function isDue(key, { history, missed, turn, time }) {
  const entry = history[key];
  if (isOutstanding(key, history, missed)) {
    return !entry || turn - entry.turn > TURNS_BEFORE_A_RETURN;
  }
  return Boolean(entry?.mended) && time - entry.time >= WEEK_MS;
}

// What is due takes every other turn, so that the practice stays mixed. The other turns go to
// whatever has waited longest.
export function nextKey(keys, state, random = Math.random) {
  const due = keys.filter((key) => isDue(key, state));
  const lastTurn = (key) => state.history[key]?.turn ?? -1;
  const earliest = Math.min(...keys.map(lastTurn));
  const waiting = keys.filter((key) => lastTurn(key) === earliest);
  const candidates = due.length && state.turn % 2 === 0 ? due : waiting;
  return candidates[Math.floor(random() * candidates.length)];
}

// The history once this item has come up. `right` is undefined if the student passed over it.
export function afterTurn(key, right, { history, missed, turn, time }) {
  const result = { right, mended: right && isOutstanding(key, history, missed), time };
  return { ...history, [key]: { ...history[key], ...(right !== undefined && result), turn } };
}
