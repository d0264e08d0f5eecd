// What a task on the website asks for, as exercises/views/scripts/versions.js describes.
// Its versions were drawn when the site was built, and are fetched when first needed.
import { downloadJson } from "./download.js";
import { allRecords } from "./storage.js";

const PAGES = JSON.parse(document.querySelector("main").dataset.pages); // by their notebooks' names

const loaded = {}; // the versions in each file

export function siteSource(root) {
  const { assets, versions } = root.closest("[data-versions]").dataset;
  const files = JSON.parse(versions);

  // The versions of an item, by their seeds.
  async function load(kind, name) {
    const file = files[`${kind} ${name}`];
    if (!file) return {};
    loaded[file] ??= await downloadJson(`${assets}/${file}`);
    return loaded[file];
  }

  return {
    withSeed: async (kind, name, seed) => (await load(kind, name))[seed ?? 0],
    async fresh(kind, name, seed) {
      const all = await load(kind, name);
      const others = Object.keys(all).filter((each) => Number(each) !== seed);
      return all[others[Math.floor(Math.random() * others.length)] ?? seed];
    },
    records: async () => allRecords(),
    notebooks: Object.keys(PAGES),
    prepare: linkToSections,
  };
}

// A section whose lesson is not in this site is named, and not linked to.
function linkToSections(root) {
  for (const link of root.querySelectorAll("a[data-section]")) {
    const [file, heading] = link.dataset.section.split("#");
    const page = PAGES[decodeURIComponent(file)];
    if (page) link.href = `${encodeURIComponent(page)}#${heading}`;
  }
}
