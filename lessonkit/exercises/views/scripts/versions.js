// A *version* is the HTML of a question, or of a problem with one seed's numbers. markup.py makes it.
//
// Whatever a task can't do by itself, it asks of its `source`, which differs between a notebook and
// the website. These three return promises:
//   withSeed(kind, name, seed)   that version, or undefined if it can't be had
//   fresh(kind, name, seed)      a version with other numbers than this seed's
//   records()                    the student's records from all of the lessons
// Its `notebooks` are the names of the lessons that the student has. Its `prepare(root)` must be
// called whenever a version has been put on the page.

export function elementOf(version) {
  const template = document.createElement("template");
  template.innerHTML = version;
  return template.content.firstElementChild;
}

// The `seed`, the `fingerprint` of the answer and the mark `scheme`. A question has none of them.
export function detailsOf(root) {
  return JSON.parse(root.dataset.version ?? "{}");
}

// Why a version did not come, for the student.
export function whyNotLoaded(error) {
  return error?.forStudent ?? "This did not load. Check your connection, and try again.";
}
