// A graph to play on, with the pointer or the arrow keys.
import type { Collection, Core, EventObject, SingularElementReturnValue } from "cytoscape";
import type { GameState, GraphData, Point, Shown } from "../api";
import { scoresOf, targetsOf } from "../clicks";
import type { Target, Value } from "../clicks";
import { button, h, refill } from "../dom";
import type { Spotlight } from "../gadgets";
import type { Match } from "../match";
import { gadgetLayout } from "./gadget_layout";
import { distance, graphElements, spread } from "./graph_elements";
import { GraphMarks } from "./graph_marks";
import { newCytoscape } from "./graph_style";
import { viewKey } from "./set_colours";

const arrows: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** How large a fitted picture may be shown. */
const mostZoom = 1.5;

export class GraphBoard {
  readonly element: HTMLElement;
  private readonly canvas = h("div", {
    class: "canvas",
    tabindex: 0,
    role: "application",
    "aria-label": "The graph. The arrow keys pick a move, and Enter plays it.",
  });
  private readonly caption = h("p", { class: "caption", "aria-live": "polite" });
  private readonly key = h("p", { class: "key" });
  private readonly cy: Core;
  private drawn?: { shown: Shown; graph: GraphData; marks: GraphMarks };
  private targets = new Map<Target, Value | undefined>();
  private cursor: Target | undefined;
  private followed: GameState | null = null;
  /** The id of the gadget that fills the view. */
  private closeUp: string | undefined;

  constructor(
    private readonly match: Match,
    private readonly spotlight?: Spotlight,
  ) {
    const zoom = h(
      "div",
      { class: "zoom" },
      button({ "aria-label": "Zoom in" }, () => this.zoomBy(1.5), "+"),
      button({ "aria-label": "Zoom out" }, () => this.zoomBy(1 / 1.5), "−"),
      button({}, () => this.fit(), "Fit"),
    );
    this.element = h("div", { class: "graph" }, this.canvas, zoom, this.key, this.caption);
    this.cy = newCytoscape(this.canvas);
    this.cy.on("tap", ".vertex, edge", (event) => this.click(elementOf(event).id()));
    this.cy.on("mouseover", "node, edge", (event) => this.point(elementOf(event).id()));
    this.cy.on("mouseout", "node, edge", () => this.point(undefined));
    this.canvas.addEventListener("mouseleave", () => this.point(undefined));
    this.canvas.addEventListener("keydown", (event) => this.press(event));
    this.canvas.addEventListener("blur", () => this.moveCursor(undefined));
    new ResizeObserver(() => this.fit()).observe(this.canvas);
    this.cy.on("tap", ".gadget", ({ target }) => {
      const box = target as SingularElementReturnValue;
      if (box.isParent()) this.zoomTo(box.id());
    });
    spotlight?.onChange(() => this.light(spotlight.gadget));
    if (spotlight) spotlight.onPick = (gadget) => this.zoomTo(`g${gadget}`);
  }

  show(shown: Shown, graph: GraphData): void {
    if (this.drawn?.shown !== shown) {
      const aspect = this.canvas.clientWidth / this.canvas.clientHeight || 1.4;
      const variables = shown.formula?.prefix.map(({ variable }) => variable);
      const points = variables ? gadgetLayout(graph, variables, aspect) : spread(graph);
      this.cy.elements().remove();
      this.cy.add(graphElements(graph, points, variables !== undefined));
      this.drawn = { shown, graph, marks: new GraphMarks(this.cy, graph, shown) };
      this.cursor = undefined;
      this.fit();
    }
    this.targets = targetsOf(this.match.choices);
    const { state } = this.match;
    if (state)
      this.drawn.marks.show(state, this.targets, scoresOf(this.match.choices, state.maximiser));
    refill(this.key, state ? viewKey(state.view) : []);
    if (state !== this.followed) this.keepInSight(this.cy.elements(".last"));
    this.followed = state;
  }

  private fit(): void {
    const { cy } = this;
    cy.resize();
    this.closeUp = undefined;
    const picture = cy.elements().not(".badge");
    cy.fit(picture, this.canvas.clientWidth < 500 ? 14 : 36);
    cy.zoom(Math.min(cy.zoom(), mostZoom));
    cy.center(picture);
    // While all of it can be read, the wheel and a finger scroll the page.
    this.allowGestures(cy.zoom() < 0.35);
  }

  /** A second time, it goes back to the whole picture. */
  private zoomTo(id: string): void {
    const box = this.cy.getElementById(id);
    if (box.empty() || this.closeUp === id) return this.fit();
    this.closeUp = id;
    this.cy.fit(box, 50);
    this.cy.zoom(Math.min(this.cy.zoom(), mostZoom));
    this.cy.center(box);
    this.allowGestures(true);
  }

  private keepInSight(elements: Collection): void {
    if (elements.empty()) return;
    const { x1, y1, x2, y2 } = elements.renderedBoundingBox();
    if (x2 < 0 || y2 < 0 || x1 > this.cy.width() || y1 > this.cy.height()) this.cy.center(elements);
  }

  private zoomBy(factor: number): void {
    const renderedPosition = { x: this.cy.width() / 2, y: this.cy.height() / 2 };
    this.cy.zoom({ level: this.cy.zoom() * factor, renderedPosition });
    this.allowGestures(true);
  }

  private allowGestures(allowed: boolean): void {
    this.cy.userZoomingEnabled(allowed).userPanningEnabled(allowed);
  }

  private vertexAt(target: Target | undefined): GraphData["vertices"][number] | undefined {
    return target?.startsWith("v") ? this.drawn?.graph.vertices[+target.slice(1)] : undefined;
  }

  private click(target: Target): void {
    const { state } = this.match;
    const byVertex = state?.moves.every(({ played }) =>
      played.every(({ kind }) => kind === "vertex"),
    );
    this.match.click(target, byVertex ? this.vertexAt(target)?.spelt : undefined);
  }

  private point(target: Target | undefined): void {
    const vertex = this.vertexAt(target);
    const value = target && this.targets.get(target);
    const gadget = target && (this.cy.getElementById(target).data("gadget") as string | undefined);
    this.caption.textContent = [vertex?.label, vertex?.role, value].filter(Boolean).join(" · ");
    this.canvas.classList.toggle("pointing", target !== undefined && this.targets.has(target));
    this.spotlight?.shine(gadget ?? null);
  }

  private light(gadget: string | null): void {
    const { cy } = this;
    const box = cy.getElementById(`g${gadget}`);
    cy.batch(() => {
      cy.elements().removeClass("lit dim");
      if (gadget === null || box.empty()) return;
      box.union(box.children().connectedEdges()).addClass("lit");
      cy.elements(".vertex, edge").not(box.children().closedNeighborhood()).addClass("dim");
    });
  }

  private press(event: KeyboardEvent): void {
    const direction = arrows[event.key];
    if (direction) this.moveCursor(this.nextTarget(direction) ?? this.cursor);
    else if (this.cursor && ["Enter", " "].includes(event.key)) this.click(this.cursor);
    else return;
    event.preventDefault();
  }

  private placeOf(target: Target): Point {
    const element = this.cy.getElementById(target);
    return target.startsWith("e") ? element.midpoint() : element.position();
  }

  /** The nearest one in a direction, where being off to the side counts as being far. */
  private nextTarget(direction: Point): Target | undefined {
    const targets = [...this.targets.keys()];
    if (!this.cursor) return targets.at(0);
    const here = this.placeOf(this.cursor);
    const cost = (target: Target): number => {
      const there = this.placeOf(target);
      const along = (there.x - here.x) * direction.x + (there.y - here.y) * direction.y;
      return along > 1 ? 3 * distance(here, there) - 2 * along : Infinity;
    };
    const ahead = targets.filter((target) => cost(target) < Infinity);
    return ahead.sort((a, b) => cost(a) - cost(b)).at(0);
  }

  private moveCursor(target: Target | undefined): void {
    this.cursor = target;
    this.cy.elements(".cursor").removeClass("cursor");
    if (target) this.cy.getElementById(target).addClass("cursor");
    this.keepInSight(this.cy.elements(".cursor"));
    this.point(target);
  }
}

function elementOf(event: EventObject): SingularElementReturnValue {
  return event.target as SingularElementReturnValue;
}
