// Draws the marks that marks.py records, as matplotlib's Agg would.
const UNITS = 16;
const CLOSE = "9";
const stamps = new Map(); // by their look

// A list of steps as points, in the screen's own pixels.
function points(steps, scale) {
  const found = [];
  for (let k = 0, x = 0, y = 0; k < steps.length; k += 2) {
    found.push([(x += steps[k]) * scale, (y += steps[k + 1]) * scale]);
  }
  return found;
}

// Level and upright lines are moved on to whole pixels, which keeps them crisp.
function snaps({ snap, codes, path }) {
  if (snap !== undefined) return snap;
  const corners = [...codes.replaceAll(CLOSE, "")];
  const straight = (code, k) => code === "1" || (code === "2" && !(path[2 * k] && path[2 * k + 1]));
  return corners.length <= 1024 && corners.every(straight);
}

function outline(mark, scale) {
  let corners = points(mark.path, scale);
  if (snaps(mark)) {
    const centre = (Math.round((mark.pen?.[3] ?? 0) * scale) % 2) / 2;
    corners = corners.map((corner) => corner.map((value) => Math.round(value) + centre));
  }
  const shape = new Path2D();
  const ways = { 1: "moveTo", 2: "lineTo", 3: "quadraticCurveTo", 4: "bezierCurveTo" };
  let next = 0;
  for (const [codes] of mark.codes.matchAll(/444|33|./g)) {
    if (codes === CLOSE) shape.closePath();
    else shape[ways[codes[0]]](...corners.slice(next, (next += codes.length)).flat());
  }
  return shape;
}

function paintPath(pen, mark, scale) {
  if (mark.scale !== scale) Object.assign(mark, { scale, shape: outline(mark, scale) });
  const { shape } = mark; // kept, since most marks are in many frames
  if (mark.fill) pen.fillStyle = pen.strokeStyle = `#${mark.fill}`;
  if (mark.pen) {
    const [colour, cap, join, ...lengths] = mark.pen;
    const [lineWidth, lineDashOffset, ...dashes] = lengths.map((length) => length * scale);
    const lineCap = cap === "projecting" ? "square" : cap;
    Object.assign(pen, { strokeStyle: `#${colour}`, lineCap, lineJoin: join });
    Object.assign(pen, { lineWidth, lineDashOffset }).setLineDash(dashes);
  }
  if (mark.fill) pen.fill(shape);
  // A canvas smooths every edge, so without a thin outline two bands would show a seam.
  if (mark.pen || (mark.seamless && !snaps(mark))) pen.stroke(shape);
}

// A small canvas with the mark's path at its middle.
function stamp(mark, scale) {
  const reach = Math.max(0, ...points(mark.path, scale).flat().map(Math.abs));
  const half = Math.ceil(reach + 2 * (mark.pen?.[3] ?? 0) * scale) + 2;
  const pen = new OffscreenCanvas(2 * half, 2 * half).getContext("2d");
  const middle = half + (snaps(mark) ? 0 : 0.5);
  pen.translate(middle, middle);
  paintPath(pen, mark, scale);
  return pen.canvas;
}

function paintStamps(pen, mark, scale) {
  const look = JSON.stringify([scale, mark.path, mark.fill, mark.pen, mark.snap]);
  if (stamps.size > 200) stamps.clear();
  if (!stamps.has(look)) stamps.set(look, stamp(mark, scale));
  const image = stamps.get(look);
  const half = image.width / 2;
  for (const [x, y] of points(mark.at, scale))
    pen.drawImage(image, Math.round(x) - half, Math.round(y) - half);
}

function paintCells(pen, mark, scale) {
  const xs = points(mark.across, scale).map(([x]) => Math.round(x));
  const ys = points(mark.down, scale).map(([, y]) => Math.round(y));
  mark.cells.match(/.{8}/g).forEach((colour, k) => {
    const [row, column] = [Math.floor(k / (xs.length - 1)), k % (xs.length - 1)];
    pen.fillStyle = `#${colour}`;
    pen.fillRect(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]);
  });
}

function paintImage(pen, { image, box }, scale) {
  const [left, top, right, foot] = box.map((side) => side * scale);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, left, top, right - left, foot - top);
}

// Decode any images beforehand, so that painting never has to wait.
export async function prepare(marks) {
  for (const mark of marks.filter((mark) => mark.image)) {
    mark.image = Object.assign(new Image(), { src: `data:image/png;base64,${mark.image}` });
    await mark.image.decode();
  }
}

// `width` is the picture's own, in CSS pixels. It is scaled to fill the canvas.
export function paint(canvas, marks, width) {
  const pen = canvas.getContext("2d");
  const scale = canvas.width / width / UNITS;
  pen.clearRect(0, 0, canvas.width, canvas.height);
  for (const mark of marks) {
    pen.save();
    if (mark.clip) {
      const [[left, foot], [right, top]] = points(mark.clip, scale).map((at) => at.map(Math.round));
      pen.beginPath();
      pen.rect(left, top, right - left, foot - top);
      pen.clip();
    }
    (mark.image ? paintImage : mark.cells ? paintCells : mark.at ? paintStamps : paintPath)(
      pen,
      mark,
      scale,
    );
    pen.restore();
  }
}
