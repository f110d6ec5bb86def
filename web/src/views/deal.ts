// The cards and the rules of the Durak view, and the typed deal that they stand for.
import { rankLetter, suits } from "../boards/card_face";
import { exampleHands } from "./examples";

/** Hands are cards with spaces between them. The rules are spelt as they are after typed hands. */
export const exampleDeal = {
  ...exampleHands,
  /** Its named cards from the top down, and last the one that lies face up. */
  stock: "",
  /** Whether the rest of the pack lies unnamed on top of that last card. */
  whole: false,
  trump: "S",
  threshold: "6",
  hand: "6",
  cap: true,
  transfer: false,
  five: false,
  pack: "36",
};
export type Deal = typeof exampleDeal;

export const places = ["first", "second", "stock"] as const;
export type Place = (typeof places)[number];

export function dealOf(state: Deal): Deal {
  const keys = Object.keys(exampleDeal) as (keyof Deal)[];
  return Object.fromEntries(keys.map((key) => [key, state[key]])) as Deal;
}

export function cardsIn(text: string): string[] {
  return text.split(" ").filter(Boolean);
}

export function packOf(size: string): { suit: number; rank: number; spelt: string }[] {
  const ranks = size === "24" ? 6 : size === "52" ? 13 : 9;
  return suits.flatMap(({ letter }, suit) =>
    Array.from({ length: ranks }, (_, at) => {
      const rank = 15 - ranks + at;
      return { suit, rank, spelt: rankLetter(rank) + letter };
    }),
  );
}

export function placeOf(deal: Deal, card: string): Place | undefined {
  return places.find((place) => cardsIn(deal[place]).includes(card));
}

/** The pack is never too small for a dealt card, and the last card of a stock names the trump. */
export function inForce(deal: Deal): Deal {
  const dealt = places.flatMap((place) => cardsIn(deal[place]));
  const holdsAll = (size: string): boolean =>
    dealt.every((card) => packOf(size).some(({ spelt }) => spelt === card));
  const trump = deal.trump === "none" ? "none" : deal.stock.trim().slice(-1) || deal.trump;
  return { ...dealOf(deal), trump, pack: [deal.pack, "36"].find(holdsAll) ?? "52" };
}

function restOf(deal: Deal): string[] {
  return packOf(deal.pack)
    .map(({ spelt }) => spelt)
    .filter((card) => !placeOf(deal, card));
}

/** The cards of the stock whose order is not known yet. One card alone has no other place. */
export function unnamedIn(deal: Deal): string[] {
  const rest = deal.whole && deal.stock ? restOf(deal) : [];
  return rest.length > 1 ? rest : [];
}

/** Unnamed cards stand in it in the order of the pack. */
export function typed(deal: Deal): string {
  const { first, second, trump, threshold, hand, cap, transfer, five } = deal;
  const stock = cardsIn(deal.stock).toSpliced(-1, 0, ...(deal.whole ? restOf(deal) : []));
  const rules = { trump, threshold, hand, cap, transfer, first_five: five };
  const words = Object.entries(rules).map(([name, value]) => `${name}=${String(value)}`);
  return `${first} / ${second} / ${[...stock, ...words].join(" ")}`;
}

/**
 * A card that is there already goes back to the pack. The stock's first card lies face up, and the
 * later ones are drawn before it, in the order in which they come.
 */
export function withCard(deal: Deal, card: string, to: Place): Pick<Deal, Place> {
  const [first, second, stock] = places.map((place) => {
    const cards = cardsIn(deal[place]);
    if (place !== to || cards.includes(card)) return cards.filter((held) => held !== card);
    return place === "stock" ? cards.toSpliced(-1, 0, card) : [...cards, card];
  });
  return { first: first.join(" "), second: second.join(" "), stock: stock.join(" ") };
}

/** With a stock of the same size. */
export function atRandom(deal: Deal): Pick<Deal, Place> {
  const left = packOf(deal.pack).map(({ spelt }) => spelt);
  const draw = (): string => left.splice(Math.floor(Math.random() * left.length), 1)[0];
  const some = (count: number): string =>
    Array.from({ length: Math.min(count, left.length) }, draw).join(" ");
  const [first, second] = [some(+deal.hand), some(+deal.hand)];
  return { first, second, stock: some(deal.whole ? left.length : cardsIn(deal.stock).length) };
}
