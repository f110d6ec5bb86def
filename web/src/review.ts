// The mistakes along a match's line, as `solve --review` finds them: from its end backwards, for as
// long as the search may take.
import { ask, LimitReached, messageOf } from "./api";
import type { Reviewed, Shown, Winner } from "./api";
import { valueFor } from "./clicks";
import { button, h, Latest, refill } from "./dom";
import type { Child } from "./dom";
import type { Match } from "./match";
import { playerTag } from "./words";

/** The results before and after a move and, if they differ, a move that holds the first. */
interface Judgement {
  before: Winner;
  after: Winner;
  better: string | null;
}

export class Review {
  readonly element = h("section", { class: "review" });
  /** By the moves up to and with the one that is judged. */
  private readonly judged = new Map<string, Judgement>();
  private readonly search = new Latest();
  private shown: Shown | null = null;
  private line: string[] = [];
  private searching = false;
  /** Why some moves are left unjudged. */
  private stopped = "";

  /** `possible` says whether the position is known well enough. */
  constructor(
    private readonly match: Match,
    private readonly possible: () => boolean,
  ) {
    match.onChange(() => this.follow());
    match.slot.store.onChange(() => match.slot.active || this.follow());
  }

  /** What is wrong with the move at this place of the line, if anything is. */
  faultAt(at: number): string | undefined {
    const found = this.judgementAt(at);
    const player = this.match.line.at(at)?.player;
    if (!found?.better || !player) return undefined;
    const [before, after] = [found.before, found.after].map((each) => valueFor(player, each));
    return `turns a ${before} into a ${after}; ${found.better} ${before}s`;
  }

  private judgementAt(at: number, line = this.line): Judgement | undefined {
    return this.judged.get(JSON.stringify(line.slice(0, at + 1)));
  }

  private follow(): void {
    const { shown, stale, slot } = this.match;
    const wanted = slot.active && !stale && this.possible();
    const line = wanted ? this.match.line.map(({ move }) => move) : [];
    if (shown !== this.shown) this.judged.clear();
    if (shown !== this.shown || JSON.stringify(line) !== JSON.stringify(this.line)) {
      [this.shown, this.line] = [shown, line];
      void this.run();
    }
    this.render();
  }

  private async run(): Promise<void> {
    const signal = this.search.next();
    const { shown, line } = this;
    const from = line.findIndex((_, at) => !this.judgementAt(at));
    this.searching = from >= 0;
    this.stopped = "";
    if (from < 0) return;
    const note = ({ winner, review }: Reviewed): void => {
      review.forEach(({ winner: after, better }, at) => {
        const before = at === 0 ? winner : review[at - 1].winner;
        if (before === "unknown") return;
        this.judged.set(JSON.stringify(line.slice(0, from + at + 1)), { before, after, better });
      });
      this.match.tell();
    };
    const request = {
      position: shown?.position,
      moves: line.slice(0, from),
      line: line.slice(from),
    };
    try {
      const found = await ask("review", request, { signal, onPartial: note });
      if (found.limit) this.stopped = `The ${found.limit} limit was reached`;
      note(found);
    } catch (error) {
      if (signal.aborted) return;
      this.stopped = messageOf(error instanceof LimitReached ? error.message : error);
    }
    this.searching = false;
    this.match.tell();
  }

  private stop(): void {
    this.search.next();
    this.searching = false;
    this.stopped = "The review was stopped";
    this.render();
  }

  private resume(): void {
    void this.run();
    this.render();
  }

  private mistakes(): HTMLElement[] {
    return this.match.line.flatMap(({ move, player }, at) => {
      const fault = this.faultAt(at);
      if (!fault) return [];
      const text = [`${at + 1}. `, playerTag(player), `: ${move} ${fault}`];
      return button({ class: "fault", "data-key": at }, () => this.match.goTo(at), ...text);
    });
  }

  private summary(mistakes: number): Child[] {
    const { length } = this.line;
    const unjudged = this.line.findLastIndex((_, at) => !this.judgementAt(at)) + 1;
    if (unjudged === 0) return [mistakes === 0 && "No move changed the result."];
    const result = unjudged < length ? this.judgementAt(unjudged)?.before : undefined;
    const standing: Child[] =
      result === "first" || result === "second"
        ? [" After that ", playerTag(result), " wins with best play."]
        : [result && " After that best play draws."];
    const moves = unjudged === 1 ? "Move 1 is" : `Moves 1 to ${unjudged} are`;
    const cause = this.stopped && `${this.stopped}. `;
    return [cause, `${moves} not judged${this.searching ? " yet" : ""}.`, ...standing];
  }

  private render(): void {
    const mistakes = this.mistakes();
    const last = this.line.findLastIndex((_, at) => this.faultAt(at));
    const control = this.searching
      ? button({ "data-key": "stop" }, () => this.stop(), "Stop")
      : this.stopped && button({ "data-key": "stop" }, () => this.resume(), "Try again");
    this.element.hidden = this.line.length === 0;
    refill(this.element, [
      h("div", { class: "heading" }, h("h2", {}, "Review"), control),
      h("p", { class: "note" }, ...this.summary(mistakes.length)),
      last >= 0 && h("b", {}, `Move ${last + 1} settled the result.`),
      ...mistakes,
    ]);
  }
}
