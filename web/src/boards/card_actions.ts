import { button } from "../dom";
import type { Match } from "../match";
import { valueTag } from "../words";

/** The moves that play no card. */
export function actionButtons(match: Match): HTMLElement[] {
  return match.choices
    .filter(({ move }) => move.played.length === 0)
    .map(({ move: { move }, value }) => {
      const attributes = { class: "action", "data-key": move };
      const text = `${move.charAt(0).toUpperCase()}${move.slice(1)} `;
      return button(attributes, () => match.play(move), text, valueTag(value));
    });
}
