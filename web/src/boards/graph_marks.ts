// The view of a state on a graph, as classes on its elements and pieces and badges over them.
import type { Collection, Core } from "cytoscape";
import type {
  BoardElement,
  GameState,
  GraphData,
  MarkedSet,
  Move,
  Player,
  Point,
  Shown,
} from "../api";
import { GraphTargets } from "../clicks";
import type { Target, Value } from "../clicks";
import { valueMarks } from "../words";
import { badgePlaces } from "./badge_places";
import { vertexData } from "./graph_elements";
import { extraColours, setColours } from "./set_colours";

const marks = [
  "gone deleted open reach last first second shared win draw loss unknown",
  ...extraColours,
].join(" ");

/** The last character asks for the sign as text, not as an emoji. */
const pieces: Record<string, string | undefined> = {
  queens: "♛\uFE0E",
  king: "♚\uFE0E",
  knight: "♞\uFE0E",
  rook: "♜\uFE0E",
};

export class GraphMarks {
  private readonly targets: GraphTargets;
  private readonly piece: string | undefined;

  constructor(
    private readonly cy: Core,
    private readonly graph: GraphData,
    shown: Shown,
  ) {
    this.targets = new GraphTargets(graph);
    this.piece = pieces[/^[a-z]+(?=:)/.exec(shown.name)?.[0] ?? ""];
  }

  show(
    state: GameState,
    targets: Map<Target, Value | undefined>,
    scores: Map<Target, number>,
  ): void {
    const valued = [...targets].filter(([target, value]) => value && target.startsWith("e"));
    const onEdges = badgePlaces(
      this.cy,
      valued.map(([target]) => target),
    );
    this.cy.batch(() => {
      this.cy.remove(".piece, .badge");
      this.cy.elements().removeClass(marks);
      this.showSets(state);
      this.showNumbers(state);
      this.cy.nodes(".gone").connectedEdges().addClass("gone");
      // Until the tokens are placed, every vertex would have a ring.
      const tokens = state.view.sets.filter(({ style }) => style === "token");
      const ringed = tokens.length > 0 && tokens.every(({ members }) => members.length > 0);
      for (const [target, value] of targets) {
        if (ringed || value) this.mark(target, `open ${value ?? "reach"}`);
        if (!value || this.cy.getElementById(target).empty()) continue;
        const place = onEdges.get(target) ?? this.corner(target, -1);
        this.add(`badge ${value}`, String(scores.get(target) ?? valueMarks[value]), place).data(
          "stands",
          target,
        );
      }
    });
  }

  /** Where moves are played. A slide is where it ends. */
  placesOf(moves: Move[]): Target[] {
    return moves.flatMap(({ played }) =>
      played.flatMap((element) => {
        if (element.kind !== "stretch") return this.targets.of(element);
        const { from, to, length } = this.graph.edges[element.index];
        const isInside = element.to > 0 && element.to < length;
        return isInside ? [`e${element.index}`] : [`v${element.to === 0 ? from : to}`];
      }),
    );
  }

  private showSets(state: GameState): void {
    const { history, view } = state;
    const playedBy = new Map<Target, Player>();
    let latest: Target[] = [];
    for (const { played, left, player } of history) {
      latest = played.flatMap((element) => {
        const ends = element.kind === "edge" ? [`v${element.from}`, `v${element.to}`] : [];
        return [...this.targets.of(element), ...ends];
      });
      for (const target of latest) playedBy.set(target, player);
      if (left === undefined || played.length === 0) continue;
      for (const edge of this.targets.between(left, played[0].index)) this.mark(edge, player);
    }

    const colours = setColours(view);
    const filled = view.sets.filter(({ style }) => style === "filled");
    /** How many sets each vertex shows so far. */
    const shown = new Map<number, number>();
    for (const set of view.sets) {
      const colour = colours.get(set);
      if (!colour) {
        this.fade(set, playedBy);
        continue;
      }
      // The one set that both players add to shows who added what.
      const byPlayer = filled.length === 1 && set === filled[0] && !set.owner;
      for (const element of set.members) {
        for (const target of this.targets.of(element)) {
          const style = (byPlayer ? playedBy.get(target) : undefined) ?? colour;
          const last = set.style === "token" || latest.includes(target) ? " last" : "";
          if (element.kind === "vertex") {
            const earlier = shown.get(element.index) ?? 0;
            shown.set(element.index, earlier + 1);
            if (earlier === 0) this.occupy(element.index, style + last);
            else this.add(`badge ${style}`, "", this.corner(target, 2 - earlier, -1));
          } else if (element.kind === "stretch" && element.from === element.to) {
            this.add(`badge ${style}${last}`, "", this.insidePath(element));
          } else {
            this.mark(target, style);
          }
        }
      }
    }
    // Where a move rules out others, the edges at what is taken matter no more.
    if (view.sets.some(({ style }) => style === "blocked")) {
      for (const vertex of shown.keys()) {
        this.cy.getElementById(`v${vertex}`).connectedEdges().addClass("gone");
      }
    }
  }

  /** A blocked or removed set. The edges that a token has used keep the colour of its player. */
  private fade({ style, members }: MarkedSet, playedBy: Map<Target, Player>): void {
    const look = style === "removed" ? "gone deleted" : "gone";
    for (const element of members) {
      for (const target of this.targets.of(element)) {
        const player = element.kind === "stretch" ? playedBy.get(target) : undefined;
        this.mark(target, player ?? look);
      }
    }
    if (style !== "blocked" || !members.some(({ kind }) => kind === "edge")) return;
    this.cy
      .nodes(".vertex")
      .filter((vertex) => vertex.connectedEdges().not(".gone").empty())
      .addClass("gone");
  }

  private showNumbers({ view: { vertex_numbers } }: GameState): void {
    if (vertex_numbers.length === 0) return;
    for (const vertex of this.graph.vertices.keys()) {
      const target = `v${vertex}`;
      if (this.cy.getElementById(target).hasClass("deleted")) continue;
      const text = vertex_numbers.map(({ values }) => values[vertex]).join("/");
      this.add("badge number", text, this.corner(target, 1));
    }
  }

  private insidePath({ index, from: steps }: BoardElement): Point {
    const { from, to, length } = this.graph.edges[index];
    const [a, b] = [this.place(`v${from}`), this.place(`v${to}`)];
    const part = 0.2 + (0.6 * steps) / length;
    return { x: a.x + part * (b.x - a.x), y: a.y + part * (b.y - a.y) };
  }

  private occupy(vertex: number, style: string): void {
    const label = this.piece ?? this.graph.vertices[vertex].label;
    const fontSize = this.piece ? 34 : vertexData(label).fontSize;
    if (this.graph.squares) this.add(`piece ${style}`, label, this.place(`v${vertex}`), fontSize);
    else this.mark(`v${vertex}`, style);
  }

  private mark(target: Target, style: string): void {
    this.cy.getElementById(target).addClass(style);
  }

  private add(classes: string, label: string, position: Point, fontSize?: number): Collection {
    return this.cy.add({ data: { label, fontSize }, position: { ...position }, classes });
  }

  private place(target: Target): Point {
    return this.cy.getElementById(target).position();
  }

  /** Up (-1) or down (1), and to the left (-1) or right (1). */
  private corner(target: Target, down: number, right = 1): Point {
    const { x, y } = this.place(target);
    const reach = this.graph.squares ? 21 : 16;
    return { x: x + right * reach, y: y + down * reach };
  }
}
