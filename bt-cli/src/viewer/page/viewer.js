// The open recording, the current step and the selected node.

import { drawAborts, drawLanes } from "./charts.js";
import { byId, fill } from "./dom.js";
import { Outline } from "./outline.js";
import { fillSection, showPanels } from "./panels.js";
import { Recording, countBelow } from "./recording.js";

/** @typedef {"abort" | "change"} Stop */

export class Viewer {
  /** @type {number | undefined} */
  selected;
  /** The steps at which a jump stops. @type {Record<Stop, number[]>} */
  stops = { abort: [], change: [] };
  step = -1;

  /** @param {import("./recording.js").Packed} packed */
  constructor(packed) {
    const { tree, failure } = packed.header;
    this.recording = new Recording(packed);
    this.outline = new Outline(this.recording, {
      select: (node) => this.select(node === this.selected ? undefined : node),
      redraw: () => this.draw(),
    });
    document.title = `${tree} · trace`;
    fill("title", [tree]);
    fillSection("failure", failure === undefined ? [] : [new Text(failure)]);
    byId("scrubber", HTMLInputElement).max = `${Math.max(0, this.recording.length - 1)}`;
    this.select(undefined);
    // A failed scenario ends at the step that failed.
    this.goTo(failure === undefined ? 0 : Infinity);
  }

  /**
   * Makes jumps, and the timeline's marks, keep to one node; or to none.
   * @param {number | undefined} node
   */
  select(node) {
    const { recording } = this;
    /** @param {import("./recording.js").TraceEvent} event */
    const concerns = ([, subject, , by]) => node === undefined || node === subject || node === by;
    this.selected = node;
    this.stops = {
      abort: recording.stepsWith((events) => events.some((event) => event[0] === "abort" && concerns(event))),
      change: recording.stepsWith(node === undefined ? changeWhatRuns : (events) => events.some(concerns)),
    };
    const ticks = recording.packed.steps.filter((_, step) => !recording.course(step).result.startsWith("abort"));
    const counts = `${counted(ticks.length, "tick")}, ${this.stops.abort.length.toLocaleString("en")} with an abort`;
    fill("summary", [node === undefined ? counts : `${counts} of or by the node on line ${recording.nodes[node].line}`]);
    byId("deselect", HTMLElement).hidden = node === undefined;
    this.drawAll();
  }

  /** @param {number} step */
  goTo(step) {
    this.step = Math.min(Math.max(step, 0), this.recording.length - 1);
    const state = this.draw();
    if (this.step < 0) return;
    const abort = this.recording.events(this.step).find(([verb]) => verb === "abort");
    const focus = this.selected ?? abort?.[1] ?? state.running.lastIndexOf(1);
    if (byId("follow", HTMLInputElement).checked) this.outline.scrollTo(focus);
  }

  /**
   * @param {Stop} kind
   * @param {1 | -1} direction
   */
  jump(kind, direction) {
    const stop = this.#nextStop(kind, direction);
    if (stop !== undefined) this.goTo(stop);
  }

  drawAll() {
    drawAborts(this.stops.abort, this.recording.length);
    this.draw();
  }

  draw() {
    const { recording, outline, step } = this;
    const state = recording.stateAt(step);
    if (byId("fold-idle", HTMLInputElement).checked) outline.foldWhere((row) => state.happening(row.node) === "idle");
    outline.show(state, this.selected, new Set(step < 0 ? [] : recording.events(step).map((event) => event[3])));
    showPanels(recording, step, (node) => this.#reveal(node));
    byId("scrubber", HTMLInputElement).value = `${step}`;
    byId("tick", HTMLInputElement).value = `${recording.packed.ticks[step] ?? ""}`;
    for (const kind of /** @type {const} */ (["abort", "change"])) {
      byId(`previous-${kind}`, HTMLElement).ariaDisabled = `${this.#nextStop(kind, -1) === undefined}`;
      byId(`next-${kind}`, HTMLElement).ariaDisabled = `${this.#nextStop(kind, 1) === undefined}`;
    }
    drawLanes(outline, step);
    return state;
  }

  /**
   * @param {Stop} kind
   * @param {1 | -1} direction
   * @returns {number | undefined}
   */
  #nextStop(kind, direction) {
    const stops = this.stops[kind];
    return stops[direction > 0 ? countBelow(stops, this.step + 1) : countBelow(stops, this.step) - 1];
  }

  /** @param {number} node */
  #reveal(node) {
    byId("fold-idle", HTMLInputElement).checked = false;
    this.outline.reveal(node);
    this.select(node);
    this.outline.scrollTo(node);
  }
}

/**
 * Whether a run ends that began earlier, or one begins that goes on. A service's block does neither.
 * @param {import("./recording.js").TraceEvent[]} events
 */
function changeWhatRuns(events) {
  const begun = new Set();
  for (const [verb, node] of events) {
    if (verb === "enter") begun.add(node);
    else if (!begun.delete(node)) return true;
  }
  return begun.size > 0;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
