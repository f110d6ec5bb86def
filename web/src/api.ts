// All that the solver answers, and how to ask it.
import { answerLines, catalogText } from "./transport";

export type Player = "first" | "second";
/** "none": the game is played for a score. */
export type Winner = Player | "draw" | "unknown" | "none";

/** A setting that a game declares. */
export interface SettingInfo {
  /** Its name in requests and links. */
  key: string;
  label: string;
  /** How the command line gives it, and so how messages name it. */
  option: string;
  kind: "flag" | "number" | "vertex_set" | "vertex_list" | "edge_set" | "number_per_vertex";
  /** Null if the rules work it out. */
  usual: number | null;
}

export interface GameInfo {
  name: string;
  summary: string;
  /** In the rule language; empty if it is built in. */
  text: string;
  board: BoardData["kind"];
  directed: boolean;
  /** Whether its edges may be read as arcs, or not. */
  takes_arcs: boolean;
  settings: SettingInfo[];
  tokens: number;
  /** Whether the name fixes normal or misère play. */
  fixed_play: boolean;
  /** What can be asked besides the winner, such as "value". */
  quantities: string[];
}

export interface ReductionInfo {
  name: string;
  from: string[];
  to: string[];
  status: string;
  source: string;
}

export interface Catalog {
  games: GameInfo[];
  families: { name: string; parameters: string; summary: string }[];
  /** Of the rule language. */
  keywords: string[];
  formats: string[];
  reductions: ReductionInfo[];
}

export interface Point {
  x: number;
  y: number;
}

export interface GraphData {
  kind: "graph";
  directed: boolean;
  /** Whether the vertices are the squares of a board with so many columns. */
  squares: boolean;
  columns: number;
  vertices: ({ label: string; spelt: string; role: string } & Point)[];
  edges: { from: number; to: number; length: number; word?: string }[];
}

export interface CardData {
  suit: number;
  rank: number;
  spelt: string;
  suit_name: string;
  /** Set by the page for a card that only stands in for one of the stock. */
  unnamed?: boolean;
  role: string;
}

export interface DealData {
  kind: "cards";
  trump: number | null;
  /** Playing cards, as against abstract ones. */
  playing: boolean;
  cards: CardData[];
}

export interface FormulaData {
  kind: "formula";
  prefix: { universal: boolean; variable: number }[];
  clauses: number[][];
}

export type BoardData = GraphData | DealData | FormulaData;

/** A position, with all of it that play does not change. */
export interface Shown {
  game: string;
  name: string;
  /** In JSON, without its `moves`. */
  position: string;
  moves: string[];
  board: BoardData;
  notes: string[];
  /** Of a reduced position: the formula that it was made from. */
  formula?: FormulaData;
}

export interface Rules {
  misere: boolean;
  directed: boolean;
  /** By key, each as it is typed. One that is empty has its default. */
  settings: Record<string, string>;
}

export interface Opened extends Shown {
  /** Those in force, with the settings that the input or a default gives. */
  rules: Rules;
  /** Whether they and the game are the input's, in place of those that were asked for. */
  adopted: boolean;
  /** The same text for inputs that bring the same game and rules. */
  brought: string;
  /** The graph as it was read. A directed game adds the reverse arcs after these edges. */
  listed: { directed: boolean; edges: number };
  /** If the game has a text. */
  written?: GameInfo;
}

export type Reduced = Shown & { formula: FormulaData; flips: boolean };

/** A thing on a board. This and the view's types mirror include/lastmove/view.hpp. */
export interface BoardElement {
  kind: "vertex" | "edge" | "stretch" | "card" | "literal";
  index: number;
  from: number;
  to: number;
}

export interface MarkedSet {
  name: string;
  style: "filled" | "token" | "blocked" | "removed" | "played" | "framed";
  owner: Player | null;
  members: BoardElement[];
}

export interface StateView {
  sets: MarkedSet[];
  vertex_numbers: { name: string; values: number[] }[];
  numbers: { name: string; value: number }[];
  /** What the player to move does, if turns differ. */
  turn: string;
}

/** A move, with what it touches. */
export interface Move {
  move: string;
  player: Player;
  /** A click on any of these begins it. */
  played: BoardElement[];
  /** What is clicked next, in order. */
  then: BoardElement[];
  /** The vertex that a token leaves. */
  left?: number;
}

export interface GameState {
  history: Move[];
  /** Why the next of the moves that were asked for is illegal. */
  refusal?: string;
  /** The moves of the record that follow, as far as they are legal. */
  ahead: Move[];
  moves: Move[];
  to_move: Player;
  /** Only when the game is over. */
  winner?: Winner;
  /** In a game for a score: the points so far, and who wants them many. */
  points?: number;
  maximiser?: Player;
  view: StateView;
}

export interface Analysis {
  /** Left out if it was not looked for, and null if there is a score. */
  winner?: Winner | null;
  score?: number;
  /** Whether the winner follows from a reduction, and not from a search of the position. */
  by_proof?: boolean;
  move?: string | null;
  moves?: { move: string; winner: Winner | null; score?: number }[];
  limit?: string;
}

/** Who wins before a line and after each move of it, with a better move where that changes. */
export interface Reviewed {
  winner: Winner;
  review: { winner: Winner; better: string | null }[];
  limit?: string;
}

export interface Step {
  move: string;
  player: Player;
  meaning: string;
  role: string;
  literal: number;
  clause: number;
}

/** The steps that were played, then those that the proof plays next. */
export interface Plan {
  steps: Step[];
  /** In a partial plan: the proof says no more, and the position itself is being searched. */
  searching?: boolean;
  winner?: Winner;
  by_proof?: boolean;
}

export interface Progress {
  nodes: number;
  seconds: number;
}

export interface Valued {
  limit: string;
  facts: { name: string; text: string }[];
  /** In SVG. */
  thermograph?: string;
}

interface Answers {
  rules: GameInfo;
  decode: { text: string };
  open: Opened;
  play: GameState;
  solve: Analysis;
  review: Reviewed;
  value: Valued;
  reduce: Reduced;
  sequels: string[][];
  explain: Plan;
  /** The report is what `lastmove verify` prints. */
  verify: { valid: boolean; report: string };
}

export interface Asking<Answer = never> {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onPartial?: (partial: Answer) => void;
}

interface Line<Answer> {
  progress?: Progress;
  partial?: Answer;
  result?: Answer;
  error?: string;
  limit?: string;
}

export class LimitReached extends Error {
  constructor(readonly limit: string) {
    super(`the ${limit} limit was reached`);
  }
}

export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return /^[a-z]+ /.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
}

export async function fetchCatalog(): Promise<Catalog> {
  return JSON.parse(await catalogText()) as Catalog;
}

/** Aborting ends the search. */
export async function ask<Topic extends keyof Answers>(
  topic: Topic,
  request: object,
  { signal, onProgress, onPartial }: Asking<Answers[Topic]> = {},
): Promise<Answers[Topic]> {
  for await (const text of answerLines(topic, JSON.stringify(request), signal)) {
    const line = JSON.parse(text) as Line<Answers[Topic]>;
    signal?.throwIfAborted();
    if (line.progress) onProgress?.(line.progress);
    if (line.partial) onPartial?.(line.partial);
    if (line.result) return line.result;
    if (line.error) throw new Error(line.error);
    if (line.limit) throw new LimitReached(line.limit);
  }
  throw new Error("the solver stopped before it answered");
}
