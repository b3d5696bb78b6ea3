// Opens the trace, and connects the controls and the keyboard.

import { drawLanes, laneWindow } from "./charts.js";
import { byId, fill } from "./dom.js";
import { countBelow } from "./recording.js";
import { Viewer } from "./viewer.js";

/** @type {{recordings: import("./recording.js").Packed[], cutLine: number | null}} */
const trace = JSON.parse(byId("trace", HTMLScriptElement).text);
const chooser = byId("recording", HTMLSelectElement);
const scrubber = byId("scrubber", HTMLInputElement);
const tickBox = byId("tick", HTMLInputElement);
const foldIdle = byId("fold-idle", HTMLInputElement);

const choices = trace.recordings.map(({ header: { test, tree, failure } }, index) => {
  return new Option(`${test ?? `${index + 1}: ${tree}`}${failure === undefined ? "" : " (failed)"}`);
});
fill("recording", choices);
chooser.hidden = choices.length === 1 && trace.recordings[0].header.test === undefined;
chooser.selectedIndex = Math.max(0, trace.recordings.findIndex(({ header }) => header.failure !== undefined));
byId("cut-off", HTMLElement).hidden = trace.cutLine === null;

let viewer = new Viewer(trace.recordings[chooser.selectedIndex]);
/** The request for the next frame, while the trace plays. @type {number | undefined} */
let playing;

/** What each button does, by its id. @type {Record<string, () => void>} */
const COMMANDS = {
  first: () => viewer.goTo(0),
  last: () => viewer.goTo(Infinity),
  previous: () => viewer.goTo(viewer.step - 1),
  next: () => viewer.goTo(viewer.step + 1),
  "previous-abort": () => viewer.jump("abort", -1),
  "next-abort": () => viewer.jump("abort", 1),
  "previous-change": () => viewer.jump("change", -1),
  "next-change": () => viewer.jump("change", 1),
  "fold-all": () => foldBelow(1),
  "unfold-all": () => foldBelow(Infinity),
  deselect: () => viewer.select(undefined),
};

/** @type {Map<string, (shift: boolean) => void>} */
const KEYS = new Map([
  ["arrowleft", (shift) => viewer.goTo(viewer.step - (shift ? 10 : 1))],
  ["arrowright", (shift) => viewer.goTo(viewer.step + (shift ? 10 : 1))],
  ["pageup", () => viewer.goTo(viewer.step - 100)],
  ["pagedown", () => viewer.goTo(viewer.step + 100)],
  ["home", COMMANDS.first],
  ["end", COMMANDS.last],
  ["a", (shift) => viewer.jump("abort", shift ? -1 : 1)],
  ["c", (shift) => viewer.jump("change", shift ? -1 : 1)],
  ["escape", COMMANDS.deselect],
]);

for (const [id, command] of Object.entries(COMMANDS)) on(id, "click", command);
on("recording", "change", () => (viewer = new Viewer(trace.recordings[chooser.selectedIndex])));
on("scrubber", "input", () => viewer.goTo(scrubber.valueAsNumber));
on("tick", "change", () => {
  viewer.goTo(tickBox.value ? countBelow(viewer.recording.packed.ticks, tickBox.valueAsNumber) : viewer.step);
});
on("fold-idle", "change", () => (foldIdle.checked ? viewer.draw() : foldBelow(Infinity)));
on("lanes", "click", (click) => {
  const { first, count } = laneWindow(viewer.recording, viewer.step);
  const fraction = /** @type {MouseEvent} */ (click).offsetX / byId("lanes", HTMLElement).clientWidth;
  viewer.goTo(first + Math.floor(fraction * count));
});
byId("play", HTMLElement).addEventListener("click", playOrPause);
byId("tree", HTMLElement).addEventListener("scroll", () => drawLanes(viewer.outline, viewer.step));
byId("lanes", HTMLElement).addEventListener("wheel", ({ deltaY }) => byId("tree", HTMLElement).scrollBy(0, deltaY), {
  passive: true,
});
addEventListener("resize", () => viewer.drawAll());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => viewer.drawAll());
addEventListener("keydown", (press) => {
  if (press.ctrlKey || press.metaKey || press.altKey || press.target === tickBox) return;
  const key = press.key.toLowerCase();
  const command = KEYS.get(key);
  if (!command && key !== "p") return;
  press.preventDefault();
  if (!command) return playOrPause();
  pause();
  command(press.shiftKey);
});

/**
 * Using any control pauses.
 * @param {string} id
 * @param {string} type
 * @param {(event: Event) => void} listener
 */
function on(id, type, listener) {
  byId(id, HTMLElement).addEventListener(type, (event) => {
    pause();
    listener(event);
  });
}

/** @param {number} depth */
function foldBelow(depth) {
  foldIdle.checked = false;
  viewer.outline.foldWhere((row) => row.depth >= depth);
  viewer.draw();
}

/** Plays at the speed of the recorded clock. */
function playOrPause() {
  if (playing !== undefined) return pause();
  const { times } = viewer.recording.packed;
  if (viewer.step === times.length - 1) viewer.goTo(0);
  const origin = times[viewer.step] / 1e6 - performance.now();
  const frame = () => {
    const step = countBelow(times, (origin + performance.now()) * 1e6) - 1;
    if (step > viewer.step) viewer.goTo(step);
    if (viewer.step === times.length - 1) pause();
    else playing = requestAnimationFrame(frame);
  };
  playing = requestAnimationFrame(frame);
  fill("play", ["Pause"]);
}

function pause() {
  if (playing === undefined) return;
  cancelAnimationFrame(playing);
  playing = undefined;
  fill("play", ["Play"]);
}
