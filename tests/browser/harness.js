// Runs btc in a temporary folder, and opens what it writes in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

assert(process.env.BTC && process.env.CHROMIUM, "set BTC and CHROMIUM, or run .ci/viewer");

const folder = mkdtempSync(join(tmpdir(), "btc-browser-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const inFolder = (name) => join(folder, name);
export const btc = (...words) => execFileSync(process.env.BTC, words, { cwd: folder, stdio: "pipe" });

export function write(name, text) {
  writeFileSync(inFolder(name), text);
  return name;
}

/** Runs `use` on a file's page, which must log nothing, throw nothing and load nothing else. */
export async function withPage(name, use) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const address = pathToFileURL(inFolder(name)).href;
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("request", (request) => request.url() === address || complaints.push(request.url()));
  try {
    await page.goto(address);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(complaints, []);
  }
}

/** A tree of 26 nodes for each branch, and 3 more, whose test runs for this many ticks. */
export function largeTree(branches, ticks) {
  const branch = (number) => `
        @cooldown(${3 + number}s..${9 + 2 * number}s, abort = lower_priority)
        @when(count % 7 != ${number % 7})
        Chore(${number});`;
  return `agent Worker { query tired() -> bool; effect report(job: i32); action work(job: i32); }
subtree Chore<Worker>(job: i32) {
    @on_enter { report(job); }
    sequence {
        report(job);
        wait_ticks(1);
        selector {
            @when(tired(), abort = both) sequence { report(-job); wait(1s); }
            @time_limit(50ms..400ms) work(job);
            race { wait(20ms..300ms); @repeat sequence { wait_ticks(2); report(job); } }
        }
        random_selector { @weight(3) wait(10ms..200ms); @invert check(tired()); success; }
        report(0);
    }
}
tree Large<Worker> {
    blackboard { count: i32; }
    @service(0s) { count += 1; }
    selector {${Array.from({ length: branches }, (_, number) => branch(number)).join("")}
    }
}
test runs for Large { tick(16ms) * ${ticks}; }
`;
}
