// A graph as it is drawn, and the input that stands for it in the state.
import type { Opened, Point } from "./api";
import { spread } from "./boards/graph_elements";

/** Its two ends and, if it stands for a path, its length. */
export type DrawnEdge = number[];

export interface Drawing {
  labels: string[];
  points: Point[];
  edges: DrawnEdge[];
  directed: boolean;
}

export function blankDrawing(directed: boolean): Drawing {
  return { labels: [], points: [], edges: [], directed };
}

/** The direction is always written, since a directed game would take edges without it for arcs. */
export function asInput({ labels, points, edges, directed }: Drawing): {
  input: string;
  points: string;
} {
  const named = labels.some((label, vertex) => label !== String(vertex));
  return {
    input: JSON.stringify({ vertices: labels.length, edges, directed, ...(named && { labels }) }),
    points: points.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`).join(" "),
  };
}

export function pointsIn(text: string): Point[] {
  const places = text.split(" ").map((point) => point.split(",").map(Number));
  const fit = places.every((place) => place.length === 2 && place.every(Number.isFinite));
  return fit ? places.map(([x, y]) => ({ x, y })) : [];
}

/** The reverse of `asInput`; undefined for any other input. */
export function drawingIn(source: { input: string; points: string }): Drawing | undefined {
  const points = pointsIn(source.points);
  try {
    const { vertices, edges, directed, labels, ...more } = JSON.parse(
      source.input,
    ) as Partial<Drawing> & {
      vertices?: number;
    };
    if (vertices !== points.length || !edges || Object.keys(more).length > 0) return undefined;
    const names = labels?.map(String) ?? points.map((_, vertex) => String(vertex));
    const joins = (edge: DrawnEdge): boolean => edge[0] in points && edge[1] in points;
    if (names.length !== vertices || !edges.every(joins)) return undefined;
    return { labels: names, points, edges, directed: directed === true };
  } catch {
    return undefined;
  }
}

/** The graph as it was read, and not as a directed game has doubled its edges. */
export function drawingOf({ board, listed }: Opened): Drawing | undefined {
  if (board.kind !== "graph") return undefined;
  return {
    labels: board.vertices.map(({ label }) => label),
    points: spread({ ...board, squares: false }).map(({ x, y }) => ({ x, y })),
    edges: board.edges
      .slice(0, listed.edges)
      .map(({ from, to, length }) => (length > 1 ? [from, to, length] : [from, to])),
    directed: listed.directed,
  };
}

/** An edge becomes an arc each way, and such a pair of arcs an edge. */
export function withDirection(drawing: Drawing, directed: boolean): Drawing {
  if (directed === drawing.directed) return drawing;
  const reversed = ([from, to, ...length]: DrawnEdge): DrawnEdge => [to, from, ...length];
  const unpaired: string[] = [];
  const edges = drawing.edges.flatMap((edge) => {
    if (edge[0] === edge[1]) return [edge];
    if (directed) return [edge, reversed(edge)];
    const partner = unpaired.indexOf(String(reversed(edge)));
    if (partner < 0) unpaired.push(String(edge));
    else unpaired.splice(partner, 1);
    return partner < 0 ? [edge] : [];
  });
  return { ...drawing, edges, directed };
}

export function withVertex(drawing: Drawing, point: Point): Drawing {
  let number = 0;
  while (drawing.labels.includes(String(number))) number++;
  return {
    ...drawing,
    labels: [...drawing.labels, String(number)],
    points: [...drawing.points, point],
  };
}

/** The others keep their names. */
export function withoutVertex(drawing: Drawing, vertex: number): Drawing {
  const moved = (end: number): number => (end > vertex ? end - 1 : end);
  return {
    ...drawing,
    labels: drawing.labels.toSpliced(vertex, 1),
    points: drawing.points.toSpliced(vertex, 1),
    edges: drawing.edges
      .filter(([from, to]) => from !== vertex && to !== vertex)
      .map(([from, to, ...length]) => [moved(from), moved(to), ...length]),
  };
}

/** Joins two vertices, or parts them if they are joined. */
export function withEdgeToggled(drawing: Drawing, a: number, b: number): Drawing {
  const edges = drawing.edges.filter(
    ([from, to]) => !(from === a && to === b) && (drawing.directed || !(from === b && to === a)),
  );
  return { ...drawing, edges: edges.length < drawing.edges.length ? edges : [...edges, [a, b]] };
}
