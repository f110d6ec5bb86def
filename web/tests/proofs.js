import { readFileSync } from "node:fs";
import { inProject } from "./forms.js";

const stored = readFileSync(inProject("tests/data/proof-v1/nimber.proof"));

/** A claim with none of its steps. */
function unfinished(name) {
  const position = { version: 1, name, game: "node-kayles", vertices: 2, edges: [] };
  return `lastmove-proof 1\n${JSON.stringify(position)}\nwinner first\n`;
}

async function drop(user, selector, name, content) {
  const carry = ([name, bytes]) => {
    const carried = new DataTransfer();
    carried.items.add(new File([new Uint8Array(bytes)], name));
    return carried;
  };
  const dataTransfer = await user.page.evaluateHandle(carry, [name, [...Buffer.from(content)]]);
  await user.page.dispatchEvent(selector, "drop", { dataTransfer });
}

const choose = (user, name, buffer) =>
  user.field("Proof file").setInputFiles({ name, mimeType: "application/octet-stream", buffer });

export const proofTests = {
  async "is verified wherever it is dropped, and leaves the game as it was"(user) {
    await user.visit({ game: "node-kayles", input: "path:3", engine: "none", moves: ["0"] });
    await user.reads(".played", ["0"]);
    for (const place of ["main .view", "header"]) {
      await drop(user, place, "download", stored);
      await user.sees("dialog .valid", "Valid: first player wins, nimber 2");
      await user.sees("dialog pre", "position: node-kayles, normal play");
      await user.page.keyboard.press("u");
      await user.press("Close");
      await user.reads("dialog", []);
    }
    await user.reads(".played", ["0"]);
  },

  async "is rejected if it is damaged or unfinished, and undecided if it is too new or large"(
    user,
  ) {
    await user.visit();
    await choose(user, "cut.proof", stored.subarray(0, -9));
    await user.sees("dialog .rejected", "cut short");
    await drop(user, "main .view", "<b>claim</b>.txt", unfinished("<b>bold</b>"));
    await user.sees("dialog .rejected", "it has yet to show");
    await user.reads("dialog h2", ["<b>claim</b>.txt"]);
    await choose(user, "empty", Buffer.alloc(0));
    await user.sees("dialog .rejected", "line 1");
    await choose(user, "future.proof", Buffer.from("lastmove-proof 99\n"));
    await user.sees("dialog .undecided", "use a newer lastmove");
    const dropHuge = () => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(65 << 20)], "huge.proof"));
      return dataTransfer;
    };
    const dataTransfer = await user.page.evaluateHandle(dropHuge);
    await user.page.dispatchEvent("header", "drop", { dataTransfer });
    await user.sees("dialog .undecided", /takes proofs of up to (3|64) MB/);
    await user.page.keyboard.press("Escape");
    await user.reads("dialog", []);
  },
};
