// A proof that is dropped on the page or opened there is verified, in a dialog over any view.
import { ask, messageOf } from "./api";
import { button, h } from "./dom";
import { mostFileBytes } from "./transport";

/** A proof is text or zstd frames. A name such as graphs.g6.zst belongs to something else. */
export async function isProof(file: File): Promise<boolean> {
  const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 20).arrayBuffer()));
  if (start.startsWith("lastmove-proof ")) return true;
  const namedOtherwise = /\.zstd?$/i.test(file.name) && !/proof/i.test(file.name);
  return start.startsWith("\x28\xb5\x2f\xfd") && !namedOtherwise;
}

function inBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^.*?base64,|^data:$/, ""));
    reader.onerror = () => reject(new Error("the file cannot be read"));
    reader.readAsDataURL(file);
  });
}

export async function checkProof(file: File): Promise<void> {
  document.querySelector<HTMLDialogElement>("dialog.proof")?.close();
  const checking = new AbortController();
  const outcome = h("p", { class: "outcome", role: "status" }, "Verifying…");
  const details = h("pre");
  const close = button({}, () => dialog.close(), "Cancel");
  const title = h("h2", {}, file.name);
  const dialog = h("dialog", { class: "proof", "aria-label": "Proof" }, title, outcome, details);
  dialog.append(close);
  dialog.addEventListener("close", () => {
    checking.abort();
    dialog.remove();
  });
  // The page's keys would act on the game behind it.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();

  const conclude = (kind: string, text: string): void => {
    outcome.classList.add(kind);
    outcome.textContent = text[0].toUpperCase() + text.slice(1);
    close.textContent = "Close";
  };
  try {
    if (file.size > mostFileBytes) {
      const most = `${Math.round(mostFileBytes / 2 ** 20)} MB`;
      throw new Error(`this page takes proofs of up to ${most}; lastmove verify takes larger ones`);
    }
    const { valid, report } = await ask(
      "verify",
      { name: file.name, bytes: await inBase64(file) },
      {
        signal: checking.signal,
        onProgress: ({ nodes }) => {
          outcome.textContent = `Verifying… ${nodes.toLocaleString("en")} steps`;
        },
      },
    );
    const [first, ...rest] = report.trimEnd().split("\n");
    details.textContent = rest.map((line) => line.slice(2)).join("\n");
    conclude(valid ? "valid" : "rejected", first);
  } catch (error) {
    conclude("undecided", `Not verified, and not rejected. ${messageOf(error)}.`);
  }
}

/** Adds a button for those who cannot drop, and takes the files that no view has taken. */
export function offerProofChecks(place: HTMLElement): void {
  const picker = h("input", { type: "file", hidden: true, "aria-label": "Proof file" });
  picker.addEventListener("change", () => {
    const file = picker.files?.item(0);
    if (file) void checkProof(file);
    picker.value = "";
  });
  place.before(
    button({ class: "verify" }, () => picker.click(), "Verify a proof"),
    picker,
  );
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files.item(0);
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    void checkProof(file);
  });
}
