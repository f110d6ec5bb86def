// The page's one state. The forms, the boards and the link are all drawn from it, and change only
// through it. Its history is the browser's: each entry holds the whole state, so Back, undo and a
// reload all follow the same steps.
import { messageOf } from "./api";
import { Link, writeLink } from "./link";
import type { Settings } from "./link";
import { recorded, unplayed } from "./record";
import type { Play } from "./record";

/** What the store needs to know of a view's part of the state, which is plain data. */
export interface Shape<State extends Play> {
  /** As links spell the view. */
  name: string;
  /** What the link leaves out comes from the view's example. Throws for a damaged link. */
  read(link: Link): State;
  /** What a link says beside the play. */
  link(state: State): Settings;
  /** All that decides the position at the start. */
  setup(state: State): unknown;
}

export interface Editing {
  /** The field of a keystroke. Keystrokes in a row in one field are one step of the history. */
  typing?: string;
  /** Whether undo passes over the step. Back does not. */
  final?: boolean;
}

const version = 1;

/** An entry of the browser's history. */
interface Entry {
  version: number;
  view: string;
  views: Record<string, Play | undefined>;
  /** Differs between any two states. */
  stamp: number;
  /** The same for all entries since a link was followed. */
  visit: number;
  /** How many steps were made before this one, and how many of those the browser still has. */
  serial: number;
  behind: number;
  /** Whether the step to this entry, and the one to the next, is an edit of its view. */
  undoable: boolean;
  redoable: boolean;
}

/** One view's part of the state. */
export class Slot<State extends Play = Play> {
  constructor(
    readonly store: Store,
    readonly shape: Shape<State>,
  ) {}

  get state(): State {
    return this.store.stateOf(this.shape);
  }

  /** Whether its view is the one in sight. */
  get active(): boolean {
    return this.store.view === this.shape.name;
  }

  /** The same text for states with the same position at the start. */
  get setup(): string {
    return setupOf(this.shape, this.state);
  }

  /** Called with each state while the view is in sight. */
  onChange(listener: (state: State) => void): void {
    this.store.onChange(() => this.active && listener(this.state));
  }

  /** A new step of the history. Another setup is unplayed, unless the change says otherwise. */
  edit(change: Partial<State>, editing: Editing = {}): void {
    const state = this.changed(change);
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    this.store.put(this.shape.name, state, editing);
  }

  /** The same as a part of the last step, such as the engine's reply. */
  amend(change: Partial<State>): void {
    this.store.put(this.shape.name, this.changed(change));
  }

  private changed(change: Partial<State>): State {
    const same = setupOf(this.shape, { ...this.state, ...change }) === this.setup;
    const state = { ...this.state, ...(!same && unplayed), ...change };
    return { ...state, record: recorded(state.record, state.moves) };
  }
}

function setupOf<State extends Play>(shape: Shape<State>, state: State): string {
  return JSON.stringify(shape.setup(state));
}

export class Store {
  /** Why the link that was followed could not be. */
  trouble = "";
  /** The field of the last change, if that was a keystroke. */
  typing: string | undefined;

  private entry: Entry = {
    version,
    view: "",
    views: {},
    stamp: 0,
    visit: 0,
    serial: -1,
    behind: -1,
    undoable: false,
    redoable: false,
  };
  private readonly shapes = new Map<string, Shape<Play>>();
  private readonly listeners: (() => void)[] = [];
  /** Whether the browser's history has no entry yet for the last step. */
  private unpushed = false;
  private retry = 0;
  private journey = Promise.resolve();

  /** The first is the view of a link that names none. */
  slot<State extends Play>(shape: Shape<State>): Slot<State> {
    this.shapes.set(shape.name, shape);
    return new Slot(this, shape);
  }

  /** Call it once every view has its slot. */
  start(): void {
    for (const event of ["popstate", "hashchange"]) addEventListener(event, () => this.arrive());
    this.arrive();
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  get view(): string {
    return this.entry.view;
  }

  get canUndo(): boolean {
    return this.entry.undoable && this.entry.behind > 0;
  }

  get canRedo(): boolean {
    return this.entry.redoable;
  }

  stateOf<State extends Play>(shape: Shape<State>): State {
    return (this.entry.views[shape.name] ??= shape.read(new Link(""))) as State;
  }

  show(view: string): void {
    if (view !== this.view) this.enter({ view }, { final: true });
  }

  /** With no `editing`, it makes no step. */
  put(view: string, state: Play, editing?: Editing): void {
    this.enter({ views: { ...this.entry.views, [view]: state } }, editing);
  }

  /** Undoes (-1) or redoes (1) a step, if there is one once the earlier calls are through. */
  travel(steps: -1 | 1): Promise<void> {
    const go = (arrived: () => void): void => {
      if (this.unpushed || !(steps < 0 ? this.canUndo : this.canRedo)) return arrived();
      addEventListener("popstate", arrived, { once: true });
      // A browser does not say when it declines.
      setTimeout(arrived, 2000);
      history.go(steps);
    };
    return (this.journey = this.journey.then(() => new Promise<void>(go)));
  }

  /** Writes the state to the browser's history, and its link to the address. */
  save(): void {
    clearTimeout(this.retry);
    const { entry } = this;
    const shape = this.shapeOf(entry.view);
    const state = this.stateOf(shape);
    const address = this.trouble ? null : writeLink(entry.view, shape.link(state), state);
    try {
      if (this.unpushed) {
        history.pushState(entry, "", address);
        this.unpushed = !this.isSaved;
        // Browsers keep only so many entries.
        entry.behind = Math.min(entry.behind, history.length - 1);
      }
      if (!this.unpushed) history.replaceState(entry, "", address);
    } catch {
      // Browsers limit how often the history may change. Some say so, and some ignore the call.
    }
    if (!this.isSaved) this.retry = setTimeout(() => this.save(), 1000);
  }

  private get isSaved(): boolean {
    return (history.state as Entry | null)?.stamp === this.entry.stamp;
  }

  private shapeOf(view: string | null): Shape<Play> {
    return this.shapes.get(view ?? "") ?? [...this.shapes.values()][0];
  }

  private enter(change: Partial<Entry>, editing?: Editing): void {
    const isStep = editing && (editing.typing === undefined || editing.typing !== this.typing);
    if (editing) this.typing = editing.typing;
    if (editing) this.trouble = "";
    const step = isStep && !this.unpushed && this.nextStep();
    const marks = isStep && { undoable: !editing.final, redoable: false };
    this.unpushed ||= !!isStep;
    this.adopt({ ...this.entry, ...step, ...marks, ...change });
  }

  private nextStep(): Pick<Entry, "serial" | "behind"> {
    return { serial: this.entry.serial + 1, behind: this.entry.behind + 1 };
  }

  private adopt(entry: Entry): void {
    this.entry = { ...entry, stamp: Math.random() };
    this.save();
    for (const listener of this.listeners) listener();
  }

  /** At an entry that the browser has gone to, or at a new link. */
  private arrive(): void {
    if (this.isSaved) return;
    const found = history.state as Entry | null;
    this.typing = undefined;
    this.trouble = "";
    this.unpushed = false;
    this.adopt(found?.version === version ? this.returnedTo(found) : this.linked());
  }

  /** The mode and the values stay as they are, and the moves that are undone stay on record. */
  private returnedTo(found: Entry): Entry {
    const left = this.entry;
    if (left.visit === 0) return found;
    const steps = found.serial - left.serial;
    const entry = { ...found, behind: Math.min(found.behind, left.behind + steps) };
    if (steps < 0) entry.redoable = steps === -1 && left.undoable;
    const shape = this.shapeOf(found.view);
    const [now, then] = [left.views[found.view], found.views[found.view]];
    if (left.visit !== found.visit || !now || !then) return entry;
    const same = setupOf(shape, now) === setupOf(shape, then);
    const record = (same ? now.record : []).reduce(recorded, then.record);
    const state = { ...then, record, engine: now.engine, values: now.values };
    return { ...entry, views: { ...found.views, [found.view]: state } };
  }

  private linked(): Entry {
    const marks = { visit: Math.random(), undoable: false, redoable: false };
    const entry = { ...this.entry, ...this.nextStep(), ...marks };
    try {
      const link = new Link(location.hash);
      const shape = this.shapeOf(link.view);
      const state = shape.read(link);
      const record = [...state.record, state.moves].reduce(recorded, []);
      const views = { ...entry.views, [shape.name]: { ...state, record } };
      return { ...entry, view: shape.name, views };
    } catch (error) {
      this.trouble = messageOf(error);
      return { ...entry, view: this.shapeOf(entry.view).name };
    }
  }
}
