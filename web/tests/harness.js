// A headless browser, and a user's ways to work the page.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export { serve } from "./forms.js";

/** A browser's program, from a variable of the environment or else from the PATH. */
export function findBrowser(variable, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const places = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? places.find(existsSync);
  assert.ok(found, `the tests need ${names[0]} on the PATH, or its path in ${variable}`);
  return found;
}

export function launch() {
  const unused = ["gpu", "quic", "background-networking", "component-update", "sync"];
  const args = unused.map((feature) => `--disable-${feature}`);
  return chromium.launch({ executablePath: findBrowser("CHROMIUM", "chromium"), args });
}

/** How long to wait for the page, in milliseconds. */
const patience = Number(process.env.PATIENCE ?? 30_000);

export class User {
  /** Errors in the page, and requests to anywhere but its server. */
  faults = [];

  static async arrive(browser, url) {
    const user = new User();
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({
      viewport: { width: 1366, height: 800 },
      permissions,
      hasTouch: true,
      reducedMotion: "reduce",
    });
    page.setDefaultTimeout(patience);
    page.on("pageerror", (error) => user.faults.push(error.message));
    page.on("console", (note) => {
      if (["error", "warning"].includes(note.type())) user.faults.push(note.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(new URL(".", user.url))) user.faults.push(request.url());
    });
    return Object.assign(user, { page, url });
  }

  /** Goes to a link with these settings. Where it can, it does so in the open page, which is quicker. */
  async visit(settings = {}) {
    const entries = Object.entries(settings).map(([name, value]) => [
      name,
      typeof value === "string" ? value : JSON.stringify(value),
    ]);
    const hash = `#${new URLSearchParams(entries)}`;
    if (!this.page.url().startsWith(this.url)) return this.follow(this.url + hash);
    await this.page.locator("main .view").waitFor();
    await this.page.evaluate(async (hash) => {
      const window = document.defaultView;
      window.history.replaceState(null, "", hash);
      window.dispatchEvent(new window.HashChangeEvent("hashchange"));
      window.scrollTo(0, 0);
      await new Promise((resolve) => window.requestAnimationFrame(resolve));
    }, hash);
    await this.settles();
  }

  /** Waits until the board has caught up with the state. */
  settles() {
    return this.page.locator("main .view:not(.busy)").waitFor();
  }

  /** Loads the page afresh. */
  async follow(link) {
    await this.page.goto("about:blank");
    await this.page.goto(link);
    await this.settles();
  }

  async copyLink() {
    await this.press("Copy link");
    await this.sees("header", "Copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  sees(selector, hasText) {
    return this.page.locator(selector).filter({ hasText }).first().waitFor();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** Waits until the elements have exactly these texts. */
  async reads(selector, texts) {
    const read = () => this.page.locator(selector).allTextContents();
    await this.until(async () => (await read()).map((text) => text.trim()), texts);
  }

  /** Waits until the graph's elements of a kind are exactly these. */
  marked(selector, expected, key = "id") {
    const read = ([selector, key]) =>
      document
        .querySelector(".canvas")
        ?._cyreg.cy.$(selector)
        .map((each) => each.data(key));
    return this.until(() => this.page.evaluate(read, [selector, key]), expected);
  }

  async until(read, expected) {
    const due = Date.now() + patience;
    for (;;) {
      try {
        return assert.deepEqual(await read(), expected);
      } catch (error) {
        if (Date.now() > due) throw error;
      }
      await this.page.waitForTimeout(40);
    }
  }

  /** Where a vertex ("v3") or an edge ("e3") is in the window. */
  async placeOf(id) {
    await this.settles();
    return this.page.locator(".canvas").evaluate((canvas, id) => {
      const element = canvas._cyreg.cy.getElementById(id);
      const { x, y } = element.isEdge() ? element.renderedMidpoint() : element.renderedPosition();
      const box = canvas.getBoundingClientRect();
      return { x: box.left + x, y: box.top + y };
    }, id);
  }

  async hover(id) {
    const { x, y } = await this.placeOf(id);
    await this.page.mouse.move(x, y);
  }

  async click(...ids) {
    for (const id of ids) {
      await this.hover(id);
      await this.page.mouse.down();
      await this.page.mouse.up();
    }
  }

  /** Clicks the paper of the drawing at each of these places. */
  async draw(...places) {
    for (const [x, y] of places) await this.page.click(".paper", { position: { x, y } });
  }

  hasValue(label, value) {
    return this.until(() => this.field(label).inputValue(), value);
  }

  async reload() {
    await this.page.reload();
    await this.settles();
  }

  async upload(name, content) {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    await this.page.locator(".setup input[type=file]").setInputFiles(file);
  }

  async fitsItsWidth() {
    const overflow = () =>
      document.documentElement.scrollWidth - document.documentElement.clientWidth;
    assert.equal(await this.page.evaluate(overflow), 0);
  }
}
