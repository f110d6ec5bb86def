// Asks which card was drawn, while a game is entered with a stock whose order is not known yet.
import type { Player } from "../api";
import { cardLabel, cardName } from "../boards/card_face";
import { handOf } from "../boards/card_places";
import { button, h, refill } from "../dom";
import type { Match } from "../match";
import { playerTag } from "../words";

/** Who holds the first card to be drawn that has no name. */
export function drawerOf({ shown, state, stale }: Match): Player | undefined {
  if (stale || !state || shown?.board.kind !== "cards") return undefined;
  const next = shown.board.cards.findIndex(({ unnamed }) => unnamed);
  return (["first", "second"] as const).find((player) => handOf(state.view, player).includes(next));
}

/** It lies on the table, and holds up the play until the card has its name. */
export function namingBox(match: Match, name: (card: string) => void): HTMLElement {
  const box = h("div", { class: "naming", role: "group", "aria-label": "The card drawn" });
  match.onChange(() => {
    const drawer = drawerOf(match);
    if (!drawer !== !match.picker) {
      return match.setPicker(drawer ? { prompt: "", picked: [], pick: () => undefined } : null);
    }
    box.hidden = !drawer;
    if (!drawer || match.shown?.board.kind !== "cards") return;
    const cards = match.shown.board.cards
      .filter(({ unnamed }) => unnamed)
      .map(({ suit, rank, spelt }) => {
        const attributes = { class: "move", "data-key": spelt, "aria-label": cardName(suit, rank) };
        return button(attributes, () => name(spelt), cardLabel(suit, rank));
      });
    refill(box, [h("b", {}, "Which card did ", playerTag(drawer), " draw?"), ...cards]);
  });
  return box;
}
