// What is on a board can be read, and a click does one thing or says why not.
import assert from "node:assert/strict";

const analysing = { game: "node-kayles", engine: "none" };
const projector = { width: 1280, height: 720 };

/** The least size of a vertex's label in pixels, and whether the last move is in sight. */
function sightOf(canvas) {
  const { cy } = canvas._cyreg;
  const sizes = cy
    .$(".vertex")
    .not(".bead")
    .map((vertex) => vertex.data("fontSize"));
  const inSight = cy.$(".last").some((mark) => {
    const { x, y } = mark.isEdge() ? mark.renderedMidpoint() : mark.renderedPosition();
    return x > 0 && y > 0 && x < cy.width() && y < cy.height();
  });
  return { label: Math.round(Math.min(...sizes) * cy.zoom()), inSight, width: cy.width() };
}

export const boardTests = {
  async "gives each of two crossing edges its own value, which plays it"(user) {
    await user.visit({ ...analysing, game: "arc-kayles", input: "king:3x3", values: true });
    await user.sees(".move .value");
    const badges = await user.page
      .locator(".canvas")
      .evaluate((canvas) =>
        canvas._cyreg.cy
          .$(".badge")
          .map((badge) => ({ id: badge.id(), ...badge.data(), ...badge.position() })),
      );
    const listed = await user.page.locator(".move").allTextContents();
    assert.deepEqual(
      badges.map(({ label }) => label),
      listed.map((move) => (move.endsWith("win") ? "W" : "L")),
    );
    for (const [at, { x, y }] of badges.entries()) {
      assert.ok(badges.slice(0, at).every((other) => Math.hypot(other.x - x, other.y - y) >= 19));
    }
    await user.click(badges[listed.findIndex((move) => move.startsWith("1-3"))].id);
    await user.reads(".played", ["1-3"]);
  },

  async "plays one move for a double click or tap"(user) {
    const { mouse } = user.page;
    await user.visit({ ...analysing, input: "empty:6" });
    const twice = (selector) => user.page.locator(selector).first().dblclick({ delay: 60 });
    await twice(".move");
    await user.settles();
    await user.sees(".verdict", "wins");
    await twice(".primary");
    await user.settles();
    assert.equal(await user.page.locator(".played").count(), 2);

    // Each click on the one vertex would be a move.
    const written = "game stack\nnumbers h = 9\nmove v in V if h[v] > 0 do h[v] -= 1";
    await user.visit({ ...analysing, written, input: "path:2" });
    const [first, second] = [await user.placeOf("v0"), await user.placeOf("v1")];
    await mouse.dblclick(first.x, first.y);
    // The taps bear their own times, however slowly they are delivered.
    const device = await user.page.context().newCDPSession(user.page);
    const now = Date.now() / 1000;
    for (const step of [0, 1, 2, 3]) {
      const [type, touchPoints] = step % 2 ? ["touchEnd", []] : ["touchStart", [second]];
      await device.send("Input.dispatchTouchEvent", {
        type,
        touchPoints,
        timestamp: now + step / 20,
      });
    }
    await user.settles();
    await user.reads(".played", ["0", "1"]);
  },

  async "explains an illegal click in every kind of game"(user) {
    const words = { game: "edge-geography", format: "words", input: "ab\nbc\nca\nad" };
    for (const [settings, clicks, cause] of [
      [{ game: "arc-kayles", moves: ["0-1"] }, ["e1"], /1-2|0-1/],
      [{ game: "arc-kayles" }, ["v1", "v3"], /no edge/],
      [{ game: "arc-kayles", moves: ["0-1"] }, ["v0"], /No legal move takes the vertex 0/],
      [{ game: "edge-geography", tokens: "0" }, ["e2"], /stands on 0/],
      [{ game: "edge-geography", tokens: "0" }, ["v3"], /no edge/],
      [{ game: "edge-geography", tokens: "1", moves: ["1-2"] }, ["e1"], /already used/],
      [{ ...words, moves: ["ab"] }, ["e2"], /must start with/],
      [{ game: "domineering", input: "grid:2x2" }, ["e0"], /0-1/],
      [{ game: "clobber", "set.black": "0", "set.white": "1" }, ["v3"], /No legal move takes/],
      [{ game: "uif", tokens: "0" }, ["v1", "v4"], /4/],
    ]) {
      await user.visit({ ...analysing, input: "path:5", ...settings });
      await user.click(...clicks);
      await user.sees(".status .message", cause);
    }
  },

  async "follows a reduction's play at a size to read, and takes the whole screen"(user) {
    await user.page.setViewportSize(projector);
    const sight = () => user.page.locator(".canvas").evaluate(sightOf);
    for (const chain of ["qbf-to-upf", "qbf-to-edge-geography"]) {
      await user.visit({ view: "reductions", chain, formula: "∃x1 ∀x2 (x1 ∨ x2) ∧ (x1 ∨ ¬x2)" });
      for (let choice = 0; choice < 2; choice++) {
        await user.press("Next choice");
        await user.settles();
        const { label, inSight } = await sight();
        assert.ok(label >= 12 && inSight, chain);
      }
    }
    await user.press("Whole screen");
    await user.until(async () => (await sight()).label >= 20, true);
    await user.press("Step");
    await user.settles();
    const { inSight, width } = await sight();
    assert.ok(inSight && width >= projector.width);
    assert.equal(await user.page.locator(".log li:visible").count(), 1);
    await user.page.keyboard.press("f");
    await user.field("Formula").waitFor();
  },

  async "fits the deal of a reduction, or follows its cards"(user) {
    await user.page.setViewportSize(projector);
    await user.visit({ view: "reductions", chain: "qbf-to-durak" });
    const hidden = (selector) =>
      user.page.locator(".scroller").evaluate((scroller, selector) => {
        const room = scroller.getBoundingClientRect();
        const boxes = [...scroller.querySelectorAll(selector)].map((dot) =>
          dot.getBoundingClientRect(),
        );
        const outside = ({ left, right, top, bottom }) =>
          left < room.left || right > room.right || top < room.top || bottom > room.bottom;
        return [boxes.length > 0, boxes.filter(outside).length];
      }, selector);
    await user.press("To the end");
    await user.sees(".verdict", "has won");
    await user.until(() => hidden(".dot.last"), [true, 0]);
    await user.press("Fit");
    await user.until(() => hidden(".dot, .rank, .suit"), [true, 0]);
  },

  async "has targets for a finger on a phone"(user) {
    await user.page.setViewportSize({ width: 360, height: 640 });
    for (const settings of [
      { view: "write" },
      { view: "reductions" },
      { ...analysing, game: "trail-trap", input: "cycle:4", moves: ["0-1"] },
    ]) {
      await user.visit(settings);
      const small = await user.page
        .locator("button, select, summary, .tick, input:not([type=checkbox])")
        .evaluateAll((controls) =>
          controls
            .filter(
              (each) =>
                each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44,
            )
            .map((each) => each.outerHTML),
        );
      assert.deepEqual(small, []);
      await user.fitsItsWidth();
    }
    await user.visit({ ...analysing, input: "cycle:24" });
    const { x, y } = await user.placeOf("v0");
    await user.page.touchscreen.tap(x, y + 21);
    await user.reads(".played", ["0"]);
  },
};
