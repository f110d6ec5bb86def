// Gives a view's board the whole screen, with the verdict and the buttons in a bar below it.
import { button, svg } from "../dom";

const mark = "whole";

export function hasWholeScreen(part: Element): boolean {
  return part.closest(`.${mark}`) !== null;
}

/** Where the browser keeps its own bars, as on an iPhone, the board still fills the window. */
export function toggleWholeScreen(view: Element): void {
  const wanted = view.classList.toggle(mark);
  if (wanted && document.fullscreenEnabled) {
    document.documentElement.requestFullscreen().catch(() => undefined);
  } else if (document.fullscreenElement) void document.exitFullscreen();
}

export function leaveWholeScreen(): void {
  for (const view of document.querySelectorAll(`.${mark}`)) toggleWholeScreen(view);
}

export function wholeScreenButton(): HTMLElement {
  const corners = svg("path", { d: "M1 6V1h5M10 1h5v5M15 10v5h-5M6 15H1v-5" });
  const element = button(
    { class: "expand", "aria-label": "Whole screen", title: "Whole screen (F)" },
    () => toggleWholeScreen(element.closest(".view") ?? element),
    svg("svg", { viewBox: "0 0 16 16" }, corners),
  );
  return element;
}

document.addEventListener(
  "fullscreenchange",
  () => document.fullscreenElement ?? leaveWholeScreen(),
);
