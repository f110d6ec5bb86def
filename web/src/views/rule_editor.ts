// An editor for the rule language. A plain text area takes the typing, and lies over a copy of its
// text that has the colours, the line numbers and the mark of a fault.
import { button, classes, fill, h, refill, whenTyped } from "../dom";
import type { Child, Typed } from "../dom";

interface Fault {
  cause: string;
  /** From 0, as are the columns. */
  line: number;
  from: number;
  to: number;
}

/** A message about rules gives the line's number, quotes the line and marks the fault under it. */
function faultIn(message: string, lines: string[]): Fault | undefined {
  const found = /\brules:(\d+): (.*)\n {2}(.*)\n {2}( *)(\^+)/i.exec(message);
  if (!found) return undefined;
  const [, number, cause, quoted, before, marks] = found;
  const line = Math.min(+number, lines.length) - 1;
  // A long line is quoted in part.
  const start = Math.max(0, lines[line].replaceAll("\t", " ").indexOf(quoted));
  const from = start + [...quoted].slice(0, before.length).join("").length;
  return { cause, line, from, to: from + marks.length };
}

const reference: [string, string][] = [
  ["game NAME", "comes first; add directed for a game on arcs"],
  ["set S   edges F   token t", "vertex sets, edge sets and tokens, at first empty"],
  ["number n   numbers h", "a number, and one on each vertex"],
  ["parameter k = 2", "a number that play does not change"],
  ["let f(x) = …", "names an expression"],
  ["move v in X if C do S += v", "a move; left or right in place of move gives it to one player"],
  ["left wins if C", "an ending; also right, mover and loses"],
  ["otherwise draw", "the result when there is no move; also left wins"],
  ["left maximises", "a game for a score, which score += 1 counts"],
  ["V   E   {}", "all vertices, all edges, none"],
  ["X + Y   X - Y   X & Y   |X|", "union, difference, intersection, size"],
  ["N(X)   N[X]   ball(X, k)", "the neighbours; with X; all within k steps"],
  ["dist(X, Y)   I(X)   reach(X, W)", "distance; shortest paths; what X reaches in W"],
  ["ends(F)   at(X)", "the ends of edges; the edges at vertices"],
  ["X in Y   and   or   not", "subset, and logic; also if C then A else B"],
  ["{x in X: C}   all x in X: C", "a filter; also some, sum and union"],
];

export class RuleEditor {
  readonly element: HTMLElement;
  private readonly text: HTMLTextAreaElement;
  private readonly copy = h("div", { class: "copy", "aria-hidden": "true" });
  private readonly message = h("p", { class: "message", role: "alert" });
  private shown = "";

  constructor(
    private readonly keywords: string[],
    onType: (text: string, typed: Typed) => void,
  ) {
    this.text = whenTyped(h("textarea", { "aria-label": "Rules", autocorrect: "off" }), onType);
    const rows = reference.flatMap(([form, meaning]) => [
      h("dt", {}, ...this.coloured(form)),
      h("dd", {}, meaning),
    ]);
    this.element = h(
      "div",
      { class: "rule-editor" },
      h("div", { class: "code" }, h("div", {}, this.copy, this.text)),
      this.message,
      h("details", {}, h("summary", {}, "The language in brief"), h("dl", {}, ...rows)),
    );
  }

  /** `message` is marked in its place if it is about the rules. */
  show(text: string, message: string): void {
    if (this.shown === JSON.stringify([text, message])) return;
    this.shown = JSON.stringify([text, message]);
    fill(this.text, text);
    const lines = this.text.value.split("\n");
    const fault = faultIn(message, lines);
    refill(
      this.copy,
      lines.map((line, at) => this.row(line, at === fault?.line ? fault : undefined)),
    );
    this.text.ariaInvalid = String(fault !== undefined);
    const go =
      fault && button({ class: "remedy" }, () => this.select(fault), `Line ${fault.line + 1}`);
    refill(
      this.message,
      fault ? [go, ` ${fault.cause}`] : [/^rules(:\d| of )/i.test(message) && message],
    );
  }

  /** As a file that the command line takes. */
  save(name: string): void {
    const href = URL.createObjectURL(new Blob([this.text.value.replace(/\n?$/, "\n")]));
    h("a", { href, download: `${name}.game` }).click();
    URL.revokeObjectURL(href);
  }

  private coloured(code: string): Child[] {
    // "game" is a word of the language only at the start, and a game's name may hold hyphens.
    const names = /^\s*game\b/.test(code);
    const keywords = names ? ["game", "directed"] : this.keywords;
    return code.split(names ? /(#.*|[\w-]+)/ : /(#.*|\w+)/).map((part) => {
      const kind = part.startsWith("#")
        ? "comment"
        : /^\d/.test(part)
          ? "digits"
          : keywords.includes(part) && "keyword";
      return kind ? h("span", { class: kind }, part) : part;
    });
  }

  private row(line: string, fault?: Fault): HTMLElement {
    if (!fault) return h("div", {}, ...this.coloured(line));
    const marked = line.slice(fault.from, fault.to);
    return h(
      "div",
      { class: "faulty" },
      ...this.coloured(line.slice(0, fault.from)),
      h("mark", { class: classes(!marked && "missing") }, marked),
      ...this.coloured(line.slice(fault.to)),
    );
  }

  private select({ line, from, to }: Fault): void {
    const lines = this.text.value.split("\n");
    const start = lines.slice(0, line).reduce((sum, { length }) => sum + length + 1, 0);
    this.text.focus({ preventScroll: true });
    this.text.setSelectionRange(start + from, start + Math.min(to, lines[line].length));
    this.copy.children[line].scrollIntoView({ block: "nearest" });
  }
}
