// The page from end to end. The views' tests share one server and one browser.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { boardTests } from "./boards.js";
import { durakTests } from "./durak.js";
import { launch, serve, User } from "./harness.js";
import { playTests } from "./play.js";
import { proofTests } from "./proofs.js";
import { readingTests } from "./reading.js";
import { reductionsTests } from "./reductions.js";
import { stateTests } from "./state.js";
import { valueTests } from "./values.js";
import { writeTests } from "./write.js";

const browser = await launch();
const server = await serve();
const user = await User.arrive(browser, server.url);

describe("the page", () => {
  after(async () => {
    server.stop();
    await browser.close();
  });
  const views = {
    Play: playTests,
    "The state": stateTests,
    Reading: readingTests,
    "The board": boardTests,
    Values: valueTests,
    Write: writeTests,
    Reductions: reductionsTests,
    Durak: durakTests,
    "A proof": proofTests,
  };
  for (const [view, tests] of Object.entries(views)) {
    for (const [name, run] of Object.entries(tests)) {
      test(`${view} ${name}`, async () => {
        await user.page.setViewportSize({ width: 1366, height: 800 });
        await run(user);
        assert.deepEqual(user.faults.splice(0), []);
      });
    }
  }
});
