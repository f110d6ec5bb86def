// A graph to play on, with the pointer or the arrow keys.
import type { Collection, Core, EventObject } from "cytoscape";
import type { GameState, GraphData, Point, Shown } from "../api";
import { scoresOf, targetsOf } from "../clicks";
import type { Target, Value } from "../clicks";
import { h, refill } from "../dom";
import type { Spotlight } from "../gadgets";
import type { Match } from "../match";
import { Camera } from "./camera";
import { gadgetLayout } from "./gadget_layout";
import { distance, graphElements, spread } from "./graph_elements";
import { GraphMarks } from "./graph_marks";
import { elementOf, isSecondTap, newCytoscape } from "./graph_style";
import { viewKey } from "./set_colours";
import { hasWholeScreen } from "./whole_screen";

const arrows: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** How far from a legal move a finger may land, in pixels. */
const touchReach = 24;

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
  private drawn?: { shown: Shown; graph: GraphData; whole: boolean; marks: GraphMarks };
  private targets = new Map<Target, Value | undefined>();
  private cursor: Target | undefined;
  private followed: GameState | null = null;
  private readonly camera: Camera;
  /** Whether the user is playing on the board, and so needs to see the next moves. */
  private clicked = false;

  constructor(
    private readonly match: Match,
    private readonly spotlight?: Spotlight,
  ) {
    this.element = h("div", { class: "graph" }, this.canvas, this.key, this.caption);
    this.cy = newCytoscape(this.canvas);
    this.camera = new Camera(this.cy, this.canvas, spotlight !== undefined);
    this.element.append(...this.camera.controls);
    this.cy.on("tap", (event) => this.tap(event));
    this.cy.on("mouseover", "node, edge", (event) => this.point(elementOf(event).id()));
    this.cy.on("mouseout", "node, edge", () => this.point(undefined));
    this.canvas.addEventListener("mouseleave", () => this.point(undefined));
    this.canvas.addEventListener("keydown", (event) => this.press(event));
    this.canvas.addEventListener("blur", () => this.moveCursor(undefined));
    new ResizeObserver(() => {
      const { drawn } = this;
      if (drawn?.shown === match.shown && drawn.shown.formula) this.show(drawn.shown, drawn.graph);
    }).observe(this.canvas);
    spotlight?.onChange(() => this.light(spotlight.gadget));
    if (spotlight) spotlight.onPick = (gadget) => this.camera.closeUp(`g${gadget}`);
  }

  show(shown: Shown, graph: GraphData): void {
    // The gadgets of a reduction are laid out for the room that there is.
    const whole = shown.formula !== undefined && hasWholeScreen(this.canvas);
    const isNew = this.drawn?.shown !== shown || this.drawn.whole !== whole;
    if (!this.drawn || isNew) {
      const aspect = this.canvas.clientWidth / this.canvas.clientHeight || 1.4;
      const variables = shown.formula?.prefix.map(({ variable }) => variable);
      const points = variables ? gadgetLayout(graph, variables, aspect) : spread(graph);
      this.cy.elements().remove();
      this.cy.add(graphElements(graph, points, variables !== undefined));
      this.drawn = { shown, graph, whole, marks: new GraphMarks(this.cy, graph, shown) };
      this.cursor = undefined;
      this.caption.textContent = "";
    }
    const { state, choices, picker } = this.match;
    this.targets = targetsOf(choices);
    if (state) this.drawn.marks.show(state, this.targets, scoresOf(choices, state.maximiser));
    // While vertices are being picked, each of them may be clicked.
    if (picker) this.targets = new Map(graph.vertices.map((_, at) => [`v${at}`, undefined]));
    const picked = picker?.picked.map((vertex) => `v${vertex}`) ?? this.match.clicks;
    this.cy.elements(".picked").removeClass("picked");
    this.elementsOf(picked).addClass("picked");
    refill(this.key, state ? viewKey(state.view) : []);
    if (state && (isNew || state !== this.followed)) this.follow(state, isNew);
    this.followed = state;
  }

  private elementsOf(targets: Target[]): Collection {
    const found = this.cy.collection();
    for (const target of targets) found.merge(this.cy.getElementById(target));
    return found;
  }

  /** If the last move and the next ones are too far apart to show both, one of them is shown. */
  private follow(state: GameState, isNew: boolean): void {
    const marks = this.drawn?.marks;
    const last = this.elementsOf(marks?.placesOf(state.history.slice(-1)) ?? []);
    const next = this.elementsOf(marks?.placesOf(state.moves) ?? []);
    const wanted = this.clicked || this.match.engine ? [next, last] : [last, next];
    this.clicked = false;
    this.camera.follow([last.union(next), ...wanted, next.slice(0, 1)], isNew);
  }

  private tap(event: EventObject): void {
    if (isSecondTap(event)) return;
    const element = event.target === this.cy ? undefined : elementOf(event);
    const id = (element?.data("stands") as string | undefined) ?? element?.id() ?? "";
    const isExact =
      event.originalEvent instanceof MouseEvent || this.targets.has(id) || id.startsWith("v");
    const target = (isExact ? undefined : this.targetNear(event.position)) ?? id;
    if (/^[ve]\d+$/.test(target)) this.click(target);
    else if (target.startsWith("g")) this.camera.closeUp(target);
  }

  private targetNear(point: Point): Target | undefined {
    const away = (target: Target): number => distance(point, this.placeOf(target)) * this.cy.zoom();
    const drawn = [...this.targets.keys()].filter((target) => this.cy.hasElementWithId(target));
    return drawn
      .filter((target) => away(target) < touchReach)
      .sort((a, b) => away(a) - away(b))
      .at(0);
  }

  private vertexAt(target: Target | undefined): GraphData["vertices"][number] | undefined {
    return target?.startsWith("v") ? this.drawn?.graph.vertices[+target.slice(1)] : undefined;
  }

  private click(target: Target): void {
    this.clicked = true;
    this.match.click(target);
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
    else if (this.cursor && !event.repeat && ["Enter", " "].includes(event.key))
      this.click(this.cursor);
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
    this.camera.keepInSight(this.cy.elements(".cursor"));
    this.point(target);
  }
}
