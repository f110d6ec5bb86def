// The state of the Play and Write views, how a link spells it, and the edits that keep what the
// user has entered.
import type { GameInfo, Rules } from "../api";
import { asInput, drawingIn } from "../drawing";
import type { Drawing } from "../drawing";
import type { Link, Settings } from "../link";
import { unplayed } from "../record";
import type { Play } from "../record";

/** A board, and how to read it. */
export interface Source {
  input: string;
  /** In base 64, a file that is not plain text, which stands in for the input. */
  bytes: string;
  /** The name of the file that the input came from, if any. */
  file: string;
  /** Empty: detected. */
  format: string;
  /** The options of reading that are set, by key. */
  reading: Record<string, string>;
  directed: boolean;
  /** Where the user drew each vertex, as "x,y x,y". */
  points: string;
}

export interface Setup extends Source, Rules {
  game: string;
  /** Rules of the user's own, which take the place of the game. */
  written: string;
}

export interface SetupState extends Setup, Play {
  /** Whether the input is new, so that a game and rules that it names are taken up. */
  adopt: boolean;
  /** Whether the board is being drawn. */
  drawing: boolean;
  /** What the present game has no use for, kept for a game that has. */
  shelf: Record<string, Partial<Setup> | undefined>;
}

export const blankSource: Source = {
  input: "",
  bytes: "",
  file: "",
  format: "",
  reading: {},
  directed: false,
  points: "",
};

export const blankSetup: Setup = {
  game: "",
  written: "",
  misere: false,
  settings: {},
  ...blankSource,
};

/** The fields of the state that the blank one has too. */
function partOf<Part extends object>(blank: Part, state: Part): Part {
  return Object.fromEntries(
    Object.keys(blank).map((key) => [key, state[key as keyof Part]]),
  ) as Part;
}

export function setupIn(state: Setup): Setup {
  return partOf(blankSetup, state);
}

export function withoutBlanks(fields: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(fields).filter(([, text]) => text !== ""));
}

/** The items of a typed list. A name in quotes is one item. */
export function itemsOf(list = ""): string[] {
  return list.match(/"(?:[^"\\]|\\.)*"|[^\s,]+/g) ?? [];
}

const readingPrefix = "read.";

export function readSetup(link: Link, example: Partial<Setup>, games: GameInfo[]): SetupState {
  const keys = games.flatMap(({ settings }) => settings.map(({ key }) => key));
  const reading = Object.entries(link.texts((name) => name.startsWith(readingPrefix)));
  const play = { ...unplayed, engine: "second", values: false };
  const state: SetupState = {
    ...link.read({ ...blankSetup, ...example, ...play, drawing: false }),
    settings: link.texts((name) => keys.includes(name) || name.startsWith("set.")),
    reading: Object.fromEntries(
      reading.map(([key, text]) => [key.slice(readingPrefix.length), text]),
    ),
    adopt: false,
    shelf: {},
  };
  // A drawing always says whether it is directed, which those of older links did not.
  const drawing = state.points ? drawingIn(state) : undefined;
  return { ...state, ...(drawing && asInput(drawing)) };
}

/** `always` is in the link even if it is empty, since a link without it gives the example's. */
export function linkOf(state: Setup & { drawing: boolean }, always: (keyof Setup)[]): Settings {
  const { settings, reading, ...rest } = setupIn(state);
  const options = Object.entries(reading).map(
    ([key, text]) => [readingPrefix + key, text] as const,
  );
  const given = Object.entries({ ...rest, drawing: state.drawing }).filter(
    ([key, value]) => value || always.includes(key as keyof Setup),
  );
  return { ...Object.fromEntries(given), ...settings, ...Object.fromEntries(options) };
}

/** A board or tokens that the new game cannot use go on the shelf, and its own come off it. */
export function forGame(
  state: SetupState,
  old: GameInfo | undefined,
  game: GameInfo,
  example: string,
): Partial<SetupState> {
  const shelf = { ...state.shelf };
  const { tokens = "", ...others } = state.settings;
  const [board, count] = [old?.board ?? "graph", old?.tokens ?? 0];
  if (state.written) shelf.rules = { written: state.written, settings: state.settings };
  if (count > 0) shelf[`${count} tokens`] = { settings: { tokens } };
  shelf[board] = { ...partOf(blankSource, state), settings: others };
  const kept = { ...blankSource, input: example, ...shelf[game.board] };
  const settings = { ...kept.settings, ...shelf[`${game.tokens} tokens`]?.settings };
  return {
    ...kept,
    game: game.name,
    written: "",
    settings: withoutBlanks(settings),
    adopt: false,
    drawing: state.drawing && game.board === "graph",
    // What is in use is not kept twice.
    shelf: { ...shelf, [game.board]: undefined },
  };
}

/** A family knows its own width, which an earlier board's would override. */
export function forFamily({ settings }: Setup, input: string): Partial<SetupState> {
  return { ...blankSource, input, settings: withoutBlanks({ ...settings, columns: "" }) };
}

/** Settings name vertices, so they hold; a list with a number for each vertex is kept in step. */
export function forDrawing(
  state: SetupState,
  game: GameInfo | undefined,
  before: Drawing,
  after: Drawing,
): Partial<SetupState> {
  const settings = { ...state.settings };
  for (const { key, kind, usual } of game?.settings ?? []) {
    const items = itemsOf(settings[key]);
    const isUniform = kind === "number_per_vertex" && items.length === 1;
    if (kind === "flag" || kind === "number" || isUniform || items.length === 0) continue;
    if (after.labels.length === 0) settings[key] = "";
    else if (kind === "number_per_vertex" && items.length === before.labels.length) {
      const numberAt = (label: string): string =>
        items[before.labels.indexOf(label)] ?? String(usual ?? 0);
      settings[key] = after.labels.map(numberAt).join(",");
    }
  }
  return { ...blankSource, ...asInput(after), settings: withoutBlanks(settings), adopt: false };
}
