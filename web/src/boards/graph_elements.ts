// A graph as Cytoscape's elements, before any play. Their ids are the targets of clicks.
import type { ElementDefinition } from "cytoscape";
import type { GraphData, Point } from "../api";
import { classes } from "../dom";
import { gadgetColour, gadgetOf } from "../gadgets";
import { beadsOf } from "./gadget_layout";
import { spacing, vertexSize } from "./graph_style";

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The vertices, scaled so that squares touch and that discs leave room for their edges. */
export function spread({ vertices, squares, edges }: GraphData): Point[] {
  // On a circle, no word is written over a letter.
  const worded = edges.some(({ word }) => word);
  const points = !worded
    ? vertices
    : vertices.map((_, vertex) => onCircle(vertex / vertices.length));
  const gaps = points
    .map((a) => Math.min(...points.map((b) => distance(a, b) || Infinity)))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  if (gaps.length === 0) return points;
  const captioned = worded || vertices.some(({ label }) => label.length > 6);
  const apart = spacing * (squares ? 1 : captioned ? 2 : 1.25);
  const reach = Math.max(...points.map((point) => distance(point, points[0])));
  const filling = squares ? 0 : Math.min((5 * spacing) / reach, (2.5 * spacing) / gaps[0]);
  const scale = Math.max(apart / gaps[Math.floor(gaps.length / 4)], filling);
  return points.map(({ x, y }) => ({ x: x * scale, y: y * scale }));
}

/** Clockwise from the top, by a part of a turn. */
function onCircle(turn: number): Point {
  return { x: Math.sin(2 * Math.PI * turn), y: -Math.cos(2 * Math.PI * turn) };
}

/** Whether a straight edge would run over a third vertex, and so seem to end there. */
function isBlocked(points: Point[], from: number, to: number): boolean {
  const [a, b] = [points[from], points[to]];
  const length = distance(a, b);
  return points.some(({ x, y }, vertex) => {
    const along = ((x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y)) / length;
    const across = ((x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x)) / length;
    const between = vertex !== from && vertex !== to && along > 0 && along < length;
    return between && Math.abs(across) < vertexSize / 3;
  });
}

export function vertexData(label: string): { label: string; fontSize: number; fill: string } {
  return { label, fontSize: [15, 15, 15, 14, 12, 11, 10][label.length] ?? 13, fill: "white" };
}

function vertexElements(graph: GraphData, points: Point[], boxed: boolean): ElementDefinition[] {
  const beads = boxed ? beadsOf(graph) : undefined;
  return graph.vertices.map(({ label, role }, vertex) => {
    const gadget = gadgetOf(role);
    const data = { id: `v${vertex}`, ...vertexData(label), gadget, shade: "" };
    if (role && !boxed) data.fill = gadgetColour(gadget, 86);
    if (graph.squares) {
      const dark = (Math.floor(vertex / graph.columns) + (vertex % graph.columns)) % 2 === 1;
      [data.fill, data.shade] = dark ? ["#dcc39c", "#b4b0a8"] : ["#f6ead3", "#cbc8c1"];
    }
    return {
      data: { ...data, parent: boxed ? `g${gadget}` : undefined },
      position: { ...points[vertex] },
      classes: classes(
        "vertex",
        graph.squares ? "square" : label.length > 6 && "captioned",
        beads?.has(vertex) && "bead",
      ),
    };
  });
}

function edgeElements(graph: GraphData, points: Point[], boxed: boolean): ElementDefinition[] {
  const { vertices, edges } = graph;
  const dense = edges.length > 3.5 * vertices.length && edges.length > 40;
  const bows = edges.length * vertices.length < 1e6;
  const seen = new Map<string, number>();
  return edges.map(({ from, to, length, word }, index) => {
    const earlier = seen.get(`${from} ${to}`) ?? 0;
    seen.set(`${from} ${to}`, earlier + 1);
    // Loops fan out, the first away from the middle of the picture.
    const outwards = (Math.atan2(points[from].x, -points[from].y) * 180) / Math.PI;
    const turn = `${Math.round(outwards + 720 + 60 * Math.ceil(earlier / 2) * (-1) ** earlier) % 360}deg`;
    const wire = boxed && gadgetOf(vertices[from].role) !== gadgetOf(vertices[to].role);
    const ends = [from, to].map((end) => gadgetOf(vertices[end].role));
    const variables = wire ? ends.filter((gadget) => gadget.startsWith("variable ")) : [];
    const tint = variables.length === 1 ? gadgetColour(variables[0], 45) : "#8993a5";
    const label = word ?? (length > 1 ? length.toLocaleString("en") : undefined);
    const bowed = bows && !word && from !== to && isBlocked(points, from, to);
    const bow = Math.min(40 + distance(points[from], points[to]) / 8, 90) + 24 * earlier;
    return {
      data: {
        id: `e${index}`,
        source: `v${from}`,
        target: `v${to}`,
        bow,
        turn,
        tint,
        ...(label && { label }),
      },
      classes: classes(
        graph.directed && "arc",
        wire && "wire",
        dense && "dense",
        bowed && "bowed",
        from === to ? "loop" : word && "worded",
      ),
    };
  });
}

function gadgetElements(graph: GraphData): ElementDefinition[] {
  return [...new Set(graph.vertices.map(({ role }) => gadgetOf(role)))].map((gadget) => ({
    data: {
      id: `g${gadget}`,
      gadget,
      label: gadget.replace(/^variable /, "x"),
      fontSize: 16,
      fill: gadgetColour(gadget, 93),
      stroke: gadgetColour(gadget, 70),
      ink: gadgetColour(gadget, 30),
    },
    classes: classes("gadget", gadget.startsWith("clause ") && "titled-below"),
  }));
}

/** `boxed` puts a box around each gadget. The squares of a board have no lines between them. */
export function graphElements(
  graph: GraphData,
  points: Point[],
  boxed: boolean,
): ElementDefinition[] {
  return [
    ...(boxed ? gadgetElements(graph) : []),
    ...vertexElements(graph, points, boxed),
    ...(graph.squares ? [] : edgeElements(graph, points, boxed)),
  ];
}
