// Keeps a demo's controls to the states that were drawn in advance, which grid.py chose.
// A control's `grid` lists its stops that go with any others. If it has no list, they all do.

const isOnGrid = (control, stop) => control.grid?.includes(stop) ?? true;

function isDrawn({ controls, presets }, state) {
  const differences = (preset) => preset.filter((stop, index) => stop !== state[index]).length;
  if (presets.some((preset) => differences(preset) <= 1)) return true;
  return state.every((stop, index) => isOnGrid(controls[index], stop));
}

export function nearestIndex(values, wanted) {
  const gaps = values.map((value) => Math.abs(value - wanted));
  return gaps.indexOf(Math.min(...gaps));
}

// The grid's nearest stop, or with a `direction` of 1 or -1, its next one that way.
function ontoGrid({ grid }, stop, direction = 0) {
  if (!grid) return stop;
  if (direction > 0) return grid.find((each) => each >= stop);
  if (direction < 0) return grid.findLast((each) => each <= stop);
  return grid[nearestIndex(grid, stop)];
}

// The drawn state that is most like the one wanted. The control at `movedIndex` keeps its stop if
// it can. A key or Play gives a `direction`, since the nearest stop may be the one that was just left.
export function drawnState(plan, wanted, movedIndex = -1, direction = 0) {
  if (isDrawn(plan, wanted)) return wanted;
  const { controls } = plan;
  const state = wanted.map((stop, k) => (k === movedIndex ? stop : ontoGrid(controls[k], stop)));
  if (isDrawn(plan, state)) return state;
  return state.with(movedIndex, ontoGrid(controls[movedIndex], state[movedIndex], direction));
}
