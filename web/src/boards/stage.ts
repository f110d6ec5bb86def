// Shows a match on the kind of board that its game has.
import type { FormulaData, GameState } from "../api";
import { button, h, refill } from "../dom";
import { Spotlight } from "../gadgets";
import type { Match } from "../match";
import { choiceBar } from "../panel";
import { valueTag } from "../words";
import { CardTable } from "./card_table";
import { FormulaSheet } from "./formula_sheet";
import { GraphBoard } from "./graph_board";
import { RankGrid } from "./rank_grid";
import { wholeScreenButton } from "./whole_screen";

class FormulaBoard {
  private readonly sheet = new FormulaSheet(new Spotlight());
  private readonly actions = h("div", { class: "actions" });
  readonly element = h("div", { class: "formula-board" }, this.sheet.element, this.actions);

  constructor(private readonly match: Match) {}

  show(formula: FormulaData, { view, moves }: GameState): void {
    const literals = view.sets.flatMap(({ members }) => members.map(({ index }) => index));
    this.sheet.show(
      formula,
      literals,
      `variable ${Math.abs(moves.at(0)?.played.at(0)?.index ?? 0)}`,
    );
    const buttons = this.match.choices.map(({ move: { move, played }, value, score }) => {
      const literal = played.at(0)?.index;
      const text = literal ? `Set x${Math.abs(literal)} ${literal > 0} ` : `${move} `;
      const attributes = { class: "action", "data-key": move };
      return button(attributes, () => this.match.play(move), text, valueTag(value, score));
    });
    refill(this.actions, buttons);
  }
}

/** The spotlight is that of the formula, if the position is a reduced one. */
export function stage(match: Match, spotlight?: Spotlight): HTMLElement {
  const holder = h("div", { class: "holder" });
  const table = new CardTable(match);
  const ranks = new RankGrid(match, spotlight);
  const formula = new FormulaBoard(match);
  let graph: GraphBoard | undefined;

  const put = <Board extends { element: HTMLElement }>(board: Board): Board => {
    if (holder.firstChild !== board.element) holder.replaceChildren(board.element);
    return board;
  };
  const bar = choiceBar(match);
  let wasPicking = false;
  match.onChange(() => {
    const { shown, state, picker } = match;
    if (picker && !wasPicking) holder.parentElement?.scrollIntoView({ block: "nearest" });
    wasPicking = picker !== null;
    if (!shown || !state) return holder.replaceChildren();
    const { board } = shown;
    if (board.kind === "graph")
      put((graph ??= new GraphBoard(match, spotlight))).show(shown, board);
    else if (board.kind === "formula") put(formula).show(board, state);
    else put(board.playing ? table : ranks).show(board, state.view);
  });
  return h("div", { class: "stage" }, holder, wholeScreenButton(), bar);
}
