import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { serve } from "./harness.js";

const analysing = { game: "node-kayles", engine: "none" };
const tooHard = { ...analysing, input: "queens:18" };

export const playTests = {
  async "opens on an example, and the engine punishes a bad move"(user) {
    await user.visit();
    await user.sees(".verdict", "First wins with best play");
    await user.field("Board").fill("path:3");
    await user.reads(".moves .move", ["0", "1", "2"]);
    await user.field("Show every move's value").check();
    await user.marked(".badge", ["L", "W", "L"], "label");
    await user.click("v0");
    await user.sees(".verdict", "Second has won");
    await user.reads(".played", ["0", "2"]);
    await user.press("Undo");
    await user.sees(".verdict", "First wins with best play");
    await user.click("v1");
    await user.sees(".verdict", "First has won");

    await user.field("Misère: the last move loses").check();
    await user.marked(".badge", ["W", "L", "W"], "label");
  },

  async "explains an illegal click, and a link restores the game"(user) {
    await user.visit({ ...analysing, input: "cycle:7", misere: true });
    await user.sees(".turn", "First to move");
    await user.click("v0", "v1");
    await user.sees(".status .message", /adjacent/);
    await user.click("v3");
    await user.reads(".played", ["0", "3"]);
    await user.follow(await user.copyLink());
    await user.reads(".played", ["0", "3"]);
    await user.reads(".moves .move", ["5"]);
    assert.ok(await user.field("Misère: the last move loses").isChecked());

    await user.visit({ v: "2" });
    await user.sees("#trouble", "newer lastmove");
    await user.visit({ ...analysing, input: "path:3", moves: ["0", "1"] });
    await user.sees(".status .message", /adjacent/);
    await user.reads(".played", ["0"]);
  },

  async "plays a written game for a score, and takes changes to its rules"(user) {
    await user.visit({ ...analysing, game: "domination", input: "path:3", values: true });
    await user.sees(".verdict", "A score of 1 with best play");
    await user.marked(".badge", ["2", "1", "2"], "label");
    await user.press("Change the rules");
    const rules = user.field("Rules");
    await rules.fill(
      "game mine\nparameter k = 2\nset S\nmove v in V - S do S += v; score += k\nleft maximises",
    );
    await user.sees(".verdict", "A score of 6 with best play");
    await user.field("k").fill("5");
    await user.sees(".verdict", "A score of 15 with best play");
    await user.follow(await user.copyLink());
    await user.sees(".verdict", "A score of 15 with best play");
    await user.click("v0", "v1", "v2");
    await user.sees(".verdict", "The score is 15");
  },

  async "takes moves on edges, and moves of two clicks"(user) {
    await user.visit({ ...analysing, game: "arc-kayles", input: "path:6" });
    await user.sees(".turn", "First to move");
    await user.click("e0", "v4", "v3");
    await user.reads(".played", ["0-1", "3-4"]);

    await user.field("Game").selectOption("uif");
    await user.reads(".moves .move", ["1", "1/2"]);
    await user.click("v1");
    await user.reads(".choice .move", ["1", "1/2"]);
    await user.click("v2");
    await user.marked(".deleted", ["v2"]);

    await user.field("Game").selectOption("trail-trap");
    await user.sees(".moves .move", "5-4");
    await user.click("v2", "v3", "e0", "v1", "v4");
    await user.reads(".played", ["2-3", "0-1", "3-4"]);
  },

  async "reads pasted, dropped and compressed files, and keeps names as text"(user) {
    const name = "<img src=x onerror=alert(1)>";
    await user.visit({ ...analysing, input: "path:2" });
    const graph = { vertices: 3, edges: [[0, 1]], labels: [name, "b", "c"] };
    await user.field("Board").fill(JSON.stringify(graph));
    await user.marked(".vertex", graph.labels, "label");
    await user.click("v0");
    await user.reads(".played", [JSON.stringify(name)]);
    await user.sees(".caption", name);
    assert.equal(await user.page.locator("img").count(), 0);

    await user.field("Board").fill("p edge 2 1\ne 1 9");
    await user.sees(".setup .message", /2: /);
    await user.reads(".played", [JSON.stringify(name)]);

    const dataTransfer = await user.page.evaluateHandle(() => {
      const dropped = new DataTransfer();
      const position = '{"game":"uir","vertices":3,"edges":[[0,1],[1,2]],"tokens":[1]}';
      dropped.items.add(new File([position], "walk.json"));
      return dropped;
    });
    await user.page.dispatchEvent(".stage", "drop", { dataTransfer });
    await user.reads(".moves .move", ["0", "2"]);
    assert.equal(await user.field("Game").inputValue(), "uir");

    const file = {
      name: "g.edges.gz",
      mimeType: "application/gzip",
      buffer: gzipSync("p q\nq r\n"),
    };
    await user.page.setInputFiles("input[type=file]", file);
    await user.press("Use the default");
    await user.reads(".moves .move", ["q"]);
    await user.follow(await user.copyLink());
    await user.marked(".vertex", ["p", "q", "r"], "label");
  },

  async "plays on a graph that is drawn by clicking"(user) {
    await user.visit({ ...analysing, input: "path:2", values: true });
    await user.sees(".turn", "First to move");
    await user.press("Draw");
    await user.press("Clear");
    const spots = [150, 300, 450, 600].map((x) => ({ position: { x, y: 200 } }));
    for (const spot of [0, 1, 2, 3, 0, 1, 2, 1, 3]) await user.page.click(".paper", spots[spot]);
    await user.press("Delete vertex");
    await user.press("Play on it");
    await user.marked(".badge", ["L", "W", "L"], "label");
    assert.equal(
      await user.field("Board").inputValue(),
      '{"vertices":3,"edges":[[0,1],[2,1]],"directed":false}',
    );
  },

  async "works with the keyboard alone"(user) {
    const { keyboard } = user.page;
    await user.visit({ ...analysing, input: "grid:3x3" });
    await user.sees(".turn", "First to move");
    await user.page.getByRole("button", { name: "Draw" }).focus();
    for (const key of ["Tab", "ArrowRight", "ArrowRight", "ArrowDown", "Enter"])
      await keyboard.press(key);
    await user.reads(".played", ["4"]);
    await keyboard.press("u");
    await user.reads(".played.undone", ["4"]);
    await keyboard.type("rv");
    await user.reads(".move .value", ["loss", "loss", "loss", "loss"]);
    await keyboard.press("b");
    await user.reads(".played", ["4", "0"]);
    await user.field("Type a move").fill("8");
    await keyboard.press("Enter");
    await user.reads(".played", ["4", "0", "8"]);
  },

  async "shows a long search's progress, and cancels it"(user) {
    await user.visit(tooHard);
    await user.sees(".progress", /[1-9][\d,]* nodes/);
    await user.press("Cancel");
    await user.sees(".verdict", "unknown");
    await user.sees(".turn", "cancelled");
  },

  async "says unknown at a limit, where the engine does not guess"(user) {
    const { url } = user;
    const hasty = await serve("--time", "100ms");
    try {
      user.url = hasty.url;
      await user.visit({ ...tooHard, engine: "first", values: true });
      await user.sees(".turn", "time limit");
      await user.sees(".verdict", "unknown");
      await user.sees(".move .value", "unknown");
      await user.reads(".played, .value.win, .value.loss", []);
    } finally {
      hasty.stop();
      user.url = url;
    }
  },

  async "takes taps on a phone after a scroll"(user) {
    await user.page.setViewportSize({ width: 360, height: 640 });
    await user.visit({ ...analysing, input: "queens:5" });
    await user.sees(".turn", "First to move");
    for (const [scroll, vertex] of [
      [0, 12],
      [130, 15],
    ]) {
      await user.page.evaluate((top) => document.documentElement.scrollTo({ top }), scroll);
      const { x, y } = await user.placeOf(`v${vertex}`);
      await user.page.touchscreen.tap(x, y);
      await user.sees(".played", `${vertex}`);
    }
    await user.fitsItsWidth();
  },
};
