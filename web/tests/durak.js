import assert from "node:assert/strict";

const view = "durak";

function click(user, place, card) {
  return user.page.locator(`${place} [data-key="${card}"]`).click();
}

export const durakTests = {
  async "opens with a value on every playable card"(user) {
    await user.visit({ view });
    await user.reads(".of-first .value", ["loss", "draw", "win", "win", "loss", "loss"]);
    await user.reads(".of-second .value", []);
    await click(user, ".felt", "KS");
    await user.sees(".status .message", "KS is the defender's card");
  },

  async "deals by clicking and plays, at a phone's width"(user) {
    await user.page.setViewportSize({ width: 360, height: 640 });
    await user.visit({ view });
    await user.press("Clear");
    await click(user, ".pack", "9H");
    await click(user, ".switch", "second");
    await click(user, ".pack", "6D");
    await user.reads(".of-first .value", ["win"]);
    await click(user, ".switch", "D");
    await user.reads(".of-first .value", ["draw"]);
    await click(user, ".felt", "9H");
    await user.reads(".of-second .value", ["draw"]);
    await user.reads(".action", ["Take loss"]);
    await user.fitsItsWidth();
    assert.ok((await user.page.locator(".felt .card").first().boundingBox()).width >= 44);

    await user.follow(await user.copyLink());
    await user.reads(".of-second .value", ["draw"]);
    await click(user, ".felt", "6D");
    await click(user, ".felt", "done");
    await user.sees(".verdict", "Drawn");
    await user.field("Pack").selectOption("52");
    await user.press("Random deal");
    await user.until(() => user.page.locator(".felt .card").count(), 12);
    await user.fitsItsWidth();
  },

  async "asks whether a card beats or passes, and plays by keyboard"(user) {
    await user.visit({ view, first: "7H 8C 9C", second: "7S 6D", trump: "S", moves: ["7H"] });
    await user.sees(".of-second .value");
    await user.field("The defender may pass the attack on (perevodnoy)").check();
    await user.press("Restart");
    await user.sees(".of-first", "leads");
    await user.page.locator('.felt [data-key="7H"]').press("Enter");
    await user.sees(".of-second", "defends");
    await user.page.keyboard.press("Enter");
    await user.reads(".choice .move > :first-child", ["7S", "pass 7S"]);
    await click(user, ".choice", "pass 7S");
    await user.sees(".of-first", "defends");
    await user.reads(".played", ["7H", "pass 7S"]);
  },

  async "marks mistakes, and keeps the record whatever is touched"(user) {
    const moves = ["9H", "AH", "done", "10D", "take"];
    const faults = [
      "4. Second: 10D turns a win into a draw; 7S wins",
      "5. First: take turns a draw into a loss; 6S draws",
    ];
    await user.visit({ view, first: "6S 9H KH", second: "7S AH 10D", moves });
    await user.reads(".fault", faults);
    await user.reads(".mistake", ["10D", "take"]);
    await user.sees(".review", "Move 5 settled the result.");

    await click(user, ".switch", "D");
    await user.reads(".played", moves);
    await click(user, ".switch", "S");
    await click(user, ".pack", "9H");
    await user.sees(".status .message", "9H");
    await click(user, ".pack", "9H");
    await user.reads(".fault", faults);

    await click(user, ".review", "3");
    await user.reads(".undone", ["10D", "take"]);
    await user.reload();
    await user.reads(".played", moves);
    await click(user, ".felt", "7S");
    await user.reads(".variation", ["4. 10D take"]);
    await user.sees(".review", "No move changed the result.");
    await user.page.click(".variation");
    await user.reads(".fault", faults);
  },

  async "has the link of an empty table after Clear"(user) {
    await user.visit({ view, moves: ["7C"] });
    await user.press("Clear");
    await user.follow(await user.copyLink());
    await user.reads(".dealing .switch [data-key=first]", ["First, who leads (0)"]);
    await user.reads(".felt .card, .played, .owner", []);
  },

  async "keeps large hands on the table at a projector's size"(user) {
    await user.page.setViewportSize({ width: 1280, height: 720 });
    const pack = [..."SHDC"].flatMap((suit) =>
      "6 7 8 9 10 J Q K A".split(" ").map((r) => r + suit),
    );
    for (const [leaders, all] of [
      [14, 20],
      [14, 28],
      [30, 36],
    ]) {
      const [first, second] = [pack.slice(0, leaders), pack.slice(leaders, all)];
      await user.visit({ view, first: first.join(" "), second: second.join(" "), moves: ["6S"] });
      await user.until(() => user.page.locator(".felt .card").count(), all);
      const spill = (felt) => [
        felt.scrollHeight - felt.clientHeight,
        felt.scrollWidth - felt.clientWidth,
      ];
      assert.deepEqual(await user.page.locator(".felt").evaluate(spill), [0, 0]);
    }
  },

  async "takes a game with a stock as it was played"(user) {
    await user.visit({ view, pack: "24", hand: "2" });
    await user.press("Enter a game");
    for (const card of ["9H", "JH", "10H", "QH", "9S"]) await click(user, ".pack", card);
    await user.sees(".talon", "Stock of 20");
    await user.sees(".verdict", "Winner unknown");
    for (const card of ["9H", "10H", "done"]) await click(user, ".felt", card);
    await user.sees(".naming", "Which card did First draw?");
    await user.reads(".felt .open, .action, .review:not([hidden])", []);
    await click(user, ".naming", "AC");
    await user.sees(".naming", "Which card did Second draw?");
    await user.reload();
    await click(user, ".naming", "KD");
    await user.sees('.of-first [data-key="AC"]');
    await click(user, ".felt", "KD");
    await user.reads(".played", ["9H", "10H", "done", "KD"]);
  },

  async "judges a game once the last card of its stock is known"(user) {
    // Two cards of the pack are not named yet.
    const first = "9H 10H JH QH KH AH 9D 10D JD QD KD AD 9C 10C JC QC KC AC 10S";
    const deal = { first: "AS", second: `${first} JS`, stock: "9S", whole: true, pack: "24" };
    await user.visit({ view, ...deal, hand: "1", moves: ["AS", "take", "done"] });
    await user.reads(".naming .move", ["Q♠\uFE0E", "K♠\uFE0E"]);
    await click(user, ".naming", "KS");
    await user.reads(".talon span", ["Q♠\uFE0E", "9♠\uFE0E"]);
    await user.sees(".review", "No move changed the result.");
    await user.sees(".verdict", "Second wins");
  },
};
