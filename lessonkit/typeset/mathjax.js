// Runs in V8, with no browser. mathjax.py is the other half.
// JupyterLab's bundler has made each of MathJax's modules a function, under a number. The numbers
// change with each release, so we find the modules that we need by the names that they export.

globalThis.self = globalThis;

const ATTRIBUTES = `accent accentunder columnalign columnlines columnspacing depth displaystyle
  frame height largeop linebreak linethickness lspace mathbackground mathcolor mathsize mathvariant
  maxsize minsize movablelimits notation rowlines rowspacing rspace scriptlevel stretchy style
  symmetric voffset width`.split(/\s+/);
// With the first two, MathJax would show a faulty formula in red, and not tell us. The last draws
// proof trees, for which it must measure a browser's page.
const PACKAGES_LEFT_OUT = ["noerrors", "noundefined", "bussproofs"];

const factories = {};
const modules = {};
const mathJax = {};

// What the bundler gives each module for its imports, with the helpers that it expects.
function load(number) {
  if (!modules[number]) {
    const module = { exports: {} };
    modules[number] = module;
    // The one that we lack stands in for Node's `process`, and may as well be empty.
    factories[number]?.call(module.exports, module, module.exports, load);
  }
  return modules[number].exports;
}
load.g = globalThis;
load.r = () => {};
load.n = (exports) => () => exports;
load.d = (exports, getters, values) => {
  for (const [name, get] of Object.entries(getters)) Object.defineProperty(exports, name, { get });
  Object.assign(exports, values);
};

// The value that some module exports under a name which matches this pattern.
function exported(name) {
  const pattern = new RegExp(`[{,](${name}):(?:\\(\\)=>|\\w+\\})|\\.(${name})=void 0`);
  for (const [number, factory] of Object.entries(factories)) {
    const match = pattern.exec(factory);
    if (match?.[0].endsWith("}") && !String(factory).includes('"amscd"')) continue; // an import
    if (match) return load(number)[match[1] ?? match[2]];
  }
  throw new Error(`no module exports ${name}`);
}

globalThis.findMathJax = () => {
  const lists = Object.keys(globalThis).filter((name) => /^(web|rs)packChunk/.test(name));
  for (const [, chunk] of lists.flatMap((name) => globalThis[name]))
    Object.assign(factories, chunk);
  const packages = new Set([...exported("TEX_PACKAGES|AllPackages"), "require"]);
  mathJax.packages = [...packages].filter((name) => !PACKAGES_LEFT_OUT.includes(name));
  mathJax.TeX = exported("TeX");
  mathJax.Document = new (exported("HTMLHandler"))({}).documentClass;
};

// A function from LaTeX to JSON, which has either an `error` or the formula's tree.
globalThis.newReader = () => {
  const tex = new mathJax.TeX({
    packages: mathJax.packages,
    formatError(_, error) {
      throw error;
    },
  });
  const document = new mathJax.Document({}, {}, { InputJax: tex });
  return (math, display) => {
    try {
      // A problem is set once for each seed, so its labels must be free to be defined again.
      for (const [, label] of math.matchAll(/\\label\s*\{(.*?)\}/g)) {
        delete tex.parseOptions.tags.allLabels[label];
      }
      const root = tex.compile({ math, display, inputData: {} }, document);
      root.setTeXclass(null);
      return JSON.stringify(plain(root));
    } catch (error) {
      return JSON.stringify({ error: error.message });
    }
  };
};

function plain(node) {
  // An operator and a table have defaults of MathJax's own. Anything else has the browser's.
  const hasDefaults = ["mo", "mtable", "mtd", "mover", "munder", "munderover"].includes(node.kind);
  const read = (name) =>
    hasDefaults || name === "mathvariant"
      ? node.attributes.get(name)
      : node.attributes.getExplicit(name);
  const attributes = Object.fromEntries(ATTRIBUTES.map((name) => [name, read(name)]));
  if (node.kind === "mo") {
    for (const side of ["lspace", "rspace"]) attributes[side] = node.attributes.getExplicit(side);
  }
  return {
    kind: node.kind,
    attributes,
    space: node.hasSpacingAttributes() ? "" : node.texSpacing(),
    text: node.isToken ? node.getText() : "",
    children: node.isToken ? [] : node.childNodes.filter(Boolean).map(plain),
  };
}
