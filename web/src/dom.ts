// Building elements. A string child always becomes a text node, never markup.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

function dress<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return dress(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(
  attributes: Attributes,
  onClick: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/** Takes pairs of a value and its text. */
export function select(
  options: [string, string][],
  onChange: (value: string) => void,
): HTMLSelectElement {
  const element = h("select", {}, ...options.map(([value, text]) => h("option", { value }, text)));
  element.addEventListener("change", () => onChange(element.value));
  return element;
}

export function checkbox(onChange: (checked: boolean) => void): HTMLInputElement {
  const element = h("input", { type: "checkbox" });
  element.addEventListener("change", () => onChange(element.checked));
  return element;
}

/** How a field's text was changed. */
export interface Typed {
  /** Names a run of keystrokes in the field. Undefined for a paste, which stands alone. */
  typing?: string;
  /** Whether nothing is left of the text that it had. */
  replaced: boolean;
}

let typingRuns = 0;

/** Calls back at every change of the text. */
export function whenTyped<Field extends HTMLInputElement | HTMLTextAreaElement>(
  element: Field,
  onType: (text: string, typed: Typed) => void,
): Field {
  let replaced = false;
  let run = ++typingRuns;
  element.spellcheck = false;
  element.autocapitalize = "off";
  element.addEventListener("beforeinput", () => {
    const { value, selectionStart, selectionEnd } = element;
    const kept = value.slice(0, selectionStart ?? 0) + value.slice(selectionEnd ?? 0);
    replaced = value.trim() !== "" && kept.trim() === "";
  });
  element.addEventListener("blur", () => (run = ++typingRuns));
  element.addEventListener("input", (event) => {
    const { inputType, data, isComposing } = event as InputEvent;
    const isKey = isComposing || (!/Paste|Drop/.test(inputType) && (data?.length ?? 0) <= 2);
    if (replaced) run = ++typingRuns;
    const typing = isKey ? String(run) : undefined;
    onType(element.value, { typing, replaced: replaced || element.value.trim() === "" });
    replaced = false;
  });
  return element;
}

/** Leaves the caret where it is if the field has the text already. */
export function fill(control: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  if (control.value !== text.replace(/\r\n?/g, "\n")) control.value = text;
}

/** A menu that goes back to its title. */
export function menu(
  title: string,
  options: [string, string][],
  onPick: (value: string) => void,
): HTMLSelectElement {
  const element = select([["", title], ...options], (value) => {
    if (value) onPick(value);
  });
  element.setAttribute("aria-label", title);
  element.addEventListener("blur", () => (element.value = ""));
  return element;
}

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  control.setAttribute("aria-label", label);
  const ticked = control instanceof HTMLInputElement && control.type === "checkbox";
  return h("label", { class: ticked ? "tick" : "field" }, h("span", {}, label), control);
}

export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

/** Replaces the children. The focus stays inside, on the one with the same `data-key` if it can. */
export function refill(parent: HTMLElement, children: Child[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren();
  dress(parent, {}, children);
  if (!focused) return;
  const key = focused.getAttribute("data-key");
  const stops = [
    ...parent.querySelectorAll<HTMLElement>("[data-key]:enabled:not([tabindex='-1'])"),
  ];
  parent.tabIndex = -1;
  const next = stops.find((stop) => stop.dataset.key === key) ?? stops.at(0) ?? parent;
  next.focus({ preventScroll: true });
}

/** Hands out abort signals, each of which ends the one before. */
export class Latest {
  private controller = new AbortController();

  next(): AbortSignal {
    this.controller.abort();
    this.controller = new AbortController();
    return this.controller.signal;
  }
}

/** Ends early at an abort. */
export function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, signal.aborted ? 0 : milliseconds);
    signal.addEventListener("abort", () => resolve());
  });
}
