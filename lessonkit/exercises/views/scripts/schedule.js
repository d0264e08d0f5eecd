// Decides what mixed practice asks next. Nothing here touches the page.
//
// `history` has an entry for each item that has come up, by its key. The entry has the `turn` and
// the `time` at which it last did. If it has been answered, it has whether it was `right` then,
// whether that `mended` a miss, and how many `misses` there had been elsewhere by then.
// `missed` has the number of those now, by the same keys.

const TURNS_BEFORE_A_RETURN = 3;
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

// Count the mistakes in the lessons, and those in a mock exam, which are the keys of its items.
export function missedIn(records) {
  const missed = new Map();
  for (const { kind, name, mistakes } of records) {
    const keys = kind === "mock_exam" ? mistakes : mistakes.map(() => `${kind} ${name}`);
    for (const key of keys) missed.set(key, (missed.get(key) ?? 0) + 1);
  }
  return missed;
}

// Was the last answer to this item wrong, whether here or anywhere else?
export function isOutstanding(key, history, missed) {
  const { right, misses = 0 } = history[key] ?? {};
  return right === false || (missed.get(key) ?? 0) > misses;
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
  const mended = right && isOutstanding(key, history, missed);
  const result = { right, mended, misses: missed.get(key) ?? 0, time };
  return { ...history, [key]: { ...history[key], ...(right !== undefined && result), turn } };
}
