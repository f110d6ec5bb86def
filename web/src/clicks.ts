// Which clicks make which move. The server lists the legal moves and what each touches, so nothing
// here knows a rule.
import type { BoardElement, GameState, GraphData, Move, Player, Winner } from "./api";

/** A thing to click: "v3" is a vertex, "e3" an edge and "c3" a card. */
export type Target = string;

/** Of a move, for the player who makes it. */
export type Value = "win" | "draw" | "loss" | "unknown";

export interface Choice {
  move: Move;
  /** The ways to click it. Its value is shown on the first. */
  ways: Target[][];
  value?: Value;
  /** The score of best play after it. Its value is then "win" if no move is better. */
  score?: number;
}

export function valueFor(player: Player, winner: Winner): Value {
  if (winner === "none") return "unknown";
  if (winner === "draw" || winner === "unknown") return winner;
  return winner === player ? "win" : "loss";
}

/** Finds the targets that stand for the elements of a graph. */
export class GraphTargets {
  private readonly byEnds = new Map<string, Target[]>();

  constructor(readonly graph: GraphData) {
    graph.edges.forEach(({ from, to }, index) => {
      for (const key of graph.directed ? [`${from} ${to}`] : [`${from} ${to}`, `${to} ${from}`]) {
        this.byEnds.set(key, [...(this.byEnds.get(key) ?? []), `e${index}`]);
      }
    });
  }

  between(from: number, to: number): Target[] {
    return this.byEnds.get(`${from} ${to}`) ?? [];
  }

  of({ kind, index, from, to }: BoardElement): Target[] {
    if (kind === "edge") return this.between(from, to);
    return [kind === "vertex" ? `v${index}` : `e${index}`];
  }

  /** The vertex so many steps along an edge, unless that is inside a path. */
  vertexAlong(edge: number, steps: number): Target[] {
    const { from, to, length } = this.graph.edges[edge];
    return steps === 0 ? [`v${from}`] : steps === length ? [`v${to}`] : [];
  }
}

function waysToPick(element: BoardElement, state: GameState, on?: GraphTargets): Target[][] {
  const { kind, index, from, to } = element;
  if (kind === "card") return [[`c${index}`]];
  if (!on) return [];
  const direct = on.of(element).map((target) => [target]);
  if (kind === "vertex") return direct;
  if (kind === "edge") {
    const ends = [`v${from}`, `v${to}`];
    return [...direct, ends, ...(on.graph.directed ? [] : [ends.toReversed()])];
  }
  // A token that is on the board can only set out from where it stands.
  const placed = state.view.sets.some(
    ({ style, owner, members }) =>
      style === "token" && (owner ?? state.to_move) === state.to_move && members.length > 0,
  );
  const end = on.vertexAlong(index, to);
  return [
    [`e${index}`, ...end],
    [...(placed ? [] : on.vertexAlong(index, from)), ...end],
  ];
}

export function waysToClick(move: Move, state: GameState, on?: GraphTargets): Target[][] {
  let ways = move.played.flatMap((element) => waysToPick(element, state, on));
  for (const element of move.then) {
    const next = waysToPick(element, state, on);
    ways = ways.flatMap((way) => next.map((more) => [...way, ...more]));
  }
  return ways;
}

/** The choices that go on from a click, each with the rest of its ways. */
export function afterClick(choices: Choice[], target: Target): Choice[] {
  return choices
    .map((choice) => ({
      ...choice,
      ways: choice.ways.filter((way) => way[0] === target).map((way) => way.slice(1)),
    }))
    .filter((choice) => choice.ways.length > 0);
}

/** In a game for a score, the best that each first click leads to. */
export function scoresOf(choices: Choice[], maximiser?: Player): Map<Target, number> {
  const scores = new Map<Target, number>();
  for (const { move, ways, score } of choices) {
    const target = ways.at(0)?.at(0);
    if (score === undefined || !target) continue;
    const better = move.player === maximiser ? Math.max : Math.min;
    scores.set(target, better(score, scores.get(target) ?? score));
  }
  return scores;
}

/** All that may be clicked next, each with the best value that it leads to, if that is shown. */
export function targetsOf(choices: Choice[]): Map<Target, Value | undefined> {
  const bestFirst: (Value | undefined)[] = ["win", "unknown", "draw", "loss", undefined];
  const targets = new Map<Target, Value | undefined>();
  for (const { ways, value } of choices) {
    for (const [index, way] of ways.entries()) {
      if (way.length === 0) continue;
      const shown = index === 0 || way[0].startsWith("c") ? value : undefined;
      const best = Math.min(bestFirst.indexOf(shown), bestFirst.indexOf(targets.get(way[0])));
      targets.set(way[0], bestFirst[best]);
    }
  }
  return targets;
}
