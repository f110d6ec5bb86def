// The solver words its messages for the command line. Here each flag that one names becomes the
// page's own control, and each code of a game its name.
import type { SettingInfo } from "./api";
import { button, refill } from "./dom";
import type { Child } from "./dom";
import { gameTitle } from "./names";

/** What stands for a flag and the value that follows it: a text, or a button that does the same. */
export type Remedy = string | { text: string; apply: () => void };

export interface Controls {
  settings?: SettingInfo[];
  remedy?: (flag: string, value: string) => Remedy | undefined;
}

const rewordings: [RegExp, string][] = [
  [/\(see 'lastmove list (\w+)'\)|; see 'lastmove list (\w+)'/, "(the menu lists the $1$2)"],
  [/\(see 'iconv --list'\)/, "(a usual one is windows-1252)"],
  [/with --trump S, or with/, "with"],
  [/: give "tokens", or --start [VW,]+/, ""],
];

/** Quoted text is the user's own, and is matched only so that it is passed over. */
const pieces = new RegExp(
  [
    /(?<![\p{L}\d])'.*?'(?![\p{L}\d])/u,
    /(?<![^\s(])(--(?:format|set|encoding) [\w-]+|--columns [\d,]*\d|--[a-z][a-z-]+)/u,
    /(?<!\S)([du][ip][rf])(?= (?:is played|is not|has|needs|ignores|counts)\b)/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "giu",
);

/** The parts of a message or a note. */
export function reworded(message: string, { settings = [], remedy }: Controls = {}): Child[] {
  const text = rewordings.reduce((all, [old, fresh]) => all.replace(old, fresh), message);
  const parts: Child[] = [];
  let done = 0;
  for (const { 0: whole, 1: option, 2: code, index } of text.matchAll(pieces)) {
    const [flag, value = ""] = (option ?? "").split(" ");
    const label = settings.find((setting) => setting.option === option)?.label;
    const plain = flag === "--set" ? value : option?.slice(2);
    const found = code
      ? gameTitle(code.toLowerCase())
      : option
        ? (label ?? remedy?.(flag, value) ?? plain)
        : whole;
    parts.push(text.slice(done, index));
    parts.push(
      typeof found === "string" ? found : button({ class: "remedy" }, found.apply, found.text),
    );
    done = index + whole.length;
  }
  return [...parts, text.slice(done)];
}

/** A message of several lines quotes a line of rules, with a mark under the fault. */
export function showMessage(element: HTMLElement, message: string, controls?: Controls): void {
  if (element.dataset.message === message) return;
  element.dataset.message = message;
  const marked = message.includes("\n");
  element.classList.toggle("marked", marked);
  refill(element, marked ? [message] : reworded(message, controls));
}
