// The part of a view's state that says how its game has been played.

export interface Play {
  /** Those that lead to the position on the board. */
  moves: string[];
  /** Every line that has been played from the start, oldest first. None begins another. */
  record: string[][];
  /** The side that the engine plays: "first", "second" or "none". */
  engine: string;
  /** Whether each move's value is wanted. */
  values: boolean;
}

export const unplayed: Pick<Play, "moves" | "record"> = { moves: [], record: [] };

export function beginsWith(line: string[], moves: string[]): boolean {
  return moves.length <= line.length && moves.every((move, at) => move === line[at]);
}

/** The moves go on from a line of the record, or else are a new variation. */
export function recorded(record: string[][], moves: string[]): string[][] {
  if (moves.length === 0 || record.some((line) => beginsWith(line, moves))) return record;
  const shorter = record.findIndex((line) => beginsWith(moves, line));
  return shorter < 0 ? [...record, moves] : record.with(shorter, moves);
}

/** The moves so far, and how the oldest line that has them goes on. */
export function lineOf({ moves, record }: Pick<Play, "moves" | "record">): string[] {
  return record.find((line) => beginsWith(line, moves)) ?? moves;
}
