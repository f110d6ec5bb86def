// A game with playing cards: two open hands, and between them the table and the stock.
import type { DealData, Player, StateView } from "../api";
import { targetsOf } from "../clicks";
import type { Target, Value } from "../clicks";
import { button, classes, h, refill } from "../dom";
import type { Match } from "../match";
import { playerTag, valueTag } from "../words";
import { actionButtons } from "./card_actions";
import { cardFace, cardLabel, cardName, suits } from "./card_face";
import { handOf, pilesOf, stockOf } from "./card_places";

const longestRow = 8;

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
    const centre = h("div", {}, middle, this.stock(deal, view));
    refill(this.element, [this.hand(deal, view, "second"), centre, this.hand(deal, view, "first")]);
  }

  private stock(deal: DealData, view: StateView): HTMLElement | undefined {
    const cards = stockOf(view).map((id) => {
      const { suit, rank, unnamed } = deal.cards[id];
      return unnamed ? h("span", { class: "back" }, "?") : cardLabel(suit, rank);
    });
    if (cards.length === 0) return undefined;
    return h("p", { class: "talon" }, h("b", {}, `Stock of ${cards.length}`), ...cards);
  }

  private hand(deal: DealData, view: StateView, player: Player): HTMLElement {
    const order = (id: number): number => {
      const { suit, rank, unnamed } = deal.cards[id];
      return unnamed ? 1000 : (suit === deal.trump ? suits.length : suit) * 100 + rank;
    };
    const cards = handOf(view, player).toSorted((a, b) => order(a) - order(b));
    const { state } = this.match;
    const active = state?.to_move === player && !state.winner;
    const row = h(
      "div",
      { class: "cards", role: "group", "aria-label": `The ${player} player's hand` },
      ...cards.map((id) => this.card(deal, id)),
    );
    // Two rows hold any hand, if need be with the cards overlapping.
    const columns = cards.length > longestRow ? Math.ceil(cards.length / 2) : cards.length;
    row.style.setProperty("--columns", String(Math.max(columns, 1)));
    return h(
      "div",
      {
        class: classes(
          "hand",
          `of-${player}`,
          active && "active",
          cards.length > longestRow && "large",
        ),
      },
      h("p", {}, playerTag(player), active && ` ${view.turn}`),
      row,
    );
  }

  private card(deal: DealData, id: number): HTMLElement {
    const { suit, rank, spelt, unnamed } = deal.cards[id];
    if (unnamed)
      return h("div", { class: "card back", role: "img", "aria-label": "Not named yet" }, "?");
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
