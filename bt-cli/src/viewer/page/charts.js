// The two canvases: a lane beside each row, and the aborts along the timeline.

import { byId } from "./dom.js";

/** How many steps a lane shows, and how many of them come before the current one. */
const LANE_STEPS = 60;
const LANE_PAST = 44;

/**
 * What each visible row did in the steps around this one.
 * @param {import("./outline.js").Outline} outline
 * @param {number} step
 */
export function drawLanes({ recording, rows }, step) {
  const { context, width, height, colour } = prepare("lanes");
  const { first, count } = laneWindow(recording, step);
  const cell = width / count;
  const { scrollTop } = byId("tree", HTMLElement);
  const visible = rows
    .filter((row) => !row.element.hidden)
    .map(({ node, element }) => ({ node, top: element.offsetTop - scrollTop }))
    .filter(({ top }) => top > -24 && top < height);

  context.fillStyle = colour("cursor");
  context.fillRect((step - first) * cell, 0, cell, height);
  const state = recording.stateAt(first - 1);
  for (let column = 0; column < count && state.step + 1 < recording.length; column++) {
    recording.advance(state);
    const [left, right] = [Math.round(column * cell), Math.round((column + 1) * cell)];
    for (const { node, top } of visible) {
      const happening = state.happening(node);
      if (happening === "idle") continue;
      const thickness = happening === "running" ? 6 : 16;
      context.fillStyle = colour(happening);
      context.fillRect(left, top + 12 - thickness / 2, right - left - (happening === "running" ? 0 : 1), thickness);
    }
  }
}

/**
 * The steps that the lanes show.
 * @param {import("./recording.js").Recording} recording
 * @param {number} step
 */
export function laneWindow(recording, step) {
  const first = Math.max(0, Math.min(step - LANE_PAST, recording.length - LANE_STEPS));
  return { first, count: Math.min(LANE_STEPS, Math.max(recording.length, 15)) };
}

/**
 * A mark for each abort. Where several fall on one, it is taller.
 * @param {number[]} aborts
 * @param {number} length
 */
export function drawAborts(aborts, length) {
  const { context, width, height, colour } = prepare("marks");
  const counts = new Uint32Array(Math.max(1, Math.floor(width / 3)));
  for (const step of aborts) counts[Math.round((step / Math.max(1, length - 1)) * (counts.length - 1))]++;
  const most = Math.max(...counts);
  context.fillStyle = colour("abort");
  for (const [index, count] of counts.entries()) {
    if (count > 0) context.fillRect(index * 3, height, 2, -height * (0.3 + (0.7 * count) / most));
  }
}

/**
 * Clears a canvas, and fits it to its box and the screen.
 * @param {string} id
 */
function prepare(id) {
  const canvas = byId(id, HTMLCanvasElement);
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const names = ["running", "success", "failure", "abort", "cursor"];
  const colours = new Map(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
  return { context, width, height, colour: (/** @type {string} */ name) => colours.get(name) ?? "" };
}
