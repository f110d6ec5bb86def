import assert from "node:assert/strict";

export const valueTests = {
  async "follow the play, also beside a typed value"(user) {
    await user.visit({ game: "snort", input: "path:3", engine: "none" });
    await user.field("Also find").selectOption("Canonical form");
    await user.sees(".facts", "value: {2|-2}");
    await user.sees(".facts", "temperature: 2");
    const picture = user.page.locator(".facts img");
    await user.until(() => picture.evaluate((image) => image.naturalWidth > 0), true);
    await user.click("v0");
    await user.sees(".facts", "value: {1|0}");
    await user.field("Played beside the value").fill("-1");
    await user.sees(".facts", "value: {0|-1}");
    await user.field("Played beside the value").fill("{1|");
    await user.sees(".side .message", "should come");
    assert.equal(await picture.count(), 0);
    await user.field("Played beside the value").fill("");
    await user.field("Also find").selectOption("Length of best play");
    await user.sees(".facts", "length: 1");
    await user.field("Also find").selectOption("Nothing more");
  },
};
