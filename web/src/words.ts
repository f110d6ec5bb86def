// How players and values are named, in words and marks, so that colour is never the only sign.
import type { Player } from "./api";
import type { Value } from "./clicks";
import { h } from "./dom";

export const playerNames: Record<Player, string> = { first: "First", second: "Second" };

export const valueMarks: Record<Value, string> = { win: "W", draw: "D", loss: "L", unknown: "?" };

export function playerTag(player: Player): HTMLElement {
  return h("span", { class: `player ${player}` }, playerNames[player]);
}

export function valueTag(value: Value | undefined, score?: number): HTMLElement | undefined {
  return value && h("span", { class: `value ${value}` }, String(score ?? value));
}
