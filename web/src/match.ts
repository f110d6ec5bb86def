// A game in progress, as all three views play it: its moves, the search on it and the engine.
import { ask, LimitReached, messageOf } from "./api";
import type { Analysis, Asking, GameState, Move, Player, Progress, Shown } from "./api";
import { afterClick, GraphTargets, valueFor, waysToClick } from "./clicks";
import type { Choice, Target } from "./clicks";
import { Latest } from "./dom";

/** It is also told of a game that is over. */
export type Analyst = (match: Match, asking: Asking<unknown>) => Promise<Analysis>;

const bySearch: Analyst = async ({ shown, state, moves, values }, asking) =>
  state?.winner ? {} : ask("solve", { position: shown?.position, moves, values }, asking);

/** So that the user sees their own move before the reply. */
const enginePause = 350;

export class Match {
  shown: Shown | null = null;
  state: GameState | null = null;
  /** The moves so far, and then those that were undone. */
  line: Move[] = [];
  engine: Player | null = null;
  /** Whether each move's value is wanted. */
  values = false;
  /** Null while the search runs. */
  analysis: Analysis | null = null;
  progress: Progress | null = null;
  /** Why the last thing that was tried did not work. */
  message = "";
  /** Clicks that fit several moves. */
  clicks: Target[] = [];

  private graph: GraphTargets | undefined;
  private readonly search = new Latest();
  private queue = Promise.resolve();
  private bestWanted = false;
  private paused = false;
  private readonly listeners: (() => void)[] = [];
  private readonly progressListeners: (() => void)[] = [];

  constructor(private readonly analyst: Analyst = bySearch) {}

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  onProgress(listener: () => void): void {
    this.progressListeners.push(listener);
  }

  get moves(): string[] {
    return this.state?.history.map(({ move }) => move) ?? [];
  }

  get searching(): boolean {
    return this.state !== null && !this.state.winner && !this.analysis;
  }

  /** The engine never guesses: where its search gives no answer, the user may move for it. */
  get enginesTurn(): boolean {
    return this.state?.to_move === this.engine && (this.searching || this.best !== undefined);
  }

  /** What the user may play, given the clicks so far. */
  get choices(): Choice[] {
    const { state } = this;
    if (!state || this.enginesTurn) return [];
    const { analysis } = this;
    const found = new Map(analysis?.moves?.map((each) => [each.move, each]));
    const all = state.moves.map((move): Choice => {
      const ways = waysToClick(move, state, this.graph);
      if (!this.values || !analysis) return { move, ways };
      const { winner, score } = found.get(move.move) ?? {};
      if (score === undefined) {
        return { move, ways, value: valueFor(move.player, winner ?? "unknown") };
      }
      return { move, ways, score, value: score === analysis.score ? "win" : "loss" };
    });
    return this.clicks.reduce(afterClick, all);
  }

  /** How many moves undo leaves: it goes back to a turn of the user's. -1 if there is none. */
  get undone(): number {
    return this.state?.history.findLastIndex(({ player }) => player !== this.engine) ?? -1;
  }

  /** A best move; in a lost position, where all are equal, the first. */
  private get best(): string | undefined {
    const { analysis, state } = this;
    if (!analysis || !state || state.winner) return undefined;
    const lost = analysis.winner && valueFor(state.to_move, analysis.winner) === "loss";
    return analysis.move ?? (lost ? state.moves[0].move : undefined);
  }

  /** If the moves do not fit the position, it is shown at its start, with the reason. */
  load(shown: Shown | null, moves: string[] = []): void {
    this.enqueue(async () => {
      const position = shown?.position;
      let refusal = "";
      const state =
        shown &&
        (await ask("play", { position, moves }).catch((error: unknown) => {
          refusal = messageOf(error);
          return ask("play", { position });
        }));
      this.shown = shown;
      this.line = [];
      this.graph = shown?.board.kind === "graph" ? new GraphTargets(shown.board) : undefined;
      this.enter(state, refusal);
    });
  }

  play(move: string): void {
    this.enqueue(() => (this.enginesTurn ? undefined : this.reach([...this.moves, move])));
  }

  playOn(moves: string[]): void {
    const { state } = this;
    this.enqueue(() => (this.state === state ? this.reach([...this.moves, ...moves]) : undefined));
  }

  /** `name` is how the target is spelt, by which the rules can say why it is no move. */
  click(target: Target, name?: string): void {
    this.enqueue(async () => {
      if (!this.state || this.enginesTurn) return;
      const begun = this.clicks.length > 0;
      const left = afterClick(this.choices, target);
      if (left.length === 1) return this.reach([...this.moves, left[0].move.move]);
      if (left.length === 0 && !begun && name) return this.reach([...this.moves, name]);
      this.clicks = left.length > 0 ? [...this.clicks, target] : [];
      this.message = "";
      this.tell();
    });
  }

  /** Goes to the point after so many moves of the line. */
  goTo(count: number): void {
    this.enqueue(() => this.reachAlong(count));
  }

  undo(): void {
    this.enqueue(() => (this.undone < 0 ? undefined : this.reachAlong(this.undone)));
  }

  redo(): void {
    this.enqueue(() => {
      const count = this.moves.length;
      const next = this.line.findIndex(({ player }, at) => at > count && player !== this.engine);
      if (count === this.line.length) return undefined;
      return this.reachAlong(next < 0 ? this.line.length : next);
    });
  }

  playBest(): void {
    this.enqueue(() => {
      const { best } = this;
      this.bestWanted = this.searching && !this.enginesTurn;
      return best === undefined || this.enginesTurn ? undefined : this.reach([...this.moves, best]);
    });
  }

  setEngine(engine: Player | null): void {
    this.engine = engine;
    this.analyse();
  }

  setValues(values: boolean): void {
    this.values = values;
    if (values && !this.analysis?.moves) this.analyse();
    else this.tell();
  }

  /** Takes back a half-made move or, if there is none, ends the search. */
  cancel(): void {
    if (this.clicks.length === 0 && this.searching) {
      this.search.next();
      this.analysis = { winner: "unknown", limit: "interrupt" };
    }
    this.clicks = [];
    this.tell();
  }

  /** A view that is out of sight does not search. */
  setPaused(paused: boolean): void {
    this.paused = paused;
    if (!this.analysis || this.enginesTurn) this.analyse();
  }

  analyse(): void {
    const signal = this.search.next();
    this.analysis = null;
    this.progress = null;
    this.bestWanted = false;
    this.tell();
    if (this.state && !this.paused) void this.runSearch(signal);
  }

  tell(): void {
    for (const listener of this.listeners) listener();
  }

  private async runSearch(signal: AbortSignal): Promise<void> {
    const onProgress = (progress: Progress): void => {
      this.progress = progress;
      for (const listener of this.progressListeners) listener();
    };
    const analysis = await this.analyst(this, { signal, onProgress }).catch(
      (error: unknown): Analysis => {
        if (error instanceof LimitReached) return { winner: "unknown", limit: error.limit };
        if (!signal.aborted) this.message = messageOf(error);
        return { winner: "unknown" };
      },
    );
    if (signal.aborted) return;
    this.analysis = analysis;
    this.tell();
    const { best } = this;
    if (best === undefined || !(this.enginesTurn || this.bestWanted)) return;
    setTimeout(() => signal.aborted || this.playOn([best]), this.bestWanted ? 0 : enginePause);
  }

  /** Changes are made one after another, so quick keys and clicks each see the one before. */
  private enqueue(change: () => Promise<void> | undefined): void {
    this.queue = this.queue.then(change).catch((error: unknown) => {
      this.message = messageOf(error);
      this.tell();
    });
  }

  private reachAlong(count: number): Promise<void> {
    return this.reach(this.line.slice(0, count).map(({ move }) => move));
  }

  private async reach(moves: string[]): Promise<void> {
    if (this.shown) this.enter(await ask("play", { position: this.shown.position, moves }));
  }

  private enter(state: GameState | null, message = ""): void {
    if (state?.history.some(({ move }, at) => move !== this.line.at(at)?.move)) {
      this.line = state.history;
    }
    this.state = state;
    this.clicks = [];
    this.message = message;
    this.analyse();
  }
}
