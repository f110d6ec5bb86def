import type { Match } from "../match";

/** It draws its slot of the store, which its match holds, and edits that. */
export interface View {
  readonly title: string;
  readonly element: HTMLElement;
  readonly match: Match;
  /** Whether it can show every move's value. */
  readonly hasValues: boolean;
}
