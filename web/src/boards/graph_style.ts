// How Cytoscape draws a graph. The colours are those of the page's style sheet.
import cytoscape from "cytoscape";
import { extraColours } from "./set_colours";

/** The usual distance between neighbours, and the side of a square. */
export const spacing = 68;
export const vertexSize = 36;
export const edgeLabelSize = 12;

function graphStyle(): cytoscape.StylesheetJson {
  const colour = (name: string): string =>
    getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  const rules: [string, Record<string, string | number>][] = [
    [
      "node",
      {
        "font-family": "Inter, sans-serif",
        "font-weight": 500,
        color: colour("ink"),
        "text-valign": "center",
        "overlay-opacity": 0,
        "min-zoomed-font-size": 4,
        "z-index-compare": "manual",
        "z-index": 2,
      },
    ],
    [
      ".vertex",
      {
        width: vertexSize,
        height: vertexSize,
        label: "data(label)",
        "font-size": "data(fontSize)",
        "background-color": "data(fill)",
        "border-width": 1.5,
        "border-color": "#687386",
      },
    ],
    [
      ".captioned",
      {
        "text-valign": "bottom",
        "text-margin-y": 4,
        "text-wrap": "ellipsis",
        "text-max-width": 130,
        "text-outline-width": 2.5,
        "text-outline-color": "white",
      },
    ],
    [".bead", { width: 13, height: 13, label: "" }],
    [
      "edge",
      {
        width: 1.8,
        "curve-style": "bezier",
        "control-point-step-size": 26,
        "line-color": "#8993a5",
        "target-arrow-color": "#8993a5",
        "overlay-opacity": 0,
        "z-index-compare": "manual",
        "z-index": 1,
        "font-family": "Inter, sans-serif",
        "font-size": edgeLabelSize,
        color: colour("ink"),
        "text-outline-width": 2.5,
        "text-outline-color": "white",
        "text-events": "yes",
        "min-zoomed-font-size": 4,
      },
    ],
    ["edge[label]", { label: "data(label)", "text-rotation": "autorotate" }],
    [
      ".loop",
      {
        "loop-direction": "data(turn)",
        "loop-sweep": "-50deg",
        "control-point-step-size": 60,
        "text-rotation": "none",
      },
    ],
    // The middles of the chords of a circle are often at one point.
    [
      ".worded",
      {
        label: "",
        "source-label": "data(label)",
        "source-text-offset": 62,
        "source-text-rotation": "autorotate",
      },
    ],
    [".arc", { "target-arrow-shape": "triangle", "arrow-scale": 1.15 }],
    [
      ".wire",
      { width: 1.5, opacity: 0.75, "line-color": "data(tint)", "target-arrow-color": "data(tint)" },
    ],
    [".dense", { width: 1, opacity: 0.25 }],
    [".bowed", { "curve-style": "unbundled-bezier", "control-point-distances": "data(bow)" }],
    [
      ".gadget",
      {
        shape: "round-rectangle",
        "background-color": "data(fill)",
        "border-width": 1,
        "border-color": "data(stroke)",
        label: "data(label)",
        color: "data(ink)",
        "font-size": "data(fontSize)",
        "font-weight": 600,
        "text-valign": "top",
        "text-wrap": "wrap",
        "text-max-width": 190,
        "text-margin-y": -4,
        "text-outline-width": 3,
        "text-outline-color": "white",
        padding: 12,
        "z-index": 0,
      },
    ],
    [".titled-below", { "text-valign": "bottom", "text-margin-y": 6 }],
    [
      ".vertex.gone",
      { "background-color": "#f4f5f7", "border-color": "#c9ced8", color: "#98a1b1" },
    ],
    [".vertex.deleted", { "border-style": "dashed" }],
    ["edge.gone", { opacity: 0.22 }],
    [".vertex.open", { "border-width": 3, "border-color": colour("ink") }],
    [
      "edge.open",
      { width: 3.5, opacity: 1, "line-color": "#3d4759", "target-arrow-color": "#3d4759" },
    ],
    [".square", { shape: "rectangle", width: spacing, height: spacing, "border-width": 0 }],
    [".square", { color: "#6b5a41", "font-weight": 400 }],
    [".square.open", { "border-width": 0, color: colour("ink"), "font-weight": 600 }],
    [".square.reach", { "background-color": "#cfe0f7" }],
    [".square.gone", { "background-color": "data(shade)", color: "#8b8577" }],
    [".piece", { width: 50, height: 50, label: "data(label)", "font-size": "data(fontSize)" }],
    [".piece", { events: "no", "z-index": 3, "border-width": 2, "border-color": "white" }],
    [".badge", { width: 19, height: 19, label: "data(label)", "font-size": 11, events: "no" }],
    [".badge[stands]", { events: "yes" }],
    [".badge", { "font-weight": 700, "z-index": 4, "border-width": 1.5, "border-color": "white" }],
    [".badge.number", { shape: "round-rectangle", "background-color": "#e3e7ee" }],
  ];
  for (const value of ["win", "draw", "loss", "unknown"]) {
    rules.push([`.badge.${value}`, { "background-color": colour(value), color: "white" }]);
    rules.push([`.vertex.${value}`, { "border-color": colour(value) }]);
    rules.push([
      `edge.${value}`,
      { "line-color": colour(value), "target-arrow-color": colour(value) },
    ]);
  }
  rules.push([".vertex.win", { "background-color": "#c9ecd3" }]);
  for (const owner of ["first", "second", "shared", ...extraColours]) {
    const own = colour(owner);
    rules.push([`node.${owner}`, { "background-color": own, "border-color": own, color: "white" }]);
    rules.push([
      `edge.${owner}`,
      { width: 5, opacity: 1, "line-color": own, "target-arrow-color": own, "arrow-scale": 0.9 },
    ]);
  }
  const halo = { "underlay-shape": "ellipse", "underlay-padding": 7, "underlay-opacity": 0.35 };
  rules.push(
    [".captioned", { color: colour("ink") }],
    [".bead.last", { width: 24, height: 24 }],
    [".last", { ...halo, "underlay-color": "#7c8799" }],
    [".dim", { opacity: 0.16 }],
    [".gadget.dim", { opacity: 0.75 }],
    [".gadget.lit", { "border-width": 3, "border-color": "data(ink)" }],
    ["edge.lit", { width: 3, opacity: 1 }],
    [
      ".cursor, .picked",
      { "overlay-color": colour("focus"), "overlay-opacity": 0.3, "overlay-padding": 6 },
    ],
  );
  return rules.map(([selector, style]) => ({ selector, style }));
}

/** A graph that the user can click, but not yet drag or zoom. */
export function newCytoscape(container: HTMLElement): cytoscape.Core {
  const cy = cytoscape({
    container,
    style: graphStyle(),
    layout: { name: "preset" },
    autoungrabify: true,
    autounselectify: true,
    boxSelectionEnabled: false,
    userZoomingEnabled: false,
    userPanningEnabled: false,
    minZoom: 0.02,
    maxZoom: 6,
  });
  // Cytoscape remembers where on the screen it is, and misses a scroll or a shift of the page.
  for (const event of ["pointerenter", "pointerdown"])
    container.addEventListener(event, () => cy.resize(), { capture: true });
  return cy;
}

export function elementOf(event: cytoscape.EventObject): cytoscape.SingularElementReturnValue {
  return event.target as cytoscape.SingularElementReturnValue;
}

let lastTouch = { time: -Infinity, x: 0, y: 0 };

/** Whether it is the second of a double click or a double tap. Ask once for each tap. */
export function isSecondTap({ originalEvent, renderedPosition }: cytoscape.EventObject): boolean {
  if (originalEvent instanceof MouseEvent) return originalEvent.detail > 1;
  const { time, x, y } = lastTouch;
  lastTouch = { time: (originalEvent as Event).timeStamp, ...renderedPosition };
  return lastTouch.time - time < 400 && Math.hypot(lastTouch.x - x, lastTouch.y - y) < 16;
}
