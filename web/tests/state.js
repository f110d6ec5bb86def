// Nothing that the user has entered is lost, and no answer is shown for anything else.
import assert from "node:assert/strict";

const analysing = { game: "node-kayles", engine: "none" };
const [a, b, c] = [150, 300, 450].map((x) => [x, 200]);

export const stateTests = {
  async "keeps a drawing through another game, misère, a reload and Back"(user) {
    await user.visit({ ...analysing, input: "path:2" });
    await user.press("Draw");
    await user.press("Clear");
    await user.draw(a, b, c, a, b);
    await user.field("Game").selectOption("arc-kayles");
    await user.field("Misère: the last move loses").check();
    await user.reload();
    await user.marked(".vertex, edge", ["v0", "v1", "v2", "e0"]);
    await user.sees(".verdict", "Second wins");
    await user.press("Undo");
    await user.sees(".verdict", "First wins");
    await user.page.goBack();
    await user.hasValue("Game", "node-kayles");
    await user.press("Undo the stroke");
    await user.marked(".vertex, edge", ["v0", "v1", "v2"]);
    await user.page.keyboard.press("Control+Shift+Z");
    await user.marked("edge", ["e0"]);
    await user.press("Play on it");
    await user.reads(".moves .move", ["0", "1", "2"]);
  },

  async "takes moves and edits back in one order, and keeps the lines that were tried"(user) {
    await user.visit({ ...analysing, input: "path:7", moves: ["0"] });
    await user.click("v2", "v4");
    await user.reads(".played", ["0", "2", "4"]);
    await user.field("Board").fill("cycle:3");
    await user.reads(".played", []);
    await user.field("Show every move's value").check();
    await user.press("Undo");
    await user.hasValue("Board", "path:7");
    await user.reads(".move", ["6 win"]);
    await user.page.goBack();
    await user.reads(".played.undone", ["4"]);
    await user.click("v5");
    await user.reads(".played", ["0", "2", "5"]);
    await user.follow(await user.copyLink());
    await user.press("3. 4");
    await user.reads(".played", ["0", "2", "4"]);
    await user.page.keyboard.type("uuu");
    await user.reads(".played:not(.undone)", ["0"]);
  },

  async "undoes a word of typing as one step"(user) {
    await user.visit({ ...analysing, input: "path:3" });
    await user.field("Board").selectText();
    await user.page.keyboard.type("empty:56");
    await user.marked("#v55", ["v55"]);
    await user.press("Undo");
    await user.hasValue("Board", "path:3");
    await user.press("Redo");
    await user.hasValue("Board", "empty:56");
  },

  async "undoes no further than the browser has steps"(user) {
    await user.visit({ view: "reductions", formula: "?" });
    await user.field("Formula").evaluate((field) => {
      const { InputEvent } = document.defaultView;
      for (let step = 1; step <= 55; step++) {
        field.value = `?${step}`;
        field.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
      }
      field.blur();
    });
    const steps = await user.page.evaluate(() =>
      Math.min(55, document.defaultView.history.length - 1),
    );
    await user.page.keyboard.type("u".repeat(56));
    await user.hasValue("Formula", `?${55 - steps || ""}`);
    await user.until(() => user.page.getByRole("button", { name: "Undo" }).isDisabled(), true);
  },

  async "keeps the graph and the tokens on the way through the menu of games"(user) {
    await user.visit({ ...analysing, game: "uir", input: "path:5", tokens: "3" });
    for (const game of ["upr", "durak", "qbf", "node-kayles", "dir"]) {
      await user.field("Game").selectOption(game);
      if (game === "durak") await user.field("Board").fill("6S / 7S trump=H");
    }
    await user.hasValue("Board", "path:5");
    await user.reads(".moves .move", ["2", "4"]);
    await user.field("Game").selectOption("durak");
    await user.hasValue("Board", "6S / 7S trump=H");
  },

  async "keeps the tokens when the board is edited, or says why it cannot"(user) {
    await user.visit({ ...analysing, game: "uir", input: "path:5", tokens: "3" });
    await user.field("Board").fill("path:4");
    await user.reads(".moves .move", ["2"]);
    await user.field("Board").fill("path:3");
    await user.sees('.refused [data-key="tokens"] .message', /^Tokens: .*3/);
    await user.press("Place Tokens by clicking");
    await user.click("v1");
    await user.hasValue("Tokens", "1");
    await user.reads(".moves .move", ["0", "2"]);

    const position = (vertices) =>
      JSON.stringify({
        game: "upr",
        vertices,
        edges: [
          [0, 1],
          [1, 2],
          [2, 3],
        ],
        tokens: [0, 3],
      });
    await user.field("Board").fill(position(4));
    await user.hasValue("Tokens", "0,3");
    await user.press("Place Tokens by clicking");
    await user.click("v2", "v0");
    await user.reads(".moves .move", ["1", "3"]);
    await user.field("Board").fill(position(5));
    await user.marked("#v4", ["v4"]);
    await user.reads(".moves .move", ["1", "3"]);
  },

  async "keeps tokens and heights on their vertices while the graph is drawn"(user) {
    await user.visit({ ...analysing, game: "upr", input: "path:4", heights: "1,2,1,2" });
    await user.press("Draw");
    await user.click("v1");
    await user.press("Delete vertex");
    await user.draw([40, 40]);
    await user.hasValue("Heights", "1,1,2,1");
    await user.marked(".first, .second", ["0", "3"], "label");
    await user.sees(".view:not(.stale)");
  },

  async "gives a drawing the direction that it is shown with"(user) {
    await user.visit({ ...analysing, input: "path:4" });
    await user.press("Draw");
    await user.draw([40, 40]);
    await user.field("Game").selectOption("dir");
    await user.field("Tokens").fill("3");
    await user.reads(".moves .move", ["2"]);
    await user.sees(".verdict", "First wins");
    await user.marked(".arc", []);

    await user.press("Clear");
    await user.draw(a, b, c, a, b, b, c);
    await user.marked(".arc", ["e0", "e1"]);
    await user.press("Play on it");
    await user.field("Game").selectOption("upr");
    await user.sees(
      ".refused .setup .message",
      "Undirected partizan geography is played on undirected",
    );
    await user.press("Draw");
    await user.marked("edge", ["e0", "e1"]);
    await user.marked(".arc", []);
    await user.sees(".view:not(.stale) .verdict", "First wins");
  },

  async "dims the answer for refused input, which takes no move and survives a reload"(user) {
    await user.visit({ ...analysing, input: "path:3" });
    await user.sees(".verdict", "First wins");
    await user.field("Board").fill("path:x");
    await user.sees('.refused [aria-invalid="true"]');
    const opacity = () =>
      user.page
        .locator(".verdict")
        .evaluate((verdict) => document.defaultView.getComputedStyle(verdict).opacity);
    await user.until(opacity, "0.3");
    await user.click("v1");
    await user.reads(".played", []);
    await user.reload();
    await user.hasValue("Board", "path:x");
    await user.reads(".verdict", [""]);
    await user.press("Undo");
    await user.sees(".verdict", "First wins");
    await user.until(opacity, "1");
  },

  async "keeps each view's work through the tabs, Back and a reload"(user) {
    await user.visit({ ...analysing, input: "cycle:5" });
    await user.press("Reductions");
    await user.field("Formula").fill("∃x1 (x1)");
    await user.press("Durak");
    await user.reload();
    await user.page.goBack();
    await user.hasValue("Formula", "∃x1 (x1)");
    await user.press("Play");
    await user.hasValue("Board", "cycle:5");
    assert.match(await user.copyLink(), /input=cycle/);
  },

  async "keeps the winner when the search for the values is cancelled"(user) {
    // Theory gives the winner of an odd board at once, but not the value of each move.
    await user.visit({ ...analysing, input: "queens:19", values: true });
    await user.sees(".verdict", "First wins");
    await user.press("Cancel");
    await user.sees(".turn", "cancelled");
    await user.reads(".verdict", ["First wins with best play"]);
    await user.field("Show every move's value").uncheck();
    await user.reads(".verdict", ["First wins with best play"]);
  },
};
