// Draws the marks that marks.py records, as matplotlib's Agg would.
// Throughout, `scale` is the number of the canvas's pixels in one of a mark's units of length.

const UNITS_PER_CSS_PIXEL = 16;
const MOST_SNAPPED_POINTS = 1024; // as in Agg
const MOST_STAMPS = 200;

// A path has one of matplotlib's codes for each point. A curve takes two points or three.
const MOVE = "1";
const LINE = "2";
const CLOSE = "9"; // which has no point
const SEGMENT_CODES = /444|33|./g;
const SEGMENT_METHODS = { 1: "moveTo", 2: "lineTo", 33: "quadraticCurveTo", 444: "bezierCurveTo" };

const stampsByLook = new Map();

// Decode any images beforehand, so that painting never has to wait.
export async function decodeImages(marks) {
  for (const mark of marks.filter((each) => each.image)) {
    const image = new Image();
    image.src = `data:image/png;base64,${mark.image}`;
    mark.image = image;
    await image.decode();
  }
}

// `width` is the picture's own, in CSS pixels. It is scaled to fill the canvas.
export function paint(canvas, marks, width) {
  const context = canvas.getContext("2d");
  const scale = canvas.width / width / UNITS_PER_CSS_PIXEL;
  context.clearRect(0, 0, canvas.width, canvas.height);
  for (const mark of marks) {
    context.save();
    if (mark.clip) clip(context, mark.clip, scale);
    if (mark.image) paintImage(context, mark, scale);
    else if (mark.cells) paintCells(context, mark, scale);
    else if (mark.at) paintStamps(context, mark, scale);
    else paintPath(context, mark, scale);
    context.restore();
  }
}

// The points, in the canvas's pixels, from a flat list of the steps across and down to each.
function pointsOf(steps, scale) {
  const points = [];
  let x = 0;
  let y = 0;
  for (let index = 0; index < steps.length; index += 2) {
    x += steps[index];
    y += steps[index + 1];
    points.push([x * scale, y * scale]);
  }
  return points;
}

// A mark's `pen` is a list, to keep frames small. This names its items, with lengths in pixels.
function penOf(mark, scale) {
  const [colour, cap, join, ...lengths] = mark.pen;
  const [width, dashOffset, ...dashes] = lengths.map((length) => length * scale);
  return { colour, cap, join, width, dashOffset, dashes };
}

const lineWidthOf = (mark, scale) => (mark.pen ? penOf(mark, scale).width : 0);

// Paint nothing outside the rectangle that has these two corners.
function clip(context, corners, scale) {
  const [left, bottom, right, top] = pointsOf(corners, scale).flat().map(Math.round);
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
}

// Whether to move a path on to whole pixels, which keeps level and upright lines crisp.
function shouldSnap({ snap, codes, path }) {
  if (snap !== undefined) return snap;
  const pointCodes = [...codes.replaceAll(CLOSE, "")];
  const isLevelOrUpright = (index) => path[2 * index] === 0 || path[2 * index + 1] === 0;
  const allowsSnap = (code, index) => code === MOVE || (code === LINE && isLevelOrUpright(index));
  return pointCodes.length <= MOST_SNAPPED_POINTS && pointCodes.every(allowsSnap);
}

// The mark's path, as a shape that a canvas can fill or stroke.
function shapeOf(mark, scale) {
  let points = pointsOf(mark.path, scale);
  if (shouldSnap(mark)) {
    // A line that is an odd number of pixels wide must run through the middles of pixels.
    const offset = Math.round(lineWidthOf(mark, scale)) % 2 === 1 ? 0.5 : 0;
    points = points.map((point) => point.map((value) => Math.round(value) + offset));
  }
  const shape = new Path2D();
  let used = 0;
  for (const [codes] of mark.codes.matchAll(SEGMENT_CODES)) {
    if (codes === CLOSE) {
      shape.closePath();
    } else {
      const coordinates = points.slice(used, used + codes.length).flat();
      shape[SEGMENT_METHODS[codes]](...coordinates);
      used += codes.length;
    }
  }
  return shape;
}

function usePen(context, { colour, cap, join, width, dashOffset, dashes }) {
  context.strokeStyle = `#${colour}`;
  context.lineCap = cap === "projecting" ? "square" : cap;
  context.lineJoin = join;
  context.lineWidth = width;
  context.lineDashOffset = dashOffset;
  context.setLineDash(dashes);
}

function paintPath(context, mark, scale) {
  // The shape is kept with the mark, since most marks are in many frames.
  if (mark.scale !== scale) {
    mark.scale = scale;
    mark.shape = shapeOf(mark, scale);
  }
  if (mark.fill) {
    context.fillStyle = `#${mark.fill}`;
    context.fill(mark.shape);
  }
  if (mark.pen) {
    usePen(context, penOf(mark, scale));
    context.stroke(mark.shape);
  } else if (mark.seamless && !shouldSnap(mark)) {
    // A canvas smooths every edge, so without a thin outline two bands would show a seam.
    context.strokeStyle = `#${mark.fill}`;
    context.stroke(mark.shape);
  }
}

// A small square canvas with the mark's path at its middle.
function makeStamp(mark, scale) {
  const reach = Math.max(0, ...pointsOf(mark.path, scale).flat().map(Math.abs));
  const halfSide = Math.ceil(reach + 2 * lineWidthOf(mark, scale)) + 2;
  const context = new OffscreenCanvas(2 * halfSide, 2 * halfSide).getContext("2d");
  const middle = shouldSnap(mark) ? halfSide : halfSide + 0.5;
  context.translate(middle, middle);
  paintPath(context, mark, scale);
  return context.canvas;
}

// Paint one path at many points, by drawing it once and copying that.
function paintStamps(context, mark, scale) {
  const look = JSON.stringify([scale, mark.path, mark.fill, mark.pen, mark.snap]);
  if (stampsByLook.size > MOST_STAMPS) stampsByLook.clear();
  if (!stampsByLook.has(look)) stampsByLook.set(look, makeStamp(mark, scale));
  const stamp = stampsByLook.get(look);
  const halfSide = stamp.width / 2;
  for (const [x, y] of pointsOf(mark.at, scale)) {
    context.drawImage(stamp, Math.round(x) - halfSide, Math.round(y) - halfSide);
  }
}

// Paint a table of rectangles. `cells` has eight hexadecimal digits for each, row by row.
function paintCells(context, mark, scale) {
  const xs = pointsOf(mark.across, scale).map(([x]) => Math.round(x));
  const ys = pointsOf(mark.down, scale).map(([, y]) => Math.round(y));
  const columns = xs.length - 1;
  for (const [index, colour] of mark.cells.match(/.{8}/g).entries()) {
    const row = Math.floor(index / columns);
    const column = index % columns;
    context.fillStyle = `#${colour}`;
    context.fillRect(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]);
  }
}

function paintImage(context, { image, box }, scale) {
  const [left, top, right, bottom] = box.map((side) => side * scale);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, left, top, right - left, bottom - top);
}
