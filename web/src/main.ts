// The tabs, the address and the keys that work in every view.
import { fetchCatalog, messageOf } from "./api";
import { leaveWholeScreen, toggleWholeScreen } from "./boards/whole_screen";
import { button } from "./dom";
import { offerProofChecks } from "./proof_check";
import { Store } from "./store";
import { DurakView } from "./views/durak";
import { PlayView } from "./views/play";
import { ReductionsView } from "./views/reductions";
import type { View } from "./views/view";

function part(selector: string): HTMLElement {
  const element = document.querySelector<HTMLElement>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * After a move, another may stand where it stood, and a double click would play both. A button
 * that steps on may be pressed in a quick run, which loses only its second click.
 */
function dropSecondClick(event: MouseEvent): void {
  const pressed = event.target instanceof Element ? event.target.closest("button") : null;
  const isMove = pressed?.matches(".move, .holder :not(.zoom) > button") && event.detail > 1;
  if (isMove || (pressed?.matches(".plays") && event.detail === 2)) event.stopPropagation();
}

class Page {
  private readonly tabs = new Map<View, HTMLElement>();

  constructor(
    private readonly store: Store,
    private readonly views: View[],
  ) {
    for (const view of views) {
      const { element, match } = view;
      const tab = button({}, () => store.show(match.slot.shape.name), view.title);
      this.tabs.set(view, tab);
      part("nav").append(tab);
      match.onBusy((busy) => element.classList.toggle("busy", busy));
      match.onChange(() => {
        element.classList.toggle("stale", match.stale);
        element.classList.toggle("refused", match.refusal !== "");
      });
    }
    store.onChange(() => this.show());
    part("#copy-link").addEventListener("click", () => void this.copyLink());
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("click", dropSecondClick, { capture: true });
  }

  private get current(): View {
    return this.views.find(({ match }) => match.slot.active) ?? this.views[0];
  }

  private show(): void {
    const { current } = this;
    part("#trouble").textContent = this.store.trouble;
    if (current.element.isConnected) return;
    leaveWholeScreen();
    part("main").replaceChildren(current.element);
    document.title = `${current.title} · lastmove`;
    for (const [view, tab] of this.tabs) {
      tab.setAttribute("aria-current", view === current ? "page" : "false");
    }
  }

  private async copyLink(): Promise<void> {
    const copied = await navigator.clipboard.writeText(location.href).then(
      () => true,
      () => false,
    );
    part("#copy-link").textContent = copied ? "Copied" : "Copy the address bar";
    setTimeout(() => (part("#copy-link").textContent = "Copy link"), 1500);
  }

  private press(event: KeyboardEvent): void {
    const { match } = this.current;
    if (event.key === "Escape") {
      if (!match.searching && !match.picker && match.clicks.length === 0) leaveWholeScreen();
      match.cancel();
    }
    const typing = "textarea, select, input:not([type=checkbox])";
    if (event.target instanceof Element && event.target.matches(typing)) return;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      return key === "y" || event.shiftKey ? match.redo() : match.undo();
    }
    if (event.altKey) return;
    if (key === "f") toggleWholeScreen(this.current.element);
    if (key === "u") match.undo();
    if (key === "r") match.redo();
    if (key === "b") match.playBest();
    if (key === "v" && this.current.hasValues) match.setValues(!match.values);
  }
}

offerProofChecks(part("footer a"));
try {
  // A canvas does not draw its text again when a font arrives.
  const [catalog] = await Promise.all([fetchCatalog(), document.fonts.load("1em Inter")]);
  const store = new Store();
  const play = new PlayView(store, catalog, "play");
  const write = new PlayView(store, catalog, "write");
  play.onEditRules = (setup) => write.take(setup);
  new Page(store, [play, write, new ReductionsView(store, catalog), new DurakView(store)]);
  store.start();
} catch (error) {
  part("#trouble").textContent = messageOf(error);
}
