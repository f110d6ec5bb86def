// What only the static site has to get right.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { askSite, serveSite, siteFolder } from "./forms.js";
import { launch, User } from "./harness.js";

const browser = await launch();
after(() => browser.close());

async function onSite(options, run) {
  const site = await serveSite(...options);
  const user = await User.arrive(browser, site.url);
  try {
    await run(user, site);
    assert.deepEqual(user.faults, []);
  } finally {
    site.stop();
    await user.page.close();
  }
}

const isKept = (user) =>
  user.until(() => user.page.evaluate(() => navigator.serviceWorker.controller !== null), true);
const built = (name) => readFileSync(join(siteFolder, name));

async function solve(user, game, text) {
  const { result } = await askSite(user.page, "open", { game, text, layout: false });
  return askSite(user.page, "solve", { position: result.position });
}

test("the site is under 3 MB compressed", () => {
  const sizes = readdirSync(siteFolder).map((name) => gzipSync(built(name)).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 3 * 2 ** 20, sizes.join(" + "));
});

test("after one visit a link works offline, with Graphviz's layout", () =>
  onSite([], async (user, site) => {
    await user.visit();
    await isKept(user);
    site.stop();
    await user.follow(`${site.url}?time=30#game=node-kayles&input=random:12,0.3,1&engine=none`);
    await user.sees(".verdict", "wins with best play");
    const request = { game: "node-kayles", text: "random:12,0.3,1" };
    assert.deepEqual((await askSite(user.page, "open", request)).result.notes, []);
  }));

test("a new version takes the place of the kept one", () =>
  onSite([], async (user, site) => {
    await user.visit();
    await isKept(user);
    const index = String(built("index.html")).replace("</footer>", "Renewed</footer>");
    site.replaced.set("index.html", index);
    site.replaced.set("offline.js", String(built("offline.js")).replace(/[0-9a-f]{64}/, "next"));
    await user.page.evaluate(
      async () => void (await (await navigator.serviceWorker.ready).update()),
    );
    await user.until(async () => {
      await user.follow(site.url);
      return (await user.page.locator("footer").textContent()).includes("Renewed");
    }, true);
    assert.equal((await user.page.evaluate(() => document.defaultView.caches.keys())).length, 1);
  }));

test("a search that outgrows its memory or the stack is unknown, and the next is answered", () =>
  onSite(["--memory", "16M", "--no-theory"], async (user) => {
    await user.visit();
    const written = "game long\nnumber n = 0\nmove v in V if n < 1000000 do n += 1";
    const opened = await askSite(user.page, "open", { written, text: "path:1" });
    const deep = await askSite(user.page, "solve", { position: opened.result.position });
    assert.equal(deep.limit ?? deep.result.limit, "memory");
    // Written out, its edge would take 2^32 bytes and a few, which 32 bits take for the few.
    const edges = [[0, 1, 2 ** 24 + 3]];
    const wide = {
      game: "partizan-edge-geography",
      vertices: 2,
      edges,
      tokens: [0, 1],
      misere: true,
    };
    const { result } = await askSite(user.page, "solve", { position: JSON.stringify(wide) });
    assert.deepEqual([result.winner, result.limit], ["unknown", "memory"]);
    assert.equal((await solve(user, "node-kayles", "queens:8")).result.winner, "first");
  }));

test("a solver that does not arrive is reported", () =>
  onSite([], async (user, site) => {
    site.replaced.set("solver.bin", "<p>Not found</p>");
    await user.page.goto(user.url);
    await user.sees("#trouble", "The solver cannot start");
  }));

test("a limit in the address that is no number is refused", () =>
  onSite(["--memory=lots"], async (user) => {
    await user.page.goto(user.url);
    await user.sees("#trouble", "'memory' must be a number of MB");
  }));
