// What stands beside the tree: the step's result, why it aborted, the blackboard and the events.

import { byId, fill, make } from "./dom.js";
import { explainAborts } from "./explain.js";
import { PAST_TENSE } from "./outline.js";

const MAX_EVENTS = 300;
const RESULTS = {
  running: "running",
  success: "success",
  failure: "failure",
  abort_done: "then aborted by the game",
  abort_pending: "then aborted by the game: pending",
};

/**
 * @param {import("./recording.js").Recording} recording
 * @param {number} step
 * @param {(node: number) => void} reveal
 */
export function showPanels(recording, step, reveal) {
  const { packed, nodes } = recording;
  if (step < 0) {
    fill("moment", ["No tick was recorded."]);
    for (const id of ["why", "notes", "fields", "events"]) fillSection(id, []);
    return;
  }
  const { result, notes, running } = recording.course(step);
  const events = recording.events(step);
  const link = (/** @type {number} */ node) => {
    const anchor = make("a", "node", nodes[node].text);
    anchor.href = "#";
    anchor.addEventListener("click", (click) => {
      click.preventDefault();
      reveal(node);
    });
    return anchor;
  };

  const dt = result.startsWith("abort") ? "" : ` (+${duration(packed.dts[step])})`;
  fill("moment", [
    make("b", "", `Tick ${packed.ticks[step]}`),
    make("span", "time", ` ${duration(packed.times[step])}${dt} `),
    make("span", `result ${result.replace(/_.*/, "")}`, RESULTS[result]),
  ]);
  const sentences = explainAborts(events, nodes).map((words) =>
    make("p", "", ...words.map((word) => (typeof word === "number" ? link(word) : word))),
  );
  fillSection("why", sentences);
  const unseen = running && step > 0 ? ["The tree changed outside the recorder before this tick."] : [];
  fillSection("notes", [...unseen, ...notes].map((note) => make("li", "", note)));
  fillSection("fields", packed.header.fields.map((name, field) => fieldRow(name, recording.field(field, step))));
  const lines = events
    .slice(0, MAX_EVENTS)
    .map(([verb, node]) => make("li", "", make("span", `verb ${verb}`, PAST_TENSE[verb]), link(node)));
  if (events.length > MAX_EVENTS) lines.push(make("li", "", `and ${events.length - MAX_EVENTS} more`));
  fillSection("events", lines);
}

/**
 * @param {string} name
 * @param {{value: string, earlier: {value: string, byTree: boolean}[]}} field
 */
function fieldRow(name, { value, earlier }) {
  const changes = earlier.map((old) => make("small", "", `was ${old.value}${old.byTree ? "" : " before the tick"}`));
  const cell = make("td", "", make("span", "value", value), ...changes);
  return make("tr", earlier.length > 0 ? "changed" : "", make("th", "", make("span", "", name)), cell);
}

/**
 * Fills a list, and hides its section while it is empty.
 * @param {string} id
 * @param {Node[]} children
 */
export function fillSection(id, children) {
  fill(id, children);
  byId(id, HTMLElement).closest("section")?.toggleAttribute("hidden", children.length === 0);
}

/** @param {number} nanos */
function duration(nanos) {
  const [amount, unit] = nanos < 1e9 ? [nanos / 1e6, "ms"] : [nanos / 1e9, "s"];
  return `${Number(amount.toFixed(3))} ${unit}`;
}
