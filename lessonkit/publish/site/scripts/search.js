// Searches the sections that search_index.py has listed. All of it happens in the browser.
import { element } from "../../../notebook/scripts/dom.js";
import { downloadJson } from "./download.js";

const MOST_RESULTS = 30;
const EXCERPT_CHARACTERS = 220;
const NOT_LOADED = "The search did not load. Check your connection, and press Search again.";

// The same length as the text. Capitals, hyphens, and the z of American spelling don't count.
function plain(text) {
  const lower = text.replace(/\p{Lu}/gu, (letter) => letter.toLowerCase()[0]);
  return lower.replace(/[-–’']/g, " ").replace(/(?<=\p{L}[iy])z(?=[aei])/gu, "s");
}

const singular = (words) => (words.length > 3 ? words.replace(/s$/, "") : words);

// A word matches the start of any word in the text, and a plural matches its singular.
function patternFor(word) {
  const stem = singular(word);
  const literal = stem.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return new RegExp(`(?<![\\p{L}\\d])${literal}`, "gu");
}

const count = (pattern, text) => text.match(pattern)?.length ?? 0;

// 0 unless the section has every word. A heading counts for most, and then the whole phrase.
function relevance(section, patterns, phrase) {
  const heading = plain(section.heading);
  const text = plain(section.text);
  if (!patterns.every((pattern) => count(pattern, `${heading} ${text}`))) return 0;
  let score = (singular(heading) === singular(phrase) ? 50 : 0) + (text.includes(phrase) ? 5 : 0);
  for (const pattern of patterns) {
    score += 10 * Math.min(count(pattern, heading), 1) + Math.min(count(pattern, text), 5);
  }
  return score + (section.isDefinition && patterns.some((each) => count(each, text)) ? 4 : 0);
}

function showExcerpt(parent, { text, isDefinition }, patterns) {
  const anyWord = new RegExp(`(?:${patterns.map(({ source }) => source).join("|")})\\p{L}*`, "gu");
  const firstMatch = isDefinition ? 0 : plain(text).search(anyWord);
  const start = firstMatch > 60 ? text.indexOf(" ", firstMatch - 60) + 1 : 0;
  const excerpt = text.slice(start, start + EXCERPT_CHARACTERS);
  const paragraph = element("p", parent, {}, start > 0 ? "…" : "");
  let position = 0;
  for (const { 0: word, index } of plain(excerpt).matchAll(anyWord)) {
    paragraph.append(excerpt.slice(position, index));
    position = index + word.length;
    element("mark", paragraph, {}, excerpt.slice(index, position));
  }
  paragraph.append(excerpt.slice(position), start + EXCERPT_CHARACTERS < text.length ? "…" : "");
}

export function startSearch() {
  const form = document.querySelector("form.search");
  const box = form.querySelector("input");
  const status = document.querySelector(".found");
  const list = document.querySelector(".results");
  let loading;

  async function search() {
    loading ??= downloadJson("search.json", { cache: "no-cache" });
    if (!list.firstChild) status.textContent = "Loading…";
    const sections = await loading.catch(() => undefined);
    if (!sections) {
      loading = undefined;
      status.textContent = NOT_LOADED;
      return;
    }
    history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
    const words = plain(box.value)
      .split(/[\s,?"“”]+/)
      .filter(Boolean);
    const patterns = words.map(patternFor);
    const scored = sections.map((each) => ({
      ...each,
      score: relevance(each, patterns, words.join(" ")),
    }));
    const found = words.length ? scored.filter(({ score }) => score > 0) : [];
    found.sort((one, other) => other.score - one.score);

    list.replaceChildren();
    for (const section of found.slice(0, MOST_RESULTS)) {
      const item = element("li", list);
      element("a", item, { href: section.address }, section.heading);
      element("small", item, {}, section.page);
      showExcerpt(item, section, patterns);
    }
    const shown = found.length > MOST_RESULTS ? ` These are the best ${MOST_RESULTS}.` : "";
    status.textContent = words.length ? `Sections found: ${found.length}.${shown}` : "";
  }

  box.addEventListener("input", search);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
  box.value ||= new URLSearchParams(location.search).get("q") ?? "";
  if (box.value) search();
}
