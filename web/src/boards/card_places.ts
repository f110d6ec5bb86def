// Where the view of a state puts the cards.
import type { Player, StateView } from "../api";

export function handOf({ sets }: StateView, player: Player): number[] {
  return sets
    .filter(({ style, owner }) => style === "filled" && owner === player)
    .flatMap(({ members }) => members.map(({ index }) => index));
}

/** From the top down. */
export function stockOf({ sets }: StateView): number[] {
  return sets
    .filter(({ style }) => style === "blocked")
    .flatMap(({ members }) => members.map(({ index }) => index));
}

/** Each is a card on the table and, if there is one, the card on top of it. */
export function pilesOf({ sets }: StateView): number[][] {
  return sets
    .filter(({ style }) => style === "played")
    .flatMap(({ members }) => members)
    .map(({ kind, index, from, to }) => (kind === "edge" ? [from, to] : [index]));
}
