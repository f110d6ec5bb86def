// Input is read as it was meant, or refused with the page's own means to settle it.
import assert from "node:assert/strict";

const analysing = { game: "node-kayles", engine: "none", input: "path:2" };

export const readingTests = {
  async "refuses a mistyped family, and does not take a family for a word"(user) {
    await user.visit(analysing);
    for (const [typed, cause] of [
      ["peterson:5,2", "did you mean 'petersen'"],
      ["Petersen:5,2", "did you mean 'petersen'"],
      ["queens 8", "no family 'queens 8'"],
      ["hexagons:5,2", "the menu lists the families"],
    ]) {
      await user.field("Board").fill(typed);
      await user.sees(".refused .setup .message", cause);
    }
    await user.field("Examples").selectOption({ label: "A chain of countries" });
    await user.sees(".move", "Austria");
    await user.field("Board").fill("queens:2");
    await user.marked(".vertex", ["0", "1", "2", "3"], "label");
    await user.press("Undo");
    await user.hasValue("Format", "words");
    await user.field("Board").fill("a b\nb c\nc a");
    await user.marked(".vertex", ["a", "b", "c"], "label");
  },

  async "settles each doubt with a button in its message"(user) {
    const trap = { ...analysing, game: "trail-trap" };
    for (const [settings, remedy, vertices, edges] of [
      [{ input: "0 1\n1 0" }, "Adjacency matrix", 2, 1],
      [{ input: "here there\nOslo Bergen\nBergen Bodo" }, "Header", 3, 2],
      [{ input: "here there\nOslo Bergen\nBergen Bodo" }, "No header", 5, 3],
      [{ input: "Oslo,Bergen\noslo,Bodo\nBergen,Bodo" }, "Merge the names", 3, 3],
      [{ input: "p edge 3 5\ne 1 2\ne 2 3" }, "Ignore the counts", 3, 2],
      [{ ...trap, input: "a b\nb a\nb c" }, "Two edges", 3, 3],
      [{ ...trap, input: "a b\nb a\nb c" }, "One edge", 3, 2],
      [{ ...trap, input: "0 2 0 0\n2 0 0 0\n0 0 0 1\n0 0 1 0" }, "Count parallel edges", 4, 3],
    ]) {
      await user.visit({ ...analysing, ...settings });
      assert.doesNotMatch(await user.page.locator(".refused .setup").innerText(), /--/);
      await user.press(remedy);
      await user.sees(".view:not(.stale)");
      const count = (canvas) => [".vertex", "edge"].map((kind) => canvas._cyreg.cy.$(kind).length);
      assert.deepEqual(
        await user.page.locator(".canvas").evaluate(count),
        [vertices, edges],
        remedy,
      );
    }
    await user.follow(await user.copyLink());
    await user.marked("edge", ["e0", "e1", "e2"]);
    await user.field("Board").fill("0 3\n3 0");
    await user.sees(".reading summary", /reading$/);
  },

  async "reads another encoding, attributes, and arcs both ways in a directed game"(user) {
    await user.visit(analysing);
    await user.upload("towns.csv", Buffer.from("from,to\nKöln,Oslo\n", "latin1"));
    await user.press("windows-1252");
    await user.marked(".vertex", ["Köln", "Oslo"], "label");

    await user.visit({ ...analysing, game: "uir", input: "graph { a [h=1]; b [h=2]; a -- b }" });
    await user.page.getByText("Options of reading").click();
    await user.field("Attribute with the heights").fill("h");
    await user.marked(".badge.number", ["1", "2"], "label");

    await user.visit({ ...analysing, game: "dir", input: "a b\nb a\nb c", tokens: "b" });
    await user.reads(".moves .move", ["a", "c"]);
  },

  async "takes the tokens and the misère that a bare graph gives"(user) {
    await user.visit({ ...analysing, game: "uir" });
    await user
      .field("Board")
      .fill('{"vertices":3,"edges":[[0,1],[1,2]],"tokens":[1],"misere":true}');
    await user.reads(".moves .move", ["0", "2"]);
    await user.sees(".verdict", "Second wins");
    assert.ok(await user.field("Misère: the last move loses").isChecked());
  },

  async "plays the moves that an input gives, also once it is edited"(user) {
    const position = (vertices) =>
      JSON.stringify({ game: "node-kayles", vertices, edges: [], after: ["1"] });
    await user.visit(analysing);
    await user.field("Board").fill(position(2));
    await user.reads(".moves .move", ["0"]);
    await user.field("Board").fill(position(3));
    await user.reads(".moves .move", ["0", "2"]);
  },

  async "names games, formats and reductions in its menus, and prints x2 as it is"(user) {
    for (const view of ["play", "reductions"]) {
      await user.visit({ view });
      const names = await user.page.locator("option").allTextContents();
      assert.ok(names.includes("Undirected partizan geography"));
      assert.deepEqual(
        names.filter((name) => /\b[du][ip][rf]\d?\b|-to-|\bqbf\b|\bgp-/i.test(name)),
        [],
      );
    }
    const widths = await user.page.locator(".sheet .note").evaluate((note) =>
      [["x1 x2"], ["x1 ", "x", "2"]].map((parts) => {
        note.replaceChildren(
          ...parts.map((text) =>
            Object.assign(document.createElement("bdi"), { textContent: text }),
          ),
        );
        for (const part of note.children)
          Object.assign(part.style, {
            display: "inline-block",
            whiteSpace: "pre",
            fontKerning: "none",
            fontSize: "100px",
          });
        return Math.round(
          [...note.children].reduce((sum, part) => sum + part.getBoundingClientRect().width, 0),
        );
      }),
    );
    assert.equal(widths[0], widths[1]);
  },
};
