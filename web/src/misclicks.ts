// What clicks on a graph that fit no legal move were meant as, so that the rules can say why not.
import type { GameState, GraphData } from "./api";
import type { Target } from "./clicks";

/** The vertex of the token that moves, if it is on one. */
function tokenOf({ view, to_move }: GameState): number | undefined {
  const set = view.sets.find(
    ({ style, owner }) => style === "token" && (owner ?? to_move) === to_move,
  );
  return set?.members.find(({ kind }) => kind === "vertex")?.index;
}

/** A move that is spelt as the legal ones are; undefined if the clicks spell none. */
export function attemptedMove(
  clicks: Target[],
  state: GameState,
  { vertices, edges, directed }: GraphData,
): string | undefined {
  const { move, played } = state.moves[0];
  const kind = played.at(0)?.kind;
  const picked = clicks.filter((target) => target.startsWith("v")).map((id) => +id.slice(1));
  const spell = (ends: number[], between: string): string =>
    ends.map((vertex) => vertices[vertex].spelt).join(between);
  const last = clicks[clicks.length - 1];
  const edge = last.startsWith("e") ? edges[+last.slice(1)] : undefined;
  // The label of a written game's move, and the sign that places a token.
  const head = /^(\w+:|@)?/.exec(move)?.[0] ?? "";

  if (kind === "vertex") {
    const isWhole = state.moves.some(({ then }) => then.length + 1 === picked.length);
    return isWhole && picked.length === clicks.length ? head + spell(picked, "/") : undefined;
  }
  if (edge?.word) return edge.word;
  const token = kind === "stretch" ? tokenOf(state) : undefined;
  if (edge) {
    const turned = !directed && edge.to === token;
    return head + spell(turned ? [edge.to, edge.from] : [edge.from, edge.to], "-");
  }
  const ends = token !== undefined && picked.length === 1 ? [token, ...picked] : picked;
  const worded = edges.some(({ word }) => word);
  return ends.length === 2 && !worded ? head + spell(ends, "-") : undefined;
}

/** For when the rules give no reason. */
export function noMoveAt(clicks: Target[], { vertices, edges }: GraphData): string {
  const names = clicks.map((target) => {
    const index = +target.slice(1);
    if (target.startsWith("v")) return `the vertex ${vertices[index].spelt}`;
    const { from, to, word } = edges[index];
    return word ?? `the edge ${vertices[from].spelt}-${vertices[to].spelt}`;
  });
  return `No legal move takes ${names.join(" and then ")} now.`;
}
