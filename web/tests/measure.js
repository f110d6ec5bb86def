// For bench/suites/site.py: times the site in Chromium on the requests of standard input, which
// are a line each. It prints a line for each of five first visits, and then for each request.
import { text } from "node:stream/consumers";
import { askSite, serveSite } from "./forms.js";
import { launch } from "./harness.js";

const requests = (await text(process.stdin)).trimEnd().split("\n");
const browser = await launch();
const session = await browser.newBrowserCDPSession();
const site = await serveSite("--no-theory", "--memory", "512M");

/** The processor time is that of the page's process, with its workers and its compiler. */
async function timed(work) {
  const spent = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo;
  const before = new Map((await spent()).map(({ id, cpuTime }) => [id, cpuTime]));
  const began = Date.now();
  const answer = await work();
  const seconds = (Date.now() - began) / 1000;
  const pages = (await spent()).filter(({ type }) => type === "renderer");
  const cpu = pages.reduce((sum, { id, cpuTime }) => sum + cpuTime - (before.get(id) ?? 0), 0);
  return { seconds, cpu, ...answer };
}

async function firstAnswer(page) {
  await page.goto(site.url);
  await page.locator(".verdict").filter({ hasText: "wins" }).waitFor();
}

for (let visit = 0; visit < 5; visit++) {
  const page = await browser.newPage();
  console.log(JSON.stringify(await timed(() => firstAnswer(page))));
  await page.close();
}
const page = await browser.newPage();
await firstAnswer(page);
for (const request of requests) {
  const solve = () => timed(() => askSite(page, "solve", JSON.parse(request)));
  console.log(JSON.stringify({ first: await solve(), again: await solve() }));
}
site.stop();
await browser.close();
