// A short visit in Firefox. Playwright drives only its own build of it, so this uses Puppeteer.
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { serveSite } from "./forms.js";
import { findBrowser } from "./harness.js";

test("Firefox searches, cancels, and then answers offline", async (context) => {
  const executablePath = findBrowser("FIREFOX", "firefox-esr", "firefox");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 90_000 });
  context.after(() => browser.close());
  const site = await serveSite();
  context.after(() => site.stop());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const matches = (selector, pattern) =>
    new RegExp(pattern).test(document.querySelector(selector)?.textContent);
  const sees = (selector, { source }) => page.waitForFunction(matches, {}, selector, source);

  await page.goto(`${site.url}#game=node-kayles&input=queens:18&engine=none`);
  await sees(".progress", /[1-9][\d,]* nodes/);
  await page.keyboard.press("Escape");
  await sees(".verdict", /unknown/i);

  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  site.stop();
  await page.goto("about:blank");
  await page.goto(`${site.url}#game=node-kayles&input=queens:10&engine=none`);
  await sees(".verdict", /Second wins with best play/);
});
