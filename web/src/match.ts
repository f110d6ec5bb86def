// What the solver says of a view's state: its position, the game after its moves and the search on
// that. It keeps no work of the user's: a move is made by a change of the state, which it follows.
import { ask, LimitReached, messageOf } from "./api";
import type { Analysis, Asking, GameState, Move, Player, Progress, Shown } from "./api";
import { afterClick, GraphTargets, valueFor, waysToClick } from "./clicks";
import type { Choice, Target } from "./clicks";
import { Latest, pause } from "./dom";
import { attemptedMove, noMoveAt } from "./misclicks";
import { lineOf } from "./record";
import type { Editing, Slot } from "./store";

/** Gives the position of the view's setup, or null if it has none yet. Throws if it is refused. */
export type Opener = (signal: AbortSignal) => Promise<Shown | null>;
/** Says who wins. It is also told of a game that is over. */
export type Analyst = (match: Match, asking: Asking<unknown>) => Promise<Analysis>;

export const bySearch: Analyst = async ({ shown, state, moves }, asking) =>
  state?.winner ? {} : ask("solve", { position: shown?.position, moves }, asking);

/** So that the user sees their own move before the reply. */
const enginePause = 350;
const typingPause = 250;

export class Match {
  shown: Shown | null = null;
  state: GameState | null = null;
  /** Whether `shown` and all that follows from it belong to an earlier setup. */
  stale = false;
  /** Why the setup has no position. */
  refusal = "";
  /** Null until the winner is known, or its search has stopped. */
  analysis: Analysis | null = null;
  searching = false;
  /** Whether the user has asked for the search of this state a second time. */
  searchedAgain = false;
  progress: Progress | null = null;
  /** Why the last thing that was tried did not work. */
  message = "";
  /** Clicks that fit several moves. */
  clicks: Target[] = [];
  /** While it is set, a click on a vertex is no move but goes here, and the engine waits. */
  picker: { prompt: string; picked: number[]; pick: (vertex: number) => void } | null = null;

  private graph: GraphTargets | undefined;
  /** The setup that is shown or is being opened, and the play that `state` is of. */
  private followed = { setup: "", play: "" };
  /** By their moves, the analyses of the shown position that a search has finished. */
  private readonly known = new Map<string, Analysis>();
  private readonly opening = new Latest();
  private readonly search = new Latest();
  private queue = Promise.resolve();
  private queued = 0;
  private bestWanted = false;
  private reply = 0;
  private readonly listeners: (() => void)[] = [];
  private readonly progressListeners: (() => void)[] = [];
  private readonly busyListeners: ((busy: boolean) => void)[] = [];

  constructor(
    readonly slot: Slot,
    private readonly opener: Opener,
    private readonly analyst: Analyst = bySearch,
  ) {
    slot.store.onChange(() => this.follow());
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  onProgress(listener: () => void): void {
    this.progressListeners.push(listener);
  }

  /** It is busy until the board has caught up with the state. */
  onBusy(listener: (busy: boolean) => void): void {
    this.busyListeners.push(listener);
  }

  get engine(): Player | null {
    const { engine } = this.slot.state;
    return engine === "first" || engine === "second" ? engine : null;
  }

  get values(): boolean {
    return this.slot.state.values;
  }

  /** Those on the board. */
  get moves(): string[] {
    return this.state?.history.map(({ move }) => move) ?? [];
  }

  /** The moves so far, and then those of the record that go on from them. */
  get line(): Move[] {
    return this.state ? [...this.state.history, ...this.state.ahead] : [];
  }

  /** The engine never guesses: where its search gives no answer, the user may move for it. */
  get enginesTurn(): boolean {
    const due = !this.picker && this.state?.to_move === this.engine;
    return due && (!this.analysis || this.best !== undefined);
  }

  /** What the user may play, given the clicks so far. */
  get choices(): Choice[] {
    const { state, analysis } = this;
    if (!state || this.enginesTurn || this.picker) return [];
    const valued = this.values && analysis && (analysis.moves ?? !this.searching);
    const found = new Map(analysis?.moves?.map((each) => [each.move, each]));
    const all = state.moves.map((move): Choice => {
      const ways = waysToClick(move, state, this.graph);
      if (!valued) return { move, ways };
      const { winner, score } = found.get(move.move) ?? {};
      if (score === undefined) {
        return { move, ways, value: valueFor(move.player, winner ?? "unknown") };
      }
      return { move, ways, score, value: score === analysis.score ? "win" : "loss" };
    });
    return this.clicks.reduce(afterClick, all);
  }

  /** A best move. An only move needs no search, and in a lost position all are equal. */
  get best(): string | undefined {
    const { analysis, state } = this;
    if (!state || state.winner || this.stale || this.picker) return undefined;
    return (
      analysis?.move ?? (this.isLost || state.moves.length === 1 ? state.moves[0].move : undefined)
    );
  }

  get canUndo(): boolean {
    return this.slot.store.canUndo || this.turnBefore >= 0;
  }

  get canRedo(): boolean {
    return this.slot.store.canRedo || (!this.stale && !!this.state?.ahead.length);
  }

  play(move: string): void {
    this.act(() => (this.enginesTurn ? undefined : this.reach([...this.moves, move])));
  }

  playOn(moves: string[]): void {
    const { state } = this;
    this.act(() => (this.state === state ? this.reach([...this.moves, ...moves]) : undefined));
  }

  /** `name` is how a card is spelt, by which the rules can say why it is no move. */
  click(target: Target, name?: string): void {
    if (this.picker) {
      if (target.startsWith("v") && !this.refusal) this.picker.pick(+target.slice(1));
      return;
    }
    this.act(async () => {
      if (!this.state || this.enginesTurn) return;
      const clicks = [...this.clicks, target];
      const left = afterClick(this.choices, target);
      if (left.length === 1) return this.reach([...this.moves, left[0].move.move]);
      this.clicks = left.length > 0 ? clicks : [];
      const isSecondThought = clicks.at(-2) === target || (name !== undefined && clicks.length > 1);
      this.message = left.length > 0 || isSecondThought ? "" : await this.whyNot(clicks, name);
      this.tell();
    });
  }

  /** Goes to the point after so many moves of the line. */
  goTo(count: number): void {
    this.act(() => this.reach(this.along(count)));
  }

  /** Goes back or on along the line. Against the engine, back is to the user's last turn. */
  stepBy(moves: number): void {
    this.act(() => {
      const count = moves < 0 ? this.turnBefore : this.moves.length + moves;
      return count < 0 ? undefined : this.reach(this.along(count));
    });
  }

  /** Takes back the last step of the history. Before the first, it takes back moves. */
  undo(): void {
    const { store } = this.slot;
    // It need not wait for a position that is slow to open.
    if (this.stale) return void store.travel(-1);
    this.enqueue(() => {
      if (store.canUndo) return this.travel(-1);
      return this.turnBefore < 0
        ? undefined
        : this.reach(this.along(this.turnBefore), { final: true });
    });
  }

  /** After the last step of the history, it goes on along the record. */
  redo(): void {
    const { store } = this.slot;
    if (this.stale) return void store.travel(1);
    this.enqueue(() => {
      if (store.canRedo) return this.travel(1);
      const { line } = this;
      const count = this.moves.length;
      const next = line.findIndex(({ player }, at) => at > count && player !== this.engine);
      return this.canRedo ? this.reach(this.along(next < 0 ? line.length : next)) : undefined;
    });
  }

  playBest(): void {
    this.act(() => {
      const { best } = this;
      if (this.enginesTurn) return undefined;
      this.bestWanted = best === undefined && this.searching;
      return best === undefined ? undefined : this.reach([...this.moves, best]);
    });
  }

  setEngine(engine: Player | null): void {
    this.slot.amend({ engine: engine ?? "none" });
  }

  setValues(values: boolean): void {
    if (this.analysis?.limit && this.isDecided) this.forgetLimit();
    this.slot.amend({ values });
  }

  setPicker(picker: Match["picker"]): void {
    this.picker = picker;
    this.clicks = [];
    this.think();
  }

  /** Ends the picking, a half-made move or else the search. What that has found stays known. */
  cancel(): void {
    if (this.picker) return this.setPicker(null);
    if (this.clicks.length === 0 && this.searching) {
      this.stop();
      this.analysis = { ...(this.analysis ?? { winner: "unknown" }), limit: "interrupt" };
    }
    this.clicks = [];
    this.tell();
  }

  /** Searches again for what a limit has left unknown. */
  analyse(): void {
    this.stop();
    this.searchedAgain = true;
    this.forgetLimit();
    this.think();
  }

  /** Opens the setup, even if it is the one that is shown. */
  reopen(): void {
    const signal = this.opening.next();
    this.followed = { setup: this.slot.setup, play: "" };
    this.stale = true;
    this.refusal = this.message = "";
    this.clicks = [];
    this.stop();
    this.enqueue(() => this.open(signal));
    this.tell();
  }

  tell(): void {
    for (const listener of this.listeners) listener();
  }

  private get isLost(): boolean {
    const { analysis, state } = this;
    return !!state && !!analysis?.winner && valueFor(state.to_move, analysis.winner) === "loss";
  }

  private get isDecided(): boolean {
    const { winner, score } = this.analysis ?? {};
    return score !== undefined || (!!winner && winner !== "unknown");
  }

  private get lacksValues(): boolean {
    const { analysis, state } = this;
    const open = !state?.winner && !analysis?.moves && !analysis?.limit;
    return this.values && open && this.isDecided && !this.enginesTurn;
  }

  /** How many moves there were at the user's last turn; -1 if there was none. */
  private get turnBefore(): number {
    if (this.stale || !this.state) return -1;
    return this.state.history.findLastIndex(({ player }) => player !== this.engine);
  }

  private along(count: number): string[] {
    return this.line.slice(0, count).map(({ move }) => move);
  }

  private forgetLimit(): void {
    this.analysis = this.isDecided
      ? { ...this.analysis, limit: undefined, moves: undefined }
      : null;
  }

  /** A view that is out of sight does not search. */
  private follow(): void {
    if (!this.slot.active) {
      this.picker = null;
      this.stop();
    } else if (this.slot.setup !== this.followed.setup) this.reopen();
    else this.enqueue(() => this.catchUp());
  }

  private async open(signal: AbortSignal): Promise<void> {
    try {
      if (this.slot.store.typing) await pause(typingPause, signal);
      signal.throwIfAborted();
      const shown = await this.opener(signal);
      const play = this.playAt(this.slot.state.moves);
      const state = shown && (await this.replay(shown, play, signal));
      signal.throwIfAborted();
      this.shown = shown;
      this.graph = shown?.board.kind === "graph" ? new GraphTargets(shown.board) : undefined;
      this.stale = false;
      this.known.clear();
      this.enter(state, play);
    } catch (error) {
      if (signal.aborted) return;
      this.refusal = messageOf(error);
      this.picker = null;
      this.tell();
    }
  }

  private async catchUp(): Promise<void> {
    const play = this.playAt(this.slot.state.moves);
    if (this.stale || !this.shown) return this.tell();
    if (JSON.stringify(play) === this.followed.play) return this.think();
    this.stop();
    const state = await this.replay(this.shown, play);
    if (!this.stale) this.enter(state, play);
  }

  /** What is queued behind it sees the board as it is afterwards. */
  private async travel(steps: -1 | 1): Promise<void> {
    clearTimeout(this.reply);
    await this.slot.store.travel(steps);
    await this.catchUp();
  }

  private playAt(moves: string[]): { moves: string[]; ahead: string[] } {
    return { moves, ahead: lineOf({ ...this.slot.state, moves }).slice(moves.length) };
  }

  /** Moves that do not fit the position are played as far as they do, with the reason. */
  private replay({ position }: Shown, play: object, signal?: AbortSignal): Promise<GameState> {
    return ask("play", { position, ...play, lenient: true }, { signal });
  }

  /** With null for `editing`, the moves are a part of the last step. */
  private async reach(moves: string[], editing: Editing | null = {}): Promise<void> {
    const { shown, slot } = this;
    const before = slot.state.moves;
    if (!shown) return;
    const play = this.playAt(moves);
    const state = await this.replay(shown, play);
    if (this.stale || !slot.active || slot.state.moves !== before) return;
    if (state.refusal) throw new Error(state.refusal);
    const change = { moves: state.history.map(({ move }) => move) };
    if (editing) slot.edit(change, editing);
    else slot.amend(change);
    this.enter(state, { ...play, ...change });
  }

  private enter(state: GameState | null, play: object): void {
    this.stop();
    this.followed.play = JSON.stringify(play);
    this.state = state;
    this.searchedAgain = false;
    this.clicks = [];
    this.message = state?.refusal ? messageOf(state.refusal) : "";
    this.analysis = this.known.get(JSON.stringify(this.moves)) ?? null;
    this.think();
  }

  /** The rules explain what the clicks would spell. */
  private async whyNot(clicks: Target[], name?: string): Promise<string> {
    const { shown, state } = this;
    if (!shown || !state || state.winner) return "The game is over.";
    const graph = this.graph?.graph;
    const move = name ?? (graph && attemptedMove(clicks, state, graph));
    const tried = move && (await this.replay(shown, { moves: [...this.moves, move] }));
    if (tried && tried.refusal) return messageOf(tried.refusal);
    return graph ? noMoveAt(clicks, graph) : "That is no legal move.";
  }

  private stop(): void {
    this.search.next();
    clearTimeout(this.reply);
    this.searching = this.bestWanted = false;
    this.progress = null;
  }

  /** Starts the search for what is wanted and not known, and ends one that is no longer wanted. */
  private think(): void {
    if (this.state && !this.stale && this.slot.active) {
      const lacks = !this.analysis || this.lacksValues;
      if (!lacks && this.searching) this.stop();
      if (lacks && !this.searching) void this.runSearch(this.search.next());
      this.moveIfDue();
    }
    this.tell();
  }

  /** The winner is found first, so that it is known however long the values take. */
  private async runSearch(signal: AbortSignal): Promise<void> {
    const onProgress = (progress: Progress): void => {
      this.progress = progress;
      for (const listener of this.progressListeners) listener();
    };
    const asking = { signal, onProgress };
    this.searching = true;
    const found = await (
      this.analysis ? this.findValues(asking) : this.analyst(this, asking)
    ).catch((error: unknown): Analysis => {
      const isLimit = error instanceof LimitReached;
      if (!isLimit && !signal.aborted) this.message = messageOf(error);
      return {
        ...(!this.analysis && { winner: "unknown" }),
        limit: isLimit ? error.limit : "fault",
      };
    });
    if (signal.aborted) return;
    this.analysis = { ...this.analysis, ...found };
    this.searching = false;
    this.progress = null;
    if (this.analyst === bySearch && !found.limit) {
      this.known.set(JSON.stringify(this.moves), this.analysis);
    }
    this.think();
  }

  private async findValues(asking: Asking<unknown>): Promise<Analysis> {
    const { shown, state, moves, analysis } = this;
    const winner = analysis?.winner ?? null;
    if (this.isLost) return { moves: state?.moves.map(({ move }) => ({ move, winner })) };
    const found = await ask("solve", { position: shown?.position, moves, values: true }, asking);
    return { moves: found.moves ?? [], limit: found.limit };
  }

  private moveIfDue(): void {
    clearTimeout(this.reply);
    const { best, state, bestWanted } = this;
    if (best === undefined || !(this.enginesTurn || bestWanted)) return;
    const move = (): Promise<void> | undefined =>
      this.state === state && (bestWanted || this.enginesTurn)
        ? this.reach([...this.moves, best], bestWanted ? {} : null)
        : undefined;
    this.reply = setTimeout(() => this.act(move), bestWanted ? 0 : enginePause);
  }

  /** Nothing is played on the board of an earlier setup. */
  private act(change: () => Promise<void> | undefined): void {
    if (!this.stale) this.enqueue(() => (this.stale ? undefined : change()));
  }

  /** Changes are made one after another, so quick keys and clicks each see the one before. */
  private enqueue(change: () => Promise<void> | undefined): void {
    const count = (more: number): void => {
      this.queued += more;
      for (const listener of this.busyListeners) listener(this.queued > 0);
    };
    count(1);
    this.queue = this.queue
      .then(change)
      .catch((error: unknown) => {
        this.message = messageOf(error);
        this.tell();
      })
      .finally(() => count(-1));
  }
}
