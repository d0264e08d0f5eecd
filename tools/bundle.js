// Joins each of the kit's scripts with the modules that it imports: `npm run bundle [FOLDER]`.
// A widget can have only one script. The bundles are committed, so that installing needs no npm.
import { buildSync } from "esbuild";

const outdir = process.argv[2] ?? "lessonkit/bundles";
const common = {
  bundle: true,
  minify: true,
  outdir,
  banner: { js: "// Made by `npm run bundle`, from the scripts that tools/bundle.js names." },
};

buildSync({
  ...common,
  format: "esm",
  entryPoints: {
    demo: "lessonkit/demos/scripts/widget.js",
    notice: "lessonkit/notebook/scripts/notice.js",
    picker: "lessonkit/tables/picker/picker.js",
    lesson_page: "lessonkit/publish/site/scripts/lesson_page.js",
    other_pages: "lessonkit/publish/site/scripts/other_pages.js",
    slides_page: "lessonkit/publish/site/scripts/slides_page.js",
    talk: "lessonkit/publish/talk/scripts/talk.js",
    task: "lessonkit/exercises/views/scripts/widget.js",
    worker: "lessonkit/publish/site/scripts/worker.js",
  },
});

// JupyterLab loads an extension as a plain script, and not as a module.
buildSync({
  ...common,
  format: "iife",
  entryPoints: { extension: "lessonkit/notebook/lab/extension.js" },
});
