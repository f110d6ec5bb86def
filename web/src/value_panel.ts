// The outcome class, value, nimber or length of the position on the board.
import { ask, messageOf } from "./api";
import type { GameInfo, Valued } from "./api";
import { button, field, h, Latest, refill, select, whenTyped } from "./dom";
import type { Match } from "./match";
import { showMessage } from "./messages";

const captions: Record<string, string> = {
  value: "Canonical form",
  outcome: "Outcome class",
  nimber: "Nimber",
  length: "Length of best play",
};

/** Once something is chosen, it is found again after every move. */
export function valuePanel(match: Match, game: () => GameInfo | undefined): HTMLElement {
  const latest = new Latest();
  const choice = select([["", "Nothing more"], ...Object.entries(captions)], () => void follow());
  const beside = whenTyped(
    h("input", { placeholder: "such as {1|-1} or ^*" }),
    () => void follow(),
  );
  const besideField = field("Played beside the value", beside);
  const facts = h("div", { class: "facts", role: "status" });
  const message = h("p", { class: "message", role: "alert" });
  const cancel = button({ "aria-label": "Cancel this search" }, () => stop("Cancelled."), "Cancel");
  const progress = h(
    "div",
    { class: "progress" },
    h("progress", { "aria-label": "Value" }),
    cancel,
  );
  const section = h(
    "section",
    {},
    field("Also find", choice),
    besideField,
    progress,
    facts,
    message,
  );
  let asked = "";

  function stop(why: string): AbortSignal {
    progress.hidden = true;
    refill(facts, []);
    showMessage(message, why);
    return latest.next();
  }

  function show({ limit, facts: found, thermograph }: Valued): void {
    stop(limit ? `The ${limit} limit was reached.` : "");
    const source = `data:image/svg+xml,${encodeURIComponent(thermograph ?? "")}`;
    refill(facts, [
      ...found.map(({ name, text }) => h("p", {}, `${name}: `, h("b", {}, text))),
      thermograph && h("img", { src: source, alt: "The thermograph" }),
    ]);
  }

  async function follow(): Promise<void> {
    const offered = game()?.quantities ?? [];
    for (const option of choice.options)
      option.disabled = option.value !== "" && !offered.includes(option.value);
    const quantity = offered.includes(choice.value) && !match.stale ? choice.value : "";
    section.hidden = offered.length === 0;
    besideField.hidden = !quantity || !offered.includes("value");
    const request = {
      quantity,
      position: match.shown?.position,
      moves: match.moves,
      beside: besideField.hidden ? "" : beside.value,
    };
    if (JSON.stringify(request) === asked) return;
    asked = JSON.stringify(request);
    const signal = stop("");
    if (!quantity || !request.position) return;
    progress.hidden = false;
    try {
      show(await ask("value", request, { signal }));
    } catch (error) {
      if (!signal.aborted) stop(messageOf(error));
    }
  }

  match.onChange(() => void follow());
  return section;
}
