// What the page and a worker tell each other.

export interface Limits {
  seconds: number;
  bytes: number;
  /** Whether closed forms may take the place of search. */
  theory: boolean;
}

export interface Question {
  solver: WebAssembly.Module;
  limits: Limits;
  topic: string;
  body: string;
}

/** Each line of the answer, and then whether the worker is fit for another question. */
export type Report = { line: string } | { reusable: boolean };
