// What the views open on, and their menus of examples.
import type { GameInfo } from "../api";
import type { Setup } from "./setup";

export const exampleFormula =
  "∃x1 ∀x2 ∃x3 ∀x4 (x1 ∨ x2 ∨ x4) ∧ (¬x1 ∨ ¬x2 ∨ x3) ∧ (x2 ∨ ¬x3 ∨ ¬x4)";
export const exampleHands = { first: "QS 10H AD 7C 8C AC", second: "KS 6H 7H JH QD 10C" };

export const exampleInputs: Record<GameInfo["board"], string> = {
  graph: "petersen:5,2",
  cards: `${exampleHands.first} / ${exampleHands.second} trump=S`,
  formula: exampleFormula,
};

const countries =
  "Austria Azerbaijan Nepal Niger Norway Laos Libya Russia Senegal Spain Sweden Syria Yemen";

export const examples: [string, Partial<Setup>][] = [
  ["Non-attacking queens", { game: "node-kayles", input: "queens:8" }],
  ["Node Kayles on the Petersen graph", { game: "node-kayles", input: exampleInputs.graph }],
  ["Cram: dominoes on a board", { game: "arc-kayles", input: "grid:4x5" }],
  ["General position on a grid", { game: "general-position", input: "grid:4x5" }],
  ["A knight that may not return", { game: "uir", input: "knight:5x5", settings: { tokens: "0" } }],
  [
    "Tron: two tokens, no way back",
    { game: "upr", input: "grid:5x5", settings: { tokens: "0, 24" } },
  ],
  [
    "Geography on stacks",
    { game: "uir", input: "wheel:1,6", settings: { tokens: "1", heights: "2" } },
  ],
  ["Trail Trap", { game: "trail-trap", input: "complete:5" }],
  [
    "A chain of countries",
    { game: "edge-geography", input: countries.replaceAll(" ", "\n"), format: "words" },
  ],
  ["A quantified formula", { game: "qbf", input: exampleFormula }],
];

export const newGame: Partial<Setup> = {
  written: `# Take a vertex that has no taken neighbour; who cannot move loses
game my-game
set taken
move v in V - N[taken] do taken += v
`,
  input: "grid:4x4",
};

/** A game of the library, on a board that suits it and is soon solved. */
export function libraryExample({ name, text }: GameInfo): Partial<Setup> {
  const boards: Record<string, Partial<Setup> | undefined> = {
    clobber: {
      input: "grid:2x4",
      settings: { "set.black": "0, 2, 5, 7", "set.white": "1, 3, 4, 6" },
    },
    "climbing-geography": { input: "grid:2x3", settings: { "set.team": "1" } },
    colouring: { input: "petersen:5,2" },
    santorini: { input: "king:2x3", settings: { "set.workers": "1" } },
    tron: { input: "grid:4x4", settings: { tokens: "0, 15" } },
  };
  return { written: text, input: "grid:3x4", ...boards[name] };
}

/** A small member of each family, by the parameters that it takes. */
export function familyExample(name: string, parameters: string): string {
  const byName: Record<string, string | undefined> = {
    hypercube: ":3",
    multipartite: ":2,3,3",
    wheel: ":1,7",
    kneser: ":5,2",
    petersen: ":7,2",
    cylinder: ":3x6",
    random: ":12,0.3,1",
    regular: ":12,3,1",
  };
  const byForm: Record<string, string | undefined> = {
    ":RxC": ":4x5",
    "(G)": "(cycle:7)",
    "(G,H)": "(path:3,cycle:4)",
  };
  return name + (byName[name] ?? byForm[parameters] ?? ":7");
}
