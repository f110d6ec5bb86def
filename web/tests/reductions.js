import assert from "node:assert/strict";

const view = "reductions";

export const reductionsTests = {
  async "lights the formula from the gadgets, and the gadgets from the formula"(user) {
    await user.visit({ view });
    await user.sees(".truth", "The formula is true, so First wins");
    await user.page.getByText("clause 2", { exact: true }).hover();
    await user.marked(".gadget.lit", ["clause 2"], "gadget");
    await user.page.locator(".quantifier").nth(2).focus();
    await user.marked(".gadget.lit", ["variable 3"], "gadget");
    await user.hover("v1");
    await user.reads(".literal.lit", ["x1", "¬x1"]);
  },

  async "fills in the assignment and explains each move"(user) {
    await user.visit({ view });
    await user.field("Formula").fill("exists a forall b: (a | b) & (a | !b)");
    await user.sees(".sheet .note", "a is x1, b is x2");
    await user.reads(".quantifier small", ["unset", "unset"]);
    await user.press("Step");
    await user.sees(".log li", "First sets x1 true");
    await user.reads(".clause b", ["true", "true"]);

    await user.press("Undo");
    await user.reads(".quantifier small", ["unset", "unset"]);
    await user.click("v2");
    await user.sees(".log li", "First sets x1 false");
    await user.sees(".verdict", "Second wins, by the reduction");
    await user.press("Next choice");
    await user.sees(".log li", "Second sets x2");
    await user.press("To the end");
    await user.sees(".verdict", "Second has won");

    const log = await user.page.locator(".log li").allTextContents();
    await user.follow(await user.copyLink());
    await user.reads(".log li", log);
    assert.equal(await user.page.locator(".clause.false").count(), 1);
  },

  async "runs chains and reductions to durak, and lets the engine reply"(user) {
    await user.visit({ view, formula: "∃x1 ∀x2 (x1 ∨ x2) ∧ (¬x1 ∨ x2)" });
    await user.field("Reduction").selectOption("qbf-to-node-kayles");
    await user.field("Then").selectOption("node-kayles-to-clique-forming");
    await user.sees(".sheet .note", /^Clique-forming on/);
    await user.sees(".truth", "The formula is false, so Second wins");

    await user.field("Reduction").selectOption("sat-to-durak-defence");
    await user.sees(".source .message", /universal/);
    await user.field("Formula").fill("p cnf 2 2\n1 2 0\n-1 2 0");
    await user.sees(".truth", "The formula is true, so Second wins");
    await user.field("Mode").selectOption("second");
    await user.page.locator('.dot[data-key="x2:1"]').hover();
    await user.reads(".literal.lit", ["x2", "x2"]);
    await user.page.locator('.dot[data-key="x1:1"]').click();
    await user.sees(".log li", "Second sets x1");
  },

  async "reads formulas as people type them, and says where one goes wrong"(user) {
    await user.visit({ view, chain: "qbf-to-node-kayles" });
    for (const [typed, clauses] of [
      ["\\exists x_1, x_2. (x_1 \\lor \\neg x_2)(x_2)", ["x1 ∨ ¬x2", "x2"]],
      ["E p q p or not q", ["x1 ∨ ¬x2"]],
      ["∃x₃ x₃ ∧ ¬x₃", ["x3", "¬x3"]],
    ]) {
      await user.field("Formula").fill(typed);
      await user.reads(".clause > span", clauses);
    }
    await user.field("Formula").fill("(a & b) | c");
    await user.sees(".source .message", "column 4: expected ∨ or ), but found '&'");
    await user.field("Formula").fill("a | b & c");
    await user.sees(".source .message", "needs brackets");
    await user.page.setViewportSize({ width: 360, height: 640 });
    await user.fitsItsWidth();
  },

  async "takes the usual spellings of a quantifier, and refuses a slip in one"(user) {
    const matrix = "(x1|x2)&(!x1|!x2)";
    await user.visit({ view, chain: "qbf-to-node-kayles", formula: matrix });
    await user.sees(".truth", "is true");
    for (const prefix of [
      "exists x1 Forall x2",
      "There exists x1 such that for all x2:",
      "EXISTS x_{1} FOR EVERY x2,",
      "(∃x1)(∀x2)",
      "Ex1 Ax2",
    ]) {
      await user.field("Formula").fill(`${prefix} ${matrix}`);
      await user.settles();
      await user.reads(".source .message", [""]);
      await user.sees(".truth", "is false");
    }
    for (const [formula, cause] of [
      [`exists x1 forll x2 ${matrix}`, "column 11: 'forll' is neither a quantifier nor"],
      [`exists x1 a x2 ${matrix}`, "'a' is neither"],
      [`exsts x1 ${matrix}`, "is the first word a quantifier?"],
      [`forll ${matrix}`, "is the first word a quantifier?"],
      ["exists x1 forall x2 (x1|y2)&(!x1|!x2)", "column 25: no quantifier binds y2"],
      ["(x) & (x')", "a negation is written"],
    ]) {
      await user.field("Formula").fill(formula);
      await user.sees(".refused .source .message", cause);
    }
  },

  async "offers only chains that are not refused"(user) {
    const offered = () => user.field("Then").last().locator("option").allTextContents();
    const formula = "∃x1 ∀x2 (x1 ∨ x2)";
    await user.visit({ view, formula, chain: "qbf-to-node-kayles,node-kayles-to-clique-forming" });
    await user.until(offered, ["nothing more", "General position, achievement"]);
    await user.visit({
      view,
      formula,
      chain: "qbf-to-misere-node-kayles,node-kayles-to-clique-forming",
    });
    await user.until(offered, ["nothing more", "General position, avoidance"]);
    await user.visit({ view, formula, chain: "qbf-to-dpf" });
    await user.sees(".sheet .note", "partizan");
    assert.equal(await user.field("Then").count(), 0);
  },

  async "gets through the clauses of edge geography by Next choice"(user) {
    await user.visit({ view, formula: "∃x1 ∀x2 (x1 ∨ x2)", chain: "qbf-to-edge-geography" });
    let presses = 0;
    for (; !(await user.page.locator(".verdict").textContent()).includes("has won"); presses++) {
      assert.ok(presses < 8, "it makes no headway");
      await user.press("Next choice");
      await user.settles();
    }
    assert.ok(presses >= 3);
    await user.sees(".log li", "clause 1");
  },

  async "makes an only move at once off the script of durak, and soon gives up the search"(user) {
    await user.visit({ view, chain: "qbf-to-durak", engine: "second" });
    // No card of the second player's beats this one.
    await user.field("Type a move").fill("d4:5");
    await user.page.keyboard.press("Enter");
    await user.reads(".log .played", ["d4:5", "take"]);
    await user.sees(".turn", "a short search found nothing");
    await user.sees(".verdict", "unknown");
    await user.press("Search again");
    await user.press("Cancel");
    await user.sees(".turn", "cancelled");
  },
};
