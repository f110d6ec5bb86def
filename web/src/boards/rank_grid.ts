// Durak with any suits, as Bonnet draws it: a column for each suit and a row for each rank, rising
// upwards. The first player's cards are discs and the second's are rings.
import type { DealData, StateView } from "../api";
import { targetsOf } from "../clicks";
import { button, classes, h, refill } from "../dom";
import { gadgetColour, gadgetOf } from "../gadgets";
import type { Spotlight } from "../gadgets";
import type { Match } from "../match";
import { valueMarks } from "../words";
import { actionButtons } from "./card_actions";
import { handOf, pilesOf, stockOf } from "./card_places";

function inCell(element: HTMLElement, row: number | string, column: number | string): HTMLElement {
  element.style.gridRow = String(row);
  element.style.gridColumn = String(column);
  return element;
}

function ascending(numbers: number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}

export class RankGrid {
  private readonly grid = h("div", { class: "rank-grid" });
  private readonly actions = h("div", { class: "actions" });
  private readonly scroller = h("div", { class: "scroller" }, this.grid);
  private readonly following = button(
    { "aria-pressed": "true" },
    () => this.setFollowing(true),
    "Follow",
  );
  private followed?: StateView;
  readonly element = h(
    "div",
    { class: "ranks following" },
    h(
      "div",
      { class: "zoom" },
      button({}, () => this.setFollowing(false), "Fit"),
      this.following,
    ),
    this.scroller,
    h(
      "div",
      { class: "toolbar" },
      h(
        "p",
        {},
        "A column is a suit and a row a rank. Discs are First's cards, rings Second's, and squares are on the table.",
      ),
      this.actions,
    ),
  );

  constructor(
    private readonly match: Match,
    private readonly spotlight?: Spotlight,
  ) {
    spotlight?.wire(this.grid);
    new ResizeObserver(() => this.follow()).observe(this.scroller);
  }

  show(deal: DealData, view: StateView): void {
    const suits = ascending(deal.cards.map(({ suit }) => suit));
    const ranks = ascending(deal.cards.map(({ rank }) => rank)).reverse();
    const columns = suits.map((suit, at) => {
      const { role = "", suit_name = "" } = deal.cards.find((card) => card.suit === suit) ?? {};
      const name = h("span", {}, suit_name, suit === deal.trump && " (trump)");
      const column = h("div", { class: "suit", "data-gadget": gadgetOf(role), title: role }, name);
      column.style.setProperty("--tint", gadgetColour(gadgetOf(role), 92));
      column.style.setProperty("--strong", gadgetColour(gadgetOf(role), 72));
      return inCell(column, `1 / ${ranks.length + 2}`, at + 2);
    });
    const rows = ranks.map((rank, at) =>
      inCell(h("span", { class: "rank" }, `${rank}`), at + 1, 1),
    );

    const targets = targetsOf(this.match.choices);
    const stock = stockOf(view);
    const places = new Map<number, string>([
      ...handOf(view, "first").map((id) => [id, "first"] as const),
      ...handOf(view, "second").map((id) => [id, "second"] as const),
      ...stock.map((id) => [id, "stock"] as const),
      ...pilesOf(view).flatMap((pile) => pile.map((id) => [id, "down"] as const)),
    ]);
    const played = this.match.state?.history.flatMap((move) => move.played);
    const last = played?.at(-1)?.index;
    const cards = deal.cards.map(({ suit, rank, spelt, role }, id) => {
      const target = `c${id}`;
      const value = targets.get(target);
      const attributes = {
        class: classes(
          "dot",
          places.get(id) ?? "spent",
          targets.has(target) && "open",
          id === last && "last",
          value,
        ),
        "data-key": spelt,
        "data-gadget": gadgetOf(role),
        "aria-label": spelt + (value ? `: ${value}` : ""),
        title: spelt,
        tabindex: targets.has(target) ? 0 : -1,
      };
      const dot = button(
        attributes,
        () => this.match.click(target, spelt),
        value ? valueMarks[value] : stock.includes(id) && String(stock.indexOf(id) + 1),
      );
      return inCell(dot, ranks.indexOf(rank) + 1, suits.indexOf(suit) + 2);
    });
    this.grid.style.setProperty("--suits", String(suits.length));
    this.grid.style.setProperty("--ranks", String(ranks.length));
    refill(this.grid, [...columns, ...rows, ...cards]);
    refill(this.actions, actionButtons(this.match));
    this.spotlight?.light(this.grid);
    if (view !== this.followed) this.follow();
    this.followed = view;
  }

  /** While it follows the play, the grid is large enough to read, and scrolls. */
  private setFollowing(following: boolean): void {
    this.element.classList.toggle("following", following);
    this.following.ariaPressed = String(following);
    this.follow();
  }

  private follow(): void {
    const { scroller, grid } = this;
    const card = grid.querySelector(".dot.last") ?? grid.querySelector(".dot.open");
    if (!card) return;
    const [box, room] = [card, scroller].map((element) => element.getBoundingClientRect());
    scroller.scrollBy(box.x - room.x - room.width / 2, box.y - room.y - room.height / 2);
  }
}
