// The names that people read, in place of those that files and the command line use.

const games: Record<string, string | undefined> = {
  "node-kayles": "Node Kayles",
  "misere-node-kayles": "Misère Node Kayles",
  "arc-kayles": "Arc Kayles",
  "clique-forming": "Clique-forming",
  "gp-achievement": "General position, achievement",
  "gp-avoidance": "General position, avoidance",
  dir: "Directed geography",
  dif: "Directed geography, free deletion",
  dpr: "Directed partizan geography",
  dpf: "Directed partizan geography, free deletion",
  uir: "Undirected geography",
  uif: "Undirected geography, free deletion",
  upr: "Undirected partizan geography",
  upf: "Undirected partizan geography, free deletion",
  "trail-trap": "Trail Trap",
  "durak-defence": "Durak, one defence",
  "durak-attack-only": "Durak, attacking only",
  qbf: "Quantified formula",
  "builder-blocker": "Builder-Blocker",
  "distance-kayles": "Distance Kayles",
  "maker-breaker-domination": "Maker-Breaker domination",
};

/** By what they make, where that is more than a game. */
const results: Record<string, string | undefined> = {
  directed: "The same game on arcs",
  "edge-geography": "Partizan edge geography",
  unstack: "The same game with no stacks",
  "degree-3": "Directed geography, degree 3",
  "durak-defence": "Durak, one defence (from SAT)",
};

const formats: Record<string, string | undefined> = {
  json: "Position JSON",
  graph6: "graph6",
  sparse6: "sparse6",
  digraph6: "digraph6",
  dimacs: "DIMACS graph",
  pace: "PACE graph",
  "matrix-market": "Matrix Market",
  edgelist: "Edge list",
  csv: "Edge list in CSV",
  tsv: "Edge list in TSV",
  matrix: "Adjacency matrix",
  adjlist: "Adjacency list",
  "hog-list": "House of Graphs list",
  graphml: "GraphML",
  dot: "Graphviz DOT",
  "node-link": "Node-link JSON",
  cnf: "DIMACS CNF",
  qdimacs: "QDIMACS",
  qcir: "QCIR",
  hands: "Hands of cards",
  words: "Word list",
  families: "Named family",
};

function titleIn(titles: Record<string, string | undefined>, name: string): string {
  const words = name.replaceAll("-", " ");
  return (
    (Object.hasOwn(titles, name) ? titles[name] : undefined) ??
    words.charAt(0).toUpperCase() + words.slice(1)
  );
}

export function gameTitle(name: string): string {
  return titleIn(games, name);
}

export function formatTitle(name: string): string {
  return titleIn(formats, name);
}

/** A reduction is named by what it makes. */
export function reductionTitle(name: string): string {
  const made = name.replace(/^.*?-to-/, "");
  const geography = /^(?:(.+)-)?([du][ip][rf])(\d*)(?:-(.+))?$/.exec(made);
  if (!geography) return titleIn({ ...games, ...results }, made);
  const [, before, game, height, after] = geography;
  const marks = [before, height && `stacks up to ${height}`, after].filter(Boolean);
  return [gameTitle(game), ...marks].join(", ").replaceAll("-", " ");
}
