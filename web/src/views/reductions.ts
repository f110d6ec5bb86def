// Reductions: a formula beside the gadgets that are made of it, and the game on them explained.
import { ask, LimitReached } from "../api";
import type { Analysis, Asking, Catalog, Reduced, Step, Winner } from "../api";
import { FormulaSheet } from "../boards/formula_sheet";
import { stage } from "../boards/stage";
import { button, classes, field, fill, h, refill, whenTyped } from "../dom";
import type { Child } from "../dom";
import { readFormula } from "../formula_text";
import { gadgetOf, Spotlight } from "../gadgets";
import { Match } from "../match";
import { showMessage } from "../messages";
import { gameTitle } from "../names";
import * as panel from "../panel";
import { unplayed } from "../record";
import type { Play } from "../record";
import type { Slot, Store } from "../store";
import { playerTag } from "../words";
import { ChainPicker } from "./chain_picker";
import { exampleFormula } from "./examples";
import { Guide } from "./guide";
import type { View } from "./view";

const mostLogged = 300;

interface Source {
  formula: string;
  chain: string;
}

function sourceOf({ formula, chain }: Source): Record<string, string> {
  return { formula, chain };
}

function sizeText({ game: name, board }: Reduced): string {
  const game = gameTitle(name);
  const count = (items: unknown[]): string => items.length.toLocaleString("en");
  if (board.kind !== "graph")
    return board.kind === "cards" ? `${game} with ${count(board.cards)} cards` : game;
  const links = board.directed ? "arcs" : "edges";
  return `${game} on ${count(board.vertices)} vertices and ${count(board.edges)} ${links}`;
}

function truthText(truth: Winner, flips: boolean): Child[] {
  if (truth === "unknown") return ["The formula's value is unknown: its search reached a limit."];
  const holds = truth === "first";
  const winner = playerTag(holds === flips ? "second" : "first");
  return ["The formula is ", h("b", {}, String(holds)), ", so ", winner, " wins from the start."];
}

function gadgetIn(step: Step | undefined): string {
  if (step?.literal) return `variable ${Math.abs(step.literal)}`;
  return step?.clause ? `clause ${step.clause}` : gadgetOf(step?.role ?? "");
}

/** Where a player's moves in a row mean the same, as along a path, the first stands for them all. */
function runsOf(steps: Step[]): { step: Step; count: number }[] {
  const runs: { step: Step; count: number }[] = [];
  for (const step of steps) {
    const run = runs
      .slice(-2)
      .find((each) => each.step.player === step.player && each.step.meaning === step.meaning);
    if (run) run.count++;
    else runs.push({ step, count: 1 });
  }
  return runs;
}

/** A value or a clause is chosen by the first of a player's moves that mean it. */
function isChoice(step: Step, at: number, steps: Step[]): boolean {
  const isLike = ({ player, meaning }: Step): boolean =>
    player === step.player && meaning === step.meaning;
  return (step.literal !== 0 || step.clause !== 0) && steps.findIndex(isLike) === at;
}

export class ReductionsView implements View {
  readonly title = "Reductions";
  readonly hasValues = false;
  readonly match: Match;
  readonly element: HTMLElement;
  private readonly spotlight = new Spotlight();
  private readonly sheet = new FormulaSheet(this.spotlight);
  private readonly picker: ChainPicker;
  private readonly text = whenTyped(
    h("textarea", { rows: 1, class: "maths" }),
    (formula, { typing }) => this.slot.edit({ formula }, { typing }),
  );
  private readonly message = h("p", { class: "message", role: "alert" });
  private readonly truth = h("p", { class: "truth" });
  private readonly notes = h("p", { class: "note" });
  private readonly log = h("ol", { class: "log", "aria-label": "The moves, explained" });
  private readonly slot: Slot<Source & Play>;
  private loaded?: {
    notes: string[];
    reduced: Reduced;
    guide: Guide;
    position: string;
    truth?: Winner;
  };

  constructor(store: Store, catalog: Catalog) {
    const example = { formula: exampleFormula, chain: "qbf-to-dir", ...unplayed, engine: "none" };
    this.slot = store.slot<Source & Play>({
      name: "reductions",
      read: (link) => ({ ...link.read(example), values: false }),
      link: sourceOf,
      setup: sourceOf,
    });
    const analyst = (_: Match, asking: Asking<unknown>): Promise<Analysis> => this.analyse(asking);
    const match = (this.match = new Match(this.slot, (signal) => this.open(signal), analyst));
    this.picker = new ChainPicker(catalog.reductions, (chain) => this.slot.edit({ chain }));
    const stepping = [
      panel.bestButton(match, "Step"),
      this.skipButton("Next choice", isChoice),
      this.skipButton("To the end", () => false),
    ];
    const hint =
      "Type exists, forall, !, | and &, or paste QDIMACS or QCIR. Point at a variable or a clause to light its gadget, and click it for a close-up.";
    this.element = h(
      "div",
      { class: "view reductions" },
      h(
        "div",
        { class: "panel source" },
        h("div", {}, field("Formula", this.text), h("p", { class: "note" }, hint), this.message),
        this.picker.element,
      ),
      h("div", { class: "panel sheet" }, this.sheet.element, this.truth, this.notes),
      stage(match, this.spotlight),
      h(
        "div",
        { class: "panel side" },
        panel.statusPanel(match),
        h(
          "section",
          {},
          h("div", { class: "buttons" }, ...stepping),
          panel.undoButtons(match),
          panel.engineField(match),
        ),
        panel.legalMoves(match),
        h("section", { class: "story" }, h("h2", {}, "What the moves mean"), this.log),
      ),
    );
    this.spotlight.wire(this.log);
    this.slot.onChange(({ formula, chain }) => {
      fill(this.text, formula);
      this.picker.show(chain);
    });
    match.onChange(() => this.render());
  }

  private async open(signal: AbortSignal): Promise<Reduced> {
    const { formula, chain } = this.slot.state;
    const { text, notes } = readFormula(formula);
    const { position } = await ask("open", { game: "qbf", text }, { signal });
    this.picker.offer(chain, await ask("sequels", { chain, position }, { signal }));
    const reduced = await ask("reduce", { chain, position }, { signal });
    const lines = [sizeText(reduced), ...notes, ...reduced.notes, ...this.picker.credits(chain)];
    this.loaded = { notes: lines, reduced, position, guide: new Guide(chain, position) };
    return reduced;
  }

  /** The formula is solved first, as a part of the search that can be cancelled. */
  private async analyse(asking: Asking<unknown>): Promise<Analysis> {
    const { loaded, match } = this;
    if (loaded?.reduced !== match.shown) return {};
    const { moves, state } = match;
    if (!loaded.truth || loaded.truth === "unknown") {
      const { winner, limit } = await ask("solve", { position: loaded.position }, asking);
      loaded.truth = winner ?? undefined;
      if (limit) throw new LimitReached(limit);
    }
    const how = { over: !!state?.winner, patient: match.searchedAgain };
    return loaded.guide.analyse(moves, how, asking, () => this.render());
  }

  private render(): void {
    const { loaded, match } = this;
    showMessage(this.message, match.refusal);
    if (loaded?.reduced !== match.shown) return;
    this.notes.textContent = loaded.notes.join("\n");
    const steps = loaded.guide.explained(match.moves);
    const literals = steps.map(({ literal }) => literal);
    this.sheet.show(loaded.reduced.formula, literals, gadgetIn(steps.at(-1)));
    refill(this.truth, loaded.truth ? truthText(loaded.truth, loaded.reduced.flips) : []);
    const last = steps.at(-1);
    const entries = runsOf(steps)
      .slice(-mostLogged)
      .map(({ step, count }, at, all) =>
        h(
          "li",
          {
            class: classes(
              (step.literal !== 0 || step.clause !== 0) && "choice-made",
              step.player === last?.player &&
                step.meaning === last.meaning &&
                at >= all.length - 2 &&
                "latest",
            ),
            "data-gadget": gadgetIn(step),
          },
          h("span", { class: `played ${step.player}` }, step.move),
          h(
            "span",
            {},
            playerTag(step.player),
            ` ${step.meaning}`,
            count > 1 && h("small", {}, ` × ${count.toLocaleString("en")}`),
          ),
        ),
      );
    refill(this.log, entries);
    this.log.scrollTop = this.log.scrollHeight;
  }

  /** Plays the proof's moves, up to and with the first at which to stop. */
  private skipButton(
    text: string,
    stops: (step: Step, at: number, steps: Step[]) => boolean,
  ): HTMLElement {
    const { match } = this;
    const ahead = (): Step[] => this.loaded?.guide.ahead(match.moves) ?? [];
    const skip = (): void => {
      const played = match.moves.length;
      const all = [...(this.loaded?.guide.explained(match.moves) ?? []), ...ahead()];
      const stop = all.findIndex((step, at) => at >= played && stops(step, at, all));
      match.playOn(all.slice(played, stop < 0 ? undefined : stop + 1).map(({ move }) => move));
    };
    const element = button({ class: "plays" }, skip, text);
    match.onChange(() => (element.disabled = match.stale || ahead().length === 0));
    return element;
  }
}
