// Converts between a panel's data, as [x, y], and positions in the picture's pixels, as { x, y }.

// The nearest value that lies between two limits, which may come in either order.
export function clamp(value, oneLimit, otherLimit) {
  const lowest = Math.min(oneLimit, otherLimit);
  const highest = Math.max(oneLimit, otherLimit);
  return Math.min(Math.max(value, lowest), highest);
}

// Straight-line interpolation in a table whose `inputs` rise or fall.
function interpolate(inputs, outputs, value) {
  const direction = inputs[1] - inputs[0];
  const row = inputs.slice(1, -1).filter((input) => (value - input) * direction > 0).length;
  const rise = outputs[row + 1] - outputs[row];
  const run = inputs[row + 1] - inputs[row];
  return outputs[row] + ((value - inputs[row]) * rise) / run;
}

function evenSteps(first, last, count) {
  return Array.from(
    { length: count },
    (_, index) => first + ((last - first) * index) / (count - 1),
  );
}

// panels.py gives a panel's edges, and the data `x` and `y` at even steps `across` it and `up` it.
export function rulerOf({ across, up, x: dataXs, y: dataYs }) {
  const [left, right] = across;
  const [bottom, top] = up;
  const pixelXs = evenSteps(left, right, dataXs.length);
  const pixelYs = evenSteps(bottom, top, dataYs.length);

  // The nearest position that is at least `margin` inside the panel's edges.
  const keepInside = ({ x, y }, margin) => ({
    x: clamp(x, left + margin, right - margin),
    y: clamp(y, top + margin, bottom - margin),
  });

  return {
    keepInside,
    toPosition: ([x, y]) => ({
      x: interpolate(dataXs, pixelXs, x),
      y: interpolate(dataYs, pixelYs, y),
    }),
    toData: ({ x, y }) => [interpolate(pixelXs, dataXs, x), interpolate(pixelYs, dataYs, y)],
    // Whether the position is in the panel, or no more than `slack` outside it.
    contains(position, slack) {
      const { x, y } = keepInside(position, -slack);
      return x === position.x && y === position.y;
    },
  };
}
