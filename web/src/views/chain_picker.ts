// Picks a reduction from a formula, and any that go on from its game.
import type { ReductionInfo } from "../api";
import { field, h, refill, select } from "../dom";
import { reductionTitle } from "../names";

export class ChainPicker {
  readonly element = h("div", { class: "chain" });
  /** By a chain, the reductions that take what it makes of the formula. */
  private sequels = new Map<string, string[]>();
  private shown = "";

  constructor(
    private readonly reductions: ReductionInfo[],
    private readonly onChange: (chain: string) => void,
  ) {}

  show(chain: string): void {
    const names = chain.split(",");
    const first = this.reductions
      .filter(({ from }) => from.includes("qbf"))
      .map(({ name }) => name);
    const offers = [
      first,
      ...names.map((_, at) => this.sequels.get(String(names.slice(0, at + 1))) ?? []),
    ];
    if (this.shown === JSON.stringify([chain, offers])) return;
    this.shown = JSON.stringify([chain, offers]);
    const fields = offers.map((offered, link) => {
      const listed = new Set([...offered, ...names.slice(link, link + 1)]);
      const options = [...listed].map((name): [string, string] => [name, reductionTitle(name)]);
      if (link > 0) options.unshift(["", "nothing more"]);
      const picker = select(options, (name) =>
        this.onChange([...names.slice(0, link), name].filter(Boolean).join(",")),
      );
      picker.value = names[link] ?? "";
      picker.dataset.key = String(link);
      return listed.size > 0 && field(link === 0 ? "Reduction" : "Then", picker);
    });
    refill(this.element, fields);
  }

  /** Takes, for each link of the chain, the reductions that can follow it. */
  offer(chain: string, sequels: string[][]): void {
    const names = chain.split(",");
    this.sequels = new Map(sequels.map((next, at) => [String(names.slice(0, at + 1)), next]));
    this.show(chain);
  }

  /** Whose constructions these are. */
  credits(chain: string): string[] {
    const names = chain.split(",");
    return this.reductions
      .filter(({ name }) => names.includes(name))
      .map(({ name, source, status }) => `${reductionTitle(name)} (${status}): ${source}`);
  }
}
