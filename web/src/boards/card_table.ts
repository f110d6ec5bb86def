// A game with playing cards: two open hands and the table between them.
import type { DealData, Player, StateView } from "../api";
import { targetsOf } from "../clicks";
import type { Target, Value } from "../clicks";
import { button, classes, h, refill } from "../dom";
import type { Match } from "../match";
import { playerTag, valueTag } from "../words";
import { actionButtons } from "./card_actions";
import { cardFace, cardName, suits } from "./card_face";
import { handOf, pilesOf } from "./card_places";

export class CardTable {
  readonly element = h("div", { class: "felt" });
  private targets = new Map<Target, Value | undefined>();

  constructor(private readonly match: Match) {}

  show(deal: DealData, view: StateView): void {
    this.targets = targetsOf(this.match.choices);
    const pairs = pilesOf(view).map((pile) =>
      h("div", { class: "pair" }, ...pile.map((id) => this.card(deal, id))),
    );
    const trump = deal.trump === null ? undefined : suits.at(deal.trump);
    const sign = trump && h("b", { class: classes(trump.red && "red") }, trump.sign);
    const middle = h(
      "div",
      { class: "middle" },
      h("p", { class: "trump", title: trump?.name }, sign, trump ? "Trump" : "No trump"),
      h("div", { class: "pairs", role: "group", "aria-label": "Table" }, ...pairs),
      h("div", { class: "actions" }, ...actionButtons(this.match)),
    );
    refill(this.element, [this.hand(deal, view, "second"), middle, this.hand(deal, view, "first")]);
  }

  private hand(deal: DealData, view: StateView, player: Player): HTMLElement {
    const order = (id: number): number => {
      const { suit, rank } = deal.cards[id];
      return (suit === deal.trump ? suits.length : suit) * 100 + rank;
    };
    const cards = handOf(view, player).toSorted((a, b) => order(a) - order(b));
    const { state } = this.match;
    const active = state?.to_move === player && !state.winner;
    return h(
      "div",
      { class: classes("hand", `of-${player}`, active && "active", cards.length > 8 && "large") },
      h("p", {}, playerTag(player), active && ` ${view.turn}`),
      h(
        "div",
        { class: "cards", role: "group", "aria-label": `The ${player} player's hand` },
        ...cards.map((id) => this.card(deal, id)),
      ),
    );
  }

  private card(deal: DealData, id: number): HTMLElement {
    const { suit, rank, spelt } = deal.cards[id];
    const target = `c${id}`;
    const open = this.targets.has(target);
    const value = this.targets.get(target);
    const attributes = {
      class: classes("card", open && "open", this.match.clicks.includes(target) && "picked"),
      "data-key": spelt,
      "aria-label": cardName(suit, rank) + (value ? `: ${value}` : ""),
      tabindex: open ? 0 : -1,
    };
    const click = (): void => this.match.click(target, spelt);
    return button(attributes, click, cardFace(suit, rank), valueTag(value));
  }
}
