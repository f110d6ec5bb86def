import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

const writing = { view: "write", engine: "none" };

export const writeTests = {
  async "marks a fault in its place, and plays the game once it is mended"(user) {
    await user.visit({ ...writing, input: "path:3" });
    await user.sees(".verdict", "First wins");
    await user
      .field("Rules")
      .fill(
        "game mine\nset taken\nmove v in V - taken do taken += v # é\nleft wins if |takn| == 2",
      );
    await user.reads(".code mark", ["takn"]);
    await user.sees(".refused .rule-editor .message", "did you mean 'taken'");
    await user.press("Line 4");
    await user.page.keyboard.type("taken");
    await user.reads(".code mark", []);
    await user
      .field("Rules")
      .fill("game mine\nset taken\nmove v in V - taken do taken += v\nmover wins if |taken| == 2");
    await user.sees(".view:not(.stale) .verdict", "Second wins");
    await user.click("v0", "v2");
    await user.sees(".verdict", "Second has won");

    await user.reload();
    await user.sees(".verdict", "Second has won");
    const saving = user.page.waitForEvent("download");
    await user.press("Save the rules");
    const saved = await saving;
    assert.equal(saved.suggestedFilename(), "mine.game");
    assert.equal(
      await readFile(await saved.path(), "utf8"),
      `${await user.field("Rules").inputValue()}\n`,
    );
  },

  async "marks a fault that only play finds, and keeps markup as text"(user) {
    const written = "# <img src=x>\ngame mine\nnumbers h\nmove v in V do h[v] -= 1";
    await user.visit({ ...writing, written, input: "path:2" });
    await user.sees(".code .faulty", "move v in V");
    assert.equal(await user.page.locator("img").count(), 0);
    await user.field("Rules").fill("");
    await user.sees(".refused .rule-editor .message", "game");
  },

  async "starts from each game of the library, and undo brings the draft back"(user) {
    const draft = "game draft\nset S\nmove v in V - S do S += v";
    await user.visit(writing);
    const menu = user.field("Start from an example");
    const names = await menu
      .locator("option")
      .evaluateAll((all) => all.slice(2).map(({ value }) => value));
    assert.ok(names.length >= 14);
    for (const name of names) {
      await menu.selectOption(name);
      await user.sees(".code", `game ${name}`);
      await user.sees(".view:not(.stale) .verdict", "with best play");
    }
    await user.visit({ ...writing, written: draft });
    await menu.selectOption("new");
    await user.press("Undo");
    await user.hasValue("Rules", draft);
  },

  async "opens a rule file, which Play keeps in its menu"(user) {
    await user.visit({ game: "node-kayles", engine: "none", input: "path:3" });
    await user.upload(
      "all.game",
      "\uFEFFgame all-of-them\r\nset S\r\nmove v in V - S do S += v\r\n",
    );
    await user.hasValue("Game", "own rules");
    await user.field("Game").selectOption("durak");
    await user.field("Game").selectOption("own rules");
    await user.click("v0", "v1");
    await user.reads(".played", ["0", "1"]);
    await user.press("Change the rules");
    await user.sees(".code", "game all-of-them");
    await user.hasValue("Board", "path:3");
    const wide = "\uFEFF# Für Anfänger\r\ngame wide\r\nset S\r\nmove v in V - N[S] do S += v\r\n";
    await user.upload("wide.game", Buffer.from(wide, "utf16le"));
    await user.sees(".code", "# Für Anfängergame wide");
    await user.sees(".view:not(.stale) .verdict", "First wins");
  },
};
