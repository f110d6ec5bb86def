// The address after its '#' holds a view and all its settings, so the server never sees or keeps it.

import type { Play } from "./record";

const version = "1";
/** A record of more moves stays in the browser's history, but is left out of the link. */
const mostRecorded = 5000;
/** Browsers refuse an address of more than a megabyte. */
const mostMoves = 25_000;

export type Settings = Record<string, string | number | boolean | string[] | string[][]>;

export function writeLink(view: string, settings: Settings, play: Play): string {
  const { moves, record, engine, values } = play;
  const saysMore = record.length > 1 || record.some(({ length }) => length > moves.length);
  const all = {
    ...settings,
    moves: moves.slice(0, mostMoves),
    ...(saysMore && record.flat().length <= mostRecorded && { record }),
    engine,
    values,
  };
  const link = new URLSearchParams({ v: version, view });
  for (const [name, value] of Object.entries(all)) {
    link.set(name, typeof value === "string" ? value : JSON.stringify(value));
  }
  return `#${link.toString()}`;
}

export class Link {
  private readonly entries: URLSearchParams;

  constructor(hash: string) {
    this.entries = new URLSearchParams(hash.slice(1));
    if ((this.entries.get("v") ?? version) !== version) {
      throw new Error("this link was made by a newer lastmove");
    }
  }

  get view(): string | null {
    return this.entries.get("view");
  }

  /** What the link gives under the names that are wanted. */
  texts(wanted: (name: string) => boolean): Record<string, string> {
    return Object.fromEntries([...this.entries].filter(([name]) => wanted(name)));
  }

  /** The lines that were played, if they are more than its moves. */
  private record(): string[][] {
    const lines = parsed(this.entries.get("record") ?? "[]");
    if (Array.isArray(lines) && lines.every(isTexts)) return lines;
    throw new Error("this link is damaged at 'record'");
  }

  /** The defaults, with what the link gives in their place. */
  read<Shape extends object>(defaults: Shape): Shape {
    const entries = Object.entries(defaults).map(([name, usual]: [string, unknown]) => {
      const text = this.entries.get(name);
      if (name === "record") return [name, this.record()];
      if (text === null || typeof usual === "string") return [name, text ?? usual];
      const value = parsed(text);
      const fits = Array.isArray(usual) ? isTexts(value) : typeof value === typeof usual;
      if (!fits) throw new Error(`this link is damaged at '${name}'`);
      return [name, value];
    });
    return Object.fromEntries(entries) as Shape;
  }
}

function isTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
