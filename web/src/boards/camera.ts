// Which part of a graph is in sight: all of it, a gadget, or the play at a size that can be read.
import type { BoundingBox12, Collection, Core } from "cytoscape";
import type { Point } from "../api";
import { button, h, svg } from "../dom";
import { edgeLabelSize } from "./graph_style";
import { hasWholeScreen } from "./whole_screen";

/** In pixels, the least size of a label that is read at a desk. */
const readableLabel = 12;
/** On the whole screen a label has at least this part of its height, for the back of a room. */
const labelsToScreen = 1 / 36;
const glide = 250;

function middleOf({ x1, y1, x2, y2 }: BoundingBox12): Point {
  return { x: (x1 + x2) / 2, y: (y1 + y2) / 2 };
}

export class Camera {
  readonly controls: Element[];
  private readonly followButton = button({}, () => this.setFollowing(!this.following), "Follow");
  private readonly map = svg("svg", { class: "minimap", "aria-hidden": "true" });
  private readonly frame = svg("rect", { class: "frame" });
  /** The ways to show the play, the best first. */
  private subjects: Collection[] = [];
  private picture: BoundingBox12 = { x1: 0, y1: 0, x2: 0, y2: 0 };
  /** The id of the gadget that fills the view. */
  private close: string | undefined;

  constructor(
    private readonly cy: Core,
    private readonly canvas: HTMLElement,
    private following: boolean,
  ) {
    const zoom = h(
      "div",
      { class: "zoom" },
      button({ "aria-label": "Zoom in" }, () => this.zoomBy(1.5), "+"),
      button({ "aria-label": "Zoom out" }, () => this.zoomBy(1 / 1.5), "−"),
      button({}, () => this.setFollowing(false), "Fit"),
      this.followButton,
    );
    this.controls = [zoom, this.map];
    cy.on("viewport", () => this.showFrame());
    this.map.addEventListener("click", (event) => this.clickMap(event));
    new ResizeObserver(() => this.reset()).observe(canvas);
  }

  /** Shows the first of the subjects that there is room for. */
  follow(subjects: Collection[], isNewGraph: boolean): void {
    this.subjects = subjects.filter((subject) => subject.nonempty());
    if (isNewGraph || (this.following && this.close)) this.reset();
    else this.showPlay(true);
    this.showFrame();
  }

  /** A second time, it goes back. */
  closeUp(id: string): void {
    const box = this.cy.getElementById(id);
    if (box.empty() || this.close === id) return this.reset();
    this.fit(box, 50);
    this.close = id;
    this.allowGestures(true);
  }

  keepInSight(elements: Collection): void {
    if (elements.nonempty() && !this.holds(this.boxOf(elements))) {
      this.centre(middleOf(this.boxOf(elements)), false);
    }
  }

  private setFollowing(following: boolean): void {
    this.following = following;
    this.reset();
  }

  private get readableZoom(): number {
    const sizes = this.cy
      .nodes(".vertex")
      .not(".bead")
      .map((vertex) => vertex.data("fontSize") as number);
    const far = hasWholeScreen(this.canvas)
      ? Math.min(innerHeight, innerWidth) * labelsToScreen
      : 0;
    const ofEdges = this.cy.edges("[label]").nonempty() ? edgeLabelSize : Infinity;
    return Math.max(readableLabel, far) / Math.min(15, ofEdges, ...sizes);
  }

  private reset(): void {
    const { cy } = this;
    // It is reset again when it comes into sight.
    if (this.canvas.clientWidth === 0) return;
    this.followButton.ariaPressed = String(this.following);
    this.close = undefined;
    cy.stop(true).resize();
    const picture = cy.elements().not(".badge");
    const padding = this.canvas.clientWidth < 500 ? 14 : 36;
    this.sizeTitles(16);
    this.fit(picture, padding);
    const isCloser = this.following && cy.zoom() < this.readableZoom;
    if (!isCloser && cy.zoom() < 1) {
      // A large picture is shown small, so its titles are written large.
      this.sizeTitles(Math.min(15 / cy.zoom(), 64));
      this.fit(picture, padding);
    }
    this.picture = picture.boundingBox({ includeOverlays: false });
    this.drawMap();
    if (isCloser) cy.zoom({ level: this.readableZoom, position: middleOf(this.picture) });
    this.showPlay(false);
    this.showFrame();
    // While all of it can be read, the wheel and a finger scroll the page.
    this.allowGestures(isCloser || cy.zoom() < 0.35);
  }

  private sizeTitles(size: number): void {
    this.cy.nodes(".gadget").data("fontSize", size);
  }

  private fit(elements: Collection, padding: number): void {
    const { cy } = this;
    cy.stop(true).fit(elements, padding);
    cy.zoom(Math.min(cy.zoom(), hasWholeScreen(this.canvas) ? 3 : 1.5));
    cy.center(elements);
  }

  private boxOf(elements: Collection): BoundingBox12 {
    const edge = elements.length === 1 ? elements.edges() : undefined;
    if (!edge?.nonempty()) return elements.boundingBox({});
    const { x, y } = edge[0].midpoint();
    return { x1: x - 20, y1: y - 20, x2: x + 20, y2: y + 20 };
  }

  /** Whether the box is in sight, and at least a part of the view's size from its sides. */
  private holds({ x1, y1, x2, y2 }: BoundingBox12, margin = 0): boolean {
    const view = this.cy.extent();
    const [across, down] = [view.w * margin, view.h * margin];
    return (
      x1 >= view.x1 + across &&
      x2 <= view.x2 - across &&
      y1 >= view.y1 + down &&
      y2 <= view.y2 - down
    );
  }

  private showPlay(gliding: boolean): void {
    if (this.canvas.clientWidth === 0) return;
    const { w, h } = this.cy.extent();
    const boxes = this.subjects.map((subject) => this.boxOf(subject));
    const box = boxes.find(({ x1, y1, x2, y2 }) => x2 - x1 < 0.8 * w && y2 - y1 < 0.8 * h);
    this.cy.stop(true);
    if (!box || this.holds(this.picture) || (gliding && this.holds(box, 0.12))) return;
    this.centre(middleOf(box), gliding);
  }

  /** It goes no further past the picture's sides than it must. */
  private centre(point: Point, gliding: boolean): void {
    const { cy, picture } = this;
    const { w, h } = cy.extent();
    const within = (at: number, low: number, high: number, size: number): number => {
      const reach = size / 2 - 48 / cy.zoom();
      return high - low < 2 * reach
        ? (low + high) / 2
        : Math.min(Math.max(at, low + reach), high - reach);
    };
    const pan = {
      x: (w / 2 - within(point.x, picture.x1, picture.x2, w)) * cy.zoom(),
      y: (h / 2 - within(point.y, picture.y1, picture.y2, h)) * cy.zoom(),
    };
    if (!gliding || matchMedia("(prefers-reduced-motion)").matches) cy.pan(pan);
    else cy.animate({ pan }, { duration: glide, easing: "ease-out" });
  }

  private zoomBy(factor: number): void {
    const renderedPosition = { x: this.cy.width() / 2, y: this.cy.height() / 2 };
    this.cy.zoom({ level: this.cy.zoom() * factor, renderedPosition });
    this.allowGestures(true);
  }

  private allowGestures(allowed: boolean): void {
    this.cy.userZoomingEnabled(allowed).userPanningEnabled(allowed);
  }

  /** A small copy of the picture, which shows where the view is while that holds only a part. */
  private drawMap(): void {
    const { x1, y1, x2, y2 } = this.picture;
    const boxes = this.cy.nodes(".gadget").map((gadget) => {
      const { x1: x, y1: y, w: width, h: height } = gadget.boundingBox({ includeLabels: false });
      return svg("rect", { x, y, width, height, fill: gadget.data("stroke") as string });
    });
    const dots = this.cy
      .nodes(".vertex")
      .map((each) => `M${each.position().x} ${each.position().y}h0`);
    this.map.setAttribute("viewBox", `${x1} ${y1} ${x2 - x1} ${y2 - y1}`);
    this.map.replaceChildren(...boxes, svg("path", { d: dots.join("") }), this.frame);
  }

  private showFrame(): void {
    if (this.canvas.clientWidth === 0) return;
    const { x1: x, y1: y, w: width, h: height } = this.cy.extent();
    this.map.toggleAttribute("hidden", this.holds(this.picture, -0.02));
    // It takes the lower corner in which it covers less of the play.
    const places =
      this.subjects
        .at(0)
        ?.slice(0, 50)
        .map((each) => middleOf(each.boundingBox({}))) ?? [];
    const covered = (left: number): number =>
      places.filter(
        (at) => at.y > y + 0.65 * height && Math.abs(at.x - left - width / 6) < width / 6,
      ).length;
    this.map.classList.toggle("left", covered(x + (2 * width) / 3) > covered(x));
    for (const [name, value] of Object.entries({ x, y, width, height })) {
      this.frame.setAttribute(name, String(value));
    }
  }

  private clickMap({ clientX, clientY }: MouseEvent): void {
    const toPicture = (this.map as SVGSVGElement).getScreenCTM()?.inverse();
    this.centre(new DOMPoint(clientX, clientY).matrixTransform(toPicture), true);
  }
}
