// Where the badges of edges go. Edges often cross at their middles, so each badge takes the place
// along its own edge that is clearest of the other badges, the vertices and the other edges.
import type { Core, EdgeSingular } from "cytoscape";
import type { Point } from "../api";
import type { Target } from "../clicks";
import { distance } from "./graph_elements";

const badgeSize = 19;
/** The parts of the way along an edge that are tried, the best first. */
const parts = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82, 0.1, 0.9];
const besideLabel = [0.8, 0.72, 0.88, 0.64];
/** Past this many edges, no place is clear of them, and looking would be slow. */
const mostAvoided = 150;

function between(a: Point, b: Point, part: number): Point {
  return { x: a.x + part * (b.x - a.x), y: a.y + part * (b.y - a.y) };
}

/** The point at a part of the way along an edge: on the parabola through its ends and middle. */
function courseOf(edge: EdgeSingular): (part: number) => Point {
  const [from, middle, to] = [edge.sourceEndpoint(), edge.midpoint(), edge.targetEndpoint()];
  const control = between(between(from, to, 0.5), middle, 2);
  return (part) => between(between(from, control, part), between(control, to, part), part);
}

/** Points by the square that they lie in, to find those near a place. */
class Scatter {
  private readonly squares = new Map<string, { point: Point; owner: string }[]>();

  add(point: Point, owner: string): void {
    const key = `${Math.floor(point.x / badgeSize)} ${Math.floor(point.y / badgeSize)}`;
    if (!this.squares.get(key)?.push({ point, owner })) this.squares.set(key, [{ point, owner }]);
  }

  /** From 0, if no other's point is within a badge's size, to 1 if one is at the place. */
  crowding(place: Point, own: string): number {
    const [column, row] = [place.x, place.y].map((at) => Math.floor(at / badgeSize));
    let nearest = badgeSize;
    for (let square = 0; square < 9; square++) {
      const key = `${column - 1 + (square % 3)} ${row - 1 + Math.floor(square / 3)}`;
      for (const { point, owner } of this.squares.get(key) ?? []) {
        if (owner !== own) nearest = Math.min(nearest, distance(point, place));
      }
    }
    return 1 - nearest / badgeSize;
  }
}

export function badgePlaces(cy: Core, targets: Target[]): Map<Target, Point> {
  const [badges, lines] = [new Scatter(), new Scatter()];
  const places = new Map<Target, Point>();
  if (targets.length === 0) return places;
  for (const vertex of cy.nodes(".vertex")) badges.add(vertex.position(), vertex.id());
  for (const edge of cy.edges().length <= mostAvoided ? cy.edges() : []) {
    const course = courseOf(edge);
    const steps = Math.ceil(distance(course(0), course(1)) / 5) + 1;
    for (let step = 0; step <= steps; step++) lines.add(course(step / steps), edge.id());
  }
  for (const target of targets) {
    const edge = cy.getElementById(target);
    if (edge.empty()) continue;
    // The middle of an edge is its label's, if it has one.
    const tried = edge.data("label") ? besideLabel : parts;
    const cost = (place: Point, rank: number): number =>
      10 * badges.crowding(place, target) + lines.crowding(place, target) + rank / 100;
    const candidates = tried.map(courseOf(edge));
    const costs = candidates.map(cost);
    const place = candidates[costs.indexOf(Math.min(...costs))];
    badges.add(place, target);
    places.set(target, place);
  }
  return places;
}
