// Durak: deal two hands from a pack, set the rules, and see what each card is worth.
import { ask } from "../api";
import type { Player, Shown } from "../api";
import { cardFace, cardName, rankLetter, suits } from "../boards/card_face";
import { stage } from "../boards/stage";
import { button, checkbox, classes, field, h, refill, select } from "../dom";
import type { Child } from "../dom";
import { Match } from "../match";
import { showMessage } from "../messages";
import * as panel from "../panel";
import { unplayed } from "../record";
import type { Play } from "../record";
import type { Slot, Store } from "../store";
import { playerNames } from "../words";
import { exampleHands } from "./examples";
import type { View } from "./view";

/** Hands are cards with spaces between them. The rules are spelt as they are after typed hands. */
const example = {
  ...exampleHands,
  trump: "S",
  threshold: "6",
  cap: true,
  transfer: false,
  pack: "36",
};
type Deal = typeof example;

function dealOf({ first, second, trump, threshold, cap, transfer, pack }: Deal): Deal {
  return { first, second, trump, threshold, cap, transfer, pack };
}

const players: Player[] = ["first", "second"];
const usualHand = 6;

function cardsIn(hand: string): string[] {
  return hand.split(" ").filter(Boolean);
}

function packOf(size: string): { suit: number; rank: number; spelt: string }[] {
  const ranks = size === "24" ? 6 : size === "52" ? 13 : 9;
  return suits.flatMap(({ letter }, suit) =>
    Array.from({ length: ranks }, (_, at) => {
      const rank = 15 - ranks + at;
      return { suit, rank, spelt: rankLetter(rank) + letter };
    }),
  );
}

export class DurakView implements View {
  readonly title = "Durak";
  readonly hasValues = true;
  readonly match: Match;
  readonly element: HTMLElement;
  private readonly pack = h("div", { class: "pack", role: "group", "aria-label": "The pack" });
  private readonly takers = h("div", { class: "switch", role: "group", "aria-label": "Deal to" });
  private readonly trumps = h("div", { class: "switch", role: "group", "aria-label": "Trump" });
  private readonly message = h("p", { class: "message", role: "alert" });
  private readonly slot: Slot<Deal & Play>;
  private readonly updates: (() => void)[] = [];
  private packNote = "";
  /** Who gets the next card that is clicked. */
  private taker: Player = "first";

  constructor(store: Store) {
    this.slot = store.slot<Deal & Play>({
      name: "durak",
      read: (link) => link.read({ ...example, ...unplayed, engine: "none", values: true }),
      link: dealOf,
      setup: (state) => ({ ...dealOf(state), pack: "" }),
    });
    const match = (this.match = new Match(this.slot, (signal) => this.open(signal)));
    this.slot.onChange(() => this.render());
    match.onChange(() => showMessage(this.message, match.refusal || this.packNote));
    const packs = ["24", "36", "52"].map((size): [string, string] => [size, `${size} cards`]);
    const limits = [...Array(8).keys()].map((at): [string, string] => [`${at + 1}`, `${at + 1}`]);
    const dealing = h(
      "div",
      { class: "panel dealing" },
      h("section", {}, h("h2", {}, "Click cards to deal them to"), this.takers, this.pack),
      h(
        "div",
        { class: "buttons" },
        button({}, () => this.dealAtRandom(), "Random deal"),
        button(
          {},
          () => this.change({ first: this.deal.second, second: this.deal.first }),
          "Swap hands",
        ),
        button({}, () => this.change({ first: "", second: "" }), "Clear"),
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
          this.menu("threshold", "Attack cards a round", [...limits, ["none", "any number"]]),
        ),
        this.tick("cap", "No more unbeaten cards than the defender holds"),
        this.tick("transfer", "The defender may pass the attack on (perevodnoy)"),
      ),
    );
    const side = h(
      "div",
      { class: "panel side" },
      h("section", {}, panel.statusPanel(match), panel.valuesField(match)),
      h("section", {}, panel.undoButtons(match, panel.bestButton(match)), panel.engineField(match)),
      panel.movesSoFar(match),
    );
    this.element = h("div", { class: "view durak" }, stage(match), side, dealing);
    this.pack.addEventListener("keydown", (event) => this.walkPack(event));
  }

  /** A dealt card stays within reach: the pack is never too small to hold it. */
  private get deal(): Deal {
    const deal = dealOf(this.slot.state);
    const dealt = cardsIn(`${deal.first} ${deal.second}`);
    const holdsAll = (size: string): boolean =>
      dealt.every((card) => packOf(size).some(({ spelt }) => spelt === card));
    return { ...deal, pack: [deal.pack, "36"].find(holdsAll) ?? "52" };
  }

  private menu(key: "pack" | "threshold", label: string, options: [string, string][]): HTMLElement {
    const picker = select(options, (value) => this.change({ [key]: value }));
    this.updates.push(() => (picker.value = this.deal[key]));
    return field(label, picker);
  }

  private tick(key: "cap" | "transfer", label: string): HTMLElement {
    const box = checkbox((checked) => this.change({ [key]: checked }));
    this.updates.push(() => (box.checked = this.deal[key]));
    return field(label, box);
  }

  private change(change: Partial<Deal>): void {
    this.slot.edit({ pack: this.deal.pack, ...change });
  }

  private async open(signal: AbortSignal): Promise<Shown | null> {
    const { first, second, trump, threshold, cap, transfer } = this.deal;
    if (!first && !second) return null;
    const switches = `cap=${cap ? "on" : "off"} transfer=${transfer ? "on" : "off"}`;
    const text = `${first} / ${second} trump=${trump} threshold=${threshold} ${switches}`;
    return ask("open", { game: "durak", format: "hands", text }, { signal });
  }

  /** A card that is already in the taker's hand goes back to the pack. */
  private dealCard(card: string): void {
    const [first, second] = players.map((player) => {
      const hand = cardsIn(this.deal[player]);
      const gets = player === this.taker && !hand.includes(card);
      return (gets ? [...hand, card] : hand.filter((held) => held !== card)).join(" ");
    });
    this.change({ first, second });
  }

  private dealAtRandom(): void {
    const left = packOf(this.deal.pack).map(({ spelt }) => spelt);
    const draw = (): string => left.splice(Math.floor(Math.random() * left.length), 1)[0];
    const [first, second] = players.map(() => Array.from({ length: usualHand }, draw).join(" "));
    this.change({ first, second });
  }

  private walkPack(event: KeyboardEvent): void {
    const cards = [...this.pack.querySelectorAll("button")];
    const row = cards.length / suits.length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    cards.at((cards.findIndex((card) => card === event.target) + step) % cards.length)?.focus();
  }

  private render(): void {
    const { deal } = this;
    this.packNote =
      deal.pack === this.slot.state.pack ? "" : `The hands need a pack of ${deal.pack}.`;
    const option = (key: string, on: boolean, pick: () => void, ...content: Child[]): HTMLElement =>
      button({ "data-key": key, "aria-pressed": String(on) }, pick, ...content);
    const takers = players.map((player) => {
      const pick = (): void => {
        this.taker = player;
        this.render();
      };
      const role = player === "first" ? "who leads" : "who defends";
      const text = `${playerNames[player]}, ${role} (${cardsIn(deal[player]).length})`;
      return option(player, this.taker === player, pick, text);
    });
    const trumps = suits.map(({ letter, name, sign, red }) => {
      const mark = h(
        "span",
        { class: classes("sign", red && "red"), role: "img", "aria-label": name },
        sign,
      );
      return option(letter, deal.trump === letter, () => this.change({ trump: letter }), mark);
    });
    trumps.push(
      option("none", deal.trump === "none", () => this.change({ trump: "none" }), "None"),
    );
    const cards = packOf(deal.pack).map(({ suit, rank, spelt }) => {
      const owner = players.find((player) => cardsIn(deal[player]).includes(spelt));
      const attributes = {
        class: classes("card", owner),
        "data-key": spelt,
        "aria-label": cardName(suit, rank) + (owner ? `, dealt to ${playerNames[owner]}` : ""),
      };
      const tag = owner && h("span", { class: "owner" }, owner === "first" ? "1" : "2");
      return button(attributes, () => this.dealCard(spelt), cardFace(suit, rank), tag);
    });
    this.pack.style.setProperty("--ranks", String(cards.length / suits.length));
    refill(this.takers, takers);
    refill(this.trumps, trumps);
    refill(this.pack, cards);
    for (const update of this.updates) update();
  }
}
