// Drawing a graph by clicking. Each stroke is an edit of the state, which the editor then shows.
import type { Core, EventObject } from "cytoscape";
import { button, checkbox, classes, field, h } from "../dom";
import {
  blankDrawing,
  withDirection,
  withEdgeToggled,
  withoutVertex,
  withVertex,
} from "../drawing";
import type { Drawing } from "../drawing";
import { vertexData } from "./graph_elements";
import { elementOf, isSecondTap, newCytoscape } from "./graph_style";

export interface DrawingActions {
  change: (before: Drawing, after: Drawing) => void;
  /** Whether a new drawing is directed. */
  wantsArcs: () => boolean;
  undo: () => void;
  end: () => void;
}

const usualZoom = 1.2;

function indexOf(event: EventObject): number {
  return +elementOf(event).id().slice(1);
}

export class GraphEditor {
  readonly element: HTMLElement;
  private readonly canvas = h("div", {
    class: "canvas paper",
    tabindex: 0,
    "aria-label": "Drawing",
  });
  private readonly cy: Core;
  private readonly erase = button({}, () => this.erasePicked(), "Delete vertex");
  private readonly arcs = checkbox((on) => this.change(withDirection(this.drawing, on)));
  private drawing = blankDrawing(false);
  private picked: number | undefined;
  private changing = false;

  constructor(private readonly actions: DrawingActions) {
    const bar = h(
      "div",
      { class: "toolbar" },
      h(
        "p",
        {},
        "Click the paper to add a vertex, two vertices to join them, and an edge to remove it.",
      ),
      field("One-way arcs", this.arcs),
      this.erase,
      button({}, () => this.change(blankDrawing(actions.wantsArcs())), "Clear"),
      button({ "aria-label": "Undo the stroke" }, actions.undo, "Undo"),
      button({ class: "primary" }, actions.end, "Play on it"),
    );
    this.element = h("div", { class: "editor" }, bar, h("div", { class: "graph" }, this.canvas));
    this.cy = newCytoscape(this.canvas).autoungrabify(false);
    this.cy.on("tap", (event) => {
      // Along a path, each vertex is rightly clicked twice in a row.
      if (isSecondTap(event) && (event.target === this.cy || elementOf(event).isEdge())) return;
      const { drawing, picked } = this;
      if (event.target === this.cy) {
        if (picked === undefined) this.change(withVertex(drawing, event.position));
        else this.pick(undefined);
      } else if (elementOf(event).isEdge()) {
        this.change({ ...drawing, edges: drawing.edges.toSpliced(indexOf(event), 1) });
      } else if (picked === undefined || picked === indexOf(event)) {
        this.pick(picked === undefined ? indexOf(event) : undefined);
      } else this.change(withEdgeToggled(drawing, picked, indexOf(event)));
    });
    this.cy.on("dragfree", "node", (event) => {
      const points = this.drawing.points.with(indexOf(event), { ...elementOf(event).position() });
      this.change({ ...this.drawing, points });
    });
    this.canvas.addEventListener("keydown", ({ key }) => {
      if (key === "Delete" || key === "Backspace") this.erasePicked();
    });
    new ResizeObserver(() => this.fit()).observe(this.canvas);
  }

  /** `tokens` are the names of the vertices that they stand on. */
  show(drawing: Drawing, tokens: string[]): void {
    if (JSON.stringify(drawing) !== JSON.stringify(this.drawing)) this.redraw(drawing);
    this.cy.nodes().removeClass("first second");
    tokens.slice(0, 2).forEach((token, at) => {
      const vertex = drawing.labels.findIndex((label) =>
        [label, JSON.stringify(label)].includes(token),
      );
      this.cy.getElementById(`v${vertex}`).addClass(at === 0 ? "first" : "second");
    });
    this.pick(this.picked);
  }

  private redraw(drawing: Drawing): void {
    const { cy } = this;
    this.drawing = drawing;
    this.picked = undefined;
    this.arcs.checked = drawing.directed;
    cy.elements().remove();
    cy.add([
      ...drawing.labels.map((label, vertex) => ({
        data: { id: `v${vertex}`, ...vertexData(label) },
        position: { ...drawing.points[vertex] },
        classes: classes("vertex", label.length > 6 && "captioned"),
      })),
      ...drawing.edges.map(([from, to], index) => ({
        data: { id: `e${index}`, source: `v${from}`, target: `v${to}` },
        classes: classes(drawing.directed && "arc"),
      })),
    ]);
    // The paper stays still under the user's own strokes.
    const { x1, y1, x2, y2 } = cy.nodes().renderedBoundingBox();
    const overflows = x1 < 0 || y1 < 0 || x2 > cy.width() || y2 > cy.height();
    if (drawing.labels.length === 0 || (overflows && !this.changing)) this.fit();
  }

  private fit(): void {
    const { cy } = this;
    cy.resize().zoom(usualZoom);
    cy.fit(undefined, Math.min(80, cy.width() / 10));
    cy.zoom(Math.min(cy.zoom(), usualZoom));
    cy.center();
  }

  private change(drawing: Drawing): void {
    this.changing = true;
    this.actions.change(this.drawing, drawing);
    this.changing = false;
  }

  private pick(vertex: number | undefined): void {
    this.picked = vertex;
    this.cy.nodes().removeClass("cursor");
    this.cy.getElementById(`v${vertex}`).addClass("cursor");
    this.erase.disabled = vertex === undefined;
  }

  private erasePicked(): void {
    if (this.picked !== undefined) this.change(withoutVertex(this.drawing, this.picked));
  }
}
