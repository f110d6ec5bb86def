// Formulas as people type them: "∃x ∀y (x ∨ y) ∧ (¬x ∨ ¬y)", or "exists x forall y (x | y) & !x".

export interface TypedFormula {
  /** What the server reads. */
  text: string;
  notes: string[];
}

type Kind = "exists" | "forall" | "not" | "or" | "and" | "(" | ")" | "comma" | "name" | "end";

interface Token {
  kind: Kind;
  text: string;
  at: number;
}

const spellings: [Kind, string[]][] = [
  [
    "exists",
    [
      "∃",
      "exists",
      "exist",
      "thereexists",
      "thereexist",
      "thereis",
      "forsome",
      "some",
      "\\exists",
      "\\exist",
      "E",
    ],
  ],
  ["forall", ["∀", "forall", "forevery", "foreach", "forany", "all", "every", "\\forall", "A"]],
  ["not", ["¬", "!", "~", "-", "not", "\\neg", "\\lnot"]],
  ["or", ["∨", "|", "||", "\\/", "+", "or", "\\vee", "\\lor"]],
  ["and", ["∧", "&", "&&", "/\\", "*", "and", "\\wedge", "\\land"]],
  ["(", ["("]],
  [")", [")"]],
  ["comma", [",", ":", ".", ";", "suchthat"]],
];

/** A phrase such as "for all" is one piece. */
const piece = new RegExp(
  [
    /(?:for[\s_-]+(?:all|every|each|any|some)|there[\s_-]+(?:exists?|is)|such\s+that)(?![\p{L}\p{N}_])/u,
    /\\[a-z]+|\p{L}(?:_\{\w+\}|[\p{L}\p{N}_'])*|\|\||&&|\\\/|\/\\|\S/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "giu",
);

/** Words are taken in any case, but "E" and "A" only as capitals. */
function kindOf(text: string): Kind {
  const word =
    text.length > 1 ? text.toLowerCase().replace(/(?<=^(for|there|such))[\s_-]+/, "") : text;
  return spellings.find(([, texts]) => texts.includes(word))?.[0] ?? "name";
}

class FormulaReader {
  readonly prefix: [string, string][] = [];
  readonly clauses: [number, string][][] = [];
  private readonly tokens: Token[];
  /** The variables in the clauses, and the bound ones that stand where a quantifier could. */
  private readonly uses: Token[] = [];
  private readonly doubtful: Token[] = [];
  private next = 0;

  constructor(private readonly source: string) {
    // "Ex1" is "E x1", and LaTeX's dollars and thin spaces mean nothing.
    const spaced = source.replace(/\$|\\[,;: ]/g, ({ length }) => " ".repeat(length));
    this.tokens = [...spaced.matchAll(piece)].flatMap(({ 0: text, index: at }) =>
      /^[EA]x\d+$/.test(text)
        ? [this.token(text[0], at), this.token(text.slice(1), at + 1)]
        : [this.token(text, at)],
    );
    this.tokens.push({ kind: "end", text: "", at: source.length });
    this.readPrefix();
    do this.readClause();
    while (this.take("and") || (this.sees("(") && this.tokens[this.next - 1].kind === ")"));
    const hint =
      this.next === 1 && !this.sees("or")
        ? "is the first word a quantifier?"
        : "a clause with ∨ needs brackets";
    this.expect("end", `∧ or the end (${hint})`);
    this.checkNames();
  }

  private token(text: string, at: number): Token {
    const kind = kindOf(text);
    if (kind === "name" && !/^\p{L}/u.test(text)) this.fail(at, `'${text}' has no meaning here`);
    const plain = text
      .normalize("NFKC")
      .replace(/[{}]/g, "")
      .replace(/^x_(?=\d+$)/, "x");
    return { kind, text: plain, at };
  }

  private readPrefix(): void {
    const isQuantifier = (at: number): boolean =>
      ["exists", "forall"].includes(this.tokens[at].kind);
    while (isQuantifier(this.next + (this.sees("(") ? 1 : 0))) {
      const bracketed = this.take("(");
      const quantifier = this.tokens[this.next++].kind === "exists" ? "e" : "a";
      do {
        const follows = this.tokens[this.next - 1].kind;
        const name = this.expect("name", "a variable");
        if (this.prefix.some(([, bound]) => bound === name.text))
          this.fail(name.at, `${name.text} is bound twice`);
        this.prefix.push([quantifier, name.text]);
        const inList = follows === "name" || follows === "comma";
        if (inList && (this.sees("name") || /^\p{L}{3}/u.test(name.text))) this.doubtful.push(name);
      } while (this.listGoesOn());
      if (bracketed) this.expect(")", ")");
      this.take("comma");
    }
  }

  /** A slip in a quantifier or a variable would make another formula, and never an error. */
  private checkNames(): void {
    const used = new Set(this.uses.map(({ text }) => text));
    for (const { text, at } of this.doubtful) {
      if (used.has(text) || /^[^ae]\d+$/i.test(text)) continue;
      this.fail(at, `'${text}' is neither a quantifier nor a variable of any clause`);
    }
    for (const { text, at } of this.uses) {
      if (this.prefix.some(([, bound]) => bound === text)) continue;
      if (text.endsWith("'")) this.fail(at, `${text} is not bound; a negation is written ¬ or !`);
      if (this.prefix.length > 0) this.fail(at, `no quantifier binds ${text}`);
    }
  }

  /** In "∃ x y: x", y is bound too. A name that is followed by ∧, ∨ or nothing is a clause. */
  private listGoesOn(): boolean {
    if (this.tokens[this.next].text === ",") this.next++;
    return this.sees("name") && !["and", "or", "end"].includes(this.tokens[this.next + 1].kind);
  }

  private readClause(): void {
    const bracketed = this.take("(");
    const lone = this.clauses.length === 0 && !this.tokens.some(({ kind }) => kind === "and");
    const clause: [number, string][] = [];
    this.clauses.push(clause);
    if (bracketed && this.take(")")) return;
    do {
      let sign = 1;
      while (this.take("not")) sign = -sign;
      const name = this.expect("name", "a variable (the formula must be in CNF)");
      this.uses.push(name);
      clause.push([sign, name.text]);
    } while ((bracketed || lone) && this.take("or"));
    if (bracketed) this.expect(")", "∨ or )");
    else if (clause.length > 1) this.expect("end", "∨ or the end");
    if (!bracketed && clause.length > 1) this.next--;
  }

  private sees(kind: Kind): boolean {
    return this.tokens[this.next].kind === kind;
  }

  private take(kind: Kind): boolean {
    const seen = this.sees(kind);
    if (seen) this.next++;
    return seen;
  }

  private expect(kind: Kind, wanted: string): Token {
    const token = this.tokens[this.next++];
    if (token.kind === kind) return token;
    const found = token.kind === "end" ? "the end" : `'${token.text}'`;
    return this.fail(token.at, `expected ${wanted}, but found ${found}`);
  }

  private fail(at: number, cause: string): never {
    const lines = this.source.slice(0, at).split("\n");
    throw new Error(`line ${lines.length}, column ${lines[lines.length - 1].length + 1}: ${cause}`);
  }
}

/** QDIMACS, QCIR and JSON are left as they are, for the server to read. */
export function readFormula(text: string): TypedFormula {
  if (/^\s*(p\s+cnf\b|#qcir|output\s*\(|\{)/im.test(text)) return { text, notes: [] };
  const { prefix, clauses } = new FormulaReader(text);
  const names = [...new Set([...prefix, ...clauses.flat()].map(([, name]) => name))];
  const numbered = names.every((name) => /^x[1-9]\d{0,5}$/.test(name));
  const numbers = new Map(names.map((name, at) => [name, numbered ? +name.slice(1) : at + 1]));
  const position = {
    game: "qbf",
    prefix: prefix.map(([quantifier, name]) => [quantifier, numbers.get(name)]),
    clauses: clauses.map((clause) => clause.map(([sign, name]) => sign * (numbers.get(name) ?? 0))),
  };
  const renamed = names.map((name, at) => `${name} is x${at + 1}`).join(", ");
  return { text: JSON.stringify(position), notes: numbered ? [] : [renamed] };
}
