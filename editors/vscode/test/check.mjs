// Uses the packed extension in VS Code, as code-server serves it to Chromium. `.ci/editor` runs it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const home = mkdtempSync(join(tmpdir(), "bt-vscode-"));
const [folder, user, machine] = ["my trees", "data/User", "data/Machine"].map((name) => join(home, name));
[folder, user, machine].forEach((path) => mkdirSync(path, { recursive: true }));
const settings = { "workbench.startupEditor": "none", "chat.disableAIFeatures": true, "telemetry.telemetryLevel": "off" };
writeFileSync(join(user, "settings.json"), JSON.stringify(settings));
// A remote window takes a program's path only from the settings of its machine.
writeFileSync(join(machine, "settings.json"), JSON.stringify({ "bt.path": process.env.BTC }));
writeFileSync(
  join(folder, "main.bt"),
  `agent Bot { action walk(); action stroll(); }
test walks for T { tick(1s) => running [start walk]; }
tree T<Bot> { sequence {
walk();
} }`,
);

const options = { env: { ...process.env, HOME: home, EXTENSIONS_GALLERY: "{}" } };
const folders = ["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
const flags = [...folders, "--disable-telemetry", "--disable-update-check"];
execFileSync("code-server", [...flags, "--install-extension", "behavior-trees.vsix"], options);
const serving = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-workspace-trust"];
const server = spawn("code-server", [...flags, ...serving], { ...options, detached: true });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

async function address() {
  for await (const line of createInterface(server.stdout)) {
    const found = line.match(/http:\/\/127\.0\.0\.1:\d+/);
    if (found) return found[0];
  }
  assert.fail("code-server did not start");
}

async function pictureShows(page, text) {
  for (let tries = 0; tries < 100; tries++, await sleep(200)) {
    for (const frame of page.frames()) {
      const source = await frame.evaluate("document.querySelector('img[alt=\"The tree\"]')?.src").catch(() => "");
      if (source && atob(source.split(",")[1]).includes(text)) return console.log(`ok: a picture with ${text}`);
    }
  }
  assert.fail(`no picture shows ${text}`);
}

const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
try {
  await page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
  const see = async (what, selector) => {
    await page.locator(selector).first().waitFor();
    console.log(`ok: ${what}`);
  };
  await page.goto(`${await address()}/?folder=${encodeURIComponent(folder)}`);
  await page.getByRole("treeitem", { name: "main.bt" }).dblclick();

  await page.locator(".codelens-decoration a", { hasText: "Run" }).click();
  await see("a test run from its lens", ".notification-list-item :text('test walks passed')");
  await page.locator(".codelens-decoration a", { hasText: "Draw" }).click();
  await pictureShows(page, "walk()");

  await page.locator(".view-line", { hasText: /^walk\(\);$/ }).click();
  await page.keyboard.press("End");
  await page.keyboard.type("\nstro", { delay: 100 });
  await see("an error as one types", ".squiggly-error");
  await see("a completion", ".suggest-widget .focused :text('stro')");
  await page.keyboard.press("Tab");
  await pictureShows(page, "stroll()");
} finally {
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  await browser.close();
  process.kill(-server.pid);
  rmSync(home, { recursive: true, maxRetries: 10 });
}
