// Durak: deal from a pack or enter a game as it was played, see what each card is worth, and where
// the game was lost.
import { ask } from "../api";
import type { Shown } from "../api";
import { cardFace, cardName, suits } from "../boards/card_face";
import { stage } from "../boards/stage";
import { button, checkbox, classes, field, h, refill, select } from "../dom";
import type { Child } from "../dom";
import { bySearch, Match } from "../match";
import { showMessage } from "../messages";
import * as panel from "../panel";
import { unplayed } from "../record";
import type { Play } from "../record";
import { Review } from "../review";
import type { Slot, Store } from "../store";
import { playerNames } from "../words";
import { atRandom, cardsIn, dealOf, exampleDeal, inForce, packOf } from "./deal";
import { placeOf, places, typed, unnamedIn, withCard } from "./deal";
import type { Deal, Place } from "./deal";
import { drawerOf, namingBox } from "./naming";
import type { View } from "./view";

const placeNames = { ...playerNames, stock: "Stock" };
const noCards = { first: "", second: "", stock: "" };

export class DurakView implements View {
  readonly title = "Durak";
  readonly hasValues = true;
  readonly match: Match;
  readonly element: HTMLElement;
  private readonly pack = h("div", { class: "pack", role: "group", "aria-label": "The pack" });
  private readonly takers = h("div", { class: "switch", role: "group", "aria-label": "Deal to" });
  private readonly trumps = h("div", { class: "switch", role: "group", "aria-label": "Trump" });
  private readonly hint = h("p", { class: "note" });
  private readonly message = h("p", { class: "message", role: "alert" });
  private readonly slot: Slot<Deal & Play>;
  private readonly updates: (() => void)[] = [];
  private packNote = "";
  /** Who gets the next card that is clicked. */
  private taker: Place = "first";

  constructor(store: Store) {
    this.slot = store.slot<Deal & Play>({
      name: "durak",
      read: (link) => link.read({ ...exampleDeal, ...unplayed, engine: "none", values: true }),
      link: dealOf,
      setup: (state) => [typed(inForce(state)), state.whole],
    });
    // With the stock in an order that is only made up, a search would answer for another game.
    const isKnown = (): boolean => unnamedIn(this.deal).length === 0;
    const match = (this.match = new Match(
      this.slot,
      (signal) => this.open(signal),
      async (...asked) => (isKnown() ? bySearch(...asked) : { winner: "unknown" }),
    ));
    const review = new Review(match, isKnown);
    this.slot.onChange(() => this.render());
    match.onChange(() => showMessage(this.message, match.refusal || this.packNote));
    const side = h(
      "div",
      { class: "panel side" },
      h("section", {}, panel.statusPanel(match), panel.valuesField(match)),
      h("section", {}, panel.undoButtons(match, panel.bestButton(match)), panel.engineField(match)),
      panel.movesSoFar(match, (at) => review.faultAt(at)),
      review.element,
    );
    const table = stage(match);
    table.append(namingBox(match, (card) => this.dealCard(card)));
    this.element = h("div", { class: "view durak" }, table, side, this.dealingPanel());
    this.pack.addEventListener("keydown", (event) => this.walkPack(event));
  }

  private get deal(): Deal {
    return inForce(this.slot.state);
  }

  private dealingPanel(): HTMLElement {
    const packs = ["24", "36", "52"].map((size): [string, string] => [size, `${size} cards`]);
    const counts = [...Array(8).keys()].map((at): [string, string] => [`${at + 1}`, `${at + 1}`]);
    const anew = (text: string, change: (deal: Deal) => Partial<Deal>): HTMLElement => {
      const start = (): void => {
        this.taker = "first";
        this.slot.edit({ ...change(this.slot.state), ...unplayed });
        this.render();
      };
      return button({}, start, text);
    };
    return h(
      "div",
      { class: "panel dealing" },
      h("section", {}, h("h2", {}, "Click cards to deal them to"), this.takers, this.pack),
      this.hint,
      h(
        "div",
        { class: "buttons" },
        anew("Enter a game", () => ({ ...noCards, whole: true, trump: exampleDeal.trump })),
        anew("Random deal", atRandom),
        anew("Swap hands", ({ first, second }) => ({ first: second, second: first })),
        anew("Clear", () => ({ ...noCards, whole: false })),
      ),
      this.message,
      h("section", {}, h("h2", {}, "Trump"), this.trumps),
      h(
        "section",
        {},
        h("h2", {}, "House rules"),
        h(
          "div",
          { class: "buttons" },
          this.menu("pack", "Pack", packs),
          this.menu("threshold", "Attack cards a round", [...counts, ["none", "any number"]]),
          this.menu("hand", "Draw up to", counts),
        ),
        this.tick("whole", "The rest of the pack is in the stock"),
        this.tick("cap", "No more unbeaten cards than the defender holds"),
        this.tick("transfer", "The defender may pass the attack on (perevodnoy)"),
        this.tick("five", "At most five attack cards until the first discard"),
      ),
    );
  }

  private menu(
    key: "pack" | "threshold" | "hand",
    label: string,
    options: [string, string][],
  ): HTMLElement {
    const picker = select(options, (value) => this.change({ [key]: value }));
    this.updates.push(() => (picker.value = this.deal[key]));
    return field(label, picker);
  }

  private tick(key: "whole" | "cap" | "transfer" | "five", label: string): HTMLElement {
    const box = checkbox((checked) => this.change({ [key]: checked }));
    this.updates.push(() => (box.checked = this.deal[key]));
    return field(label, box);
  }

  /** The record stays, and the board follows it as far as it is legal. */
  private change(change: Partial<Deal>): void {
    const { moves, record } = this.slot.state;
    this.slot.edit({ pack: this.deal.pack, ...change, moves, record });
  }

  private async open(signal: AbortSignal): Promise<Shown | null> {
    const { deal } = this;
    if ((!deal.first && !deal.second) || (deal.whole && !deal.stock)) return null;
    const text = typed(deal);
    const shown = await ask("open", { game: "durak", format: "hands", text }, { signal });
    const unnamed = unnamedIn(deal);
    if (shown.board.kind === "cards") {
      for (const card of shown.board.cards) card.unnamed = unnamed.includes(card.spelt);
    }
    return shown;
  }

  private dealCard(card: string): void {
    const { deal, taker } = this;
    const isDrawn = drawerOf(this.match) && !placeOf(deal, card);
    const cards = withCard(deal, card, isDrawn ? "stock" : taker);
    // A game is entered hand by hand, and then its face-up card.
    if (deal.whole && taker !== "stock" && cardsIn(cards[taker]).length === +deal.hand) {
      this.taker = places[places.indexOf(taker) + 1];
    }
    this.change(cards);
  }

  private walkPack(event: KeyboardEvent): void {
    const cards = [...this.pack.querySelectorAll("button")];
    const row = cards.length / suits.length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    cards.at((cards.findIndex((card) => card === event.target) + step) % cards.length)?.focus();
  }

  private hintFor(deal: Deal): string {
    if (unnamedIn(deal).length > 0) {
      return "Play the game on the table, and name each card as it is drawn. It is judged once the order of the whole stock is known.";
    }
    if (this.taker === "stock") {
      return deal.stock
        ? "Further cards are drawn in the order of your clicks, before the face-up one."
        : "Click the card that lies face up under the stock.";
    }
    return deal.whole && !deal.stock
      ? `Click the cards that ${placeNames[this.taker]} was dealt. First is the player who leads.`
      : "";
  }

  private render(): void {
    const { deal } = this;
    this.packNote =
      deal.pack === this.slot.state.pack ? "" : `The hands need a pack of ${deal.pack}.`;
    const option = (
      key: string,
      on: boolean,
      pick: () => void,
      ...content: Child[]
    ): HTMLButtonElement =>
      button({ "data-key": key, "aria-pressed": String(on) }, pick, ...content);
    const takers = places.map((place) => {
      const pick = (): void => {
        this.taker = place;
        this.render();
      };
      const role = place === "first" ? ", who leads" : "";
      const text = `${placeNames[place]}${role} (${cardsIn(deal[place]).length})`;
      return option(place, this.taker === place, pick, text);
    });
    const trumps = suits.map(({ letter, name, sign, red }) => {
      const mark = h(
        "span",
        { class: classes("sign", red && "red"), role: "img", "aria-label": name },
        sign,
      );
      const pick = (): void => this.change({ trump: letter });
      const suit = option(letter, deal.trump === letter, pick, mark);
      suit.disabled = deal.stock !== "" && !deal.stock.endsWith(letter);
      return suit;
    });
    trumps.push(
      option("none", deal.trump === "none", () => this.change({ trump: "none" }), "None"),
    );
    const cards = packOf(deal.pack).map(({ suit, rank, spelt }) => {
      const place = placeOf(deal, spelt);
      const attributes = {
        class: classes("card", place),
        "data-key": spelt,
        "aria-label": cardName(suit, rank) + (place ? `, dealt to ${placeNames[place]}` : ""),
      };
      const sign = place && { first: "1", second: "2", stock: "S" }[place];
      const tag = sign && h("span", { class: "owner" }, sign);
      return button(attributes, () => this.dealCard(spelt), cardFace(suit, rank), tag);
    });
    this.pack.style.setProperty("--ranks", String(cards.length / suits.length));
    this.element.classList.toggle("unknown-stock", unnamedIn(deal).length > 0);
    this.hint.textContent = this.hintFor(deal);
    this.hint.hidden = !this.hint.textContent;
    refill(this.takers, takers);
    refill(this.trumps, trumps);
    refill(this.pack, cards);
    for (const update of this.updates) update();
  }
}
