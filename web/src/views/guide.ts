// What each move on a reduced position means, and how the reduction's proof plays on.
import { ask, LimitReached } from "../api";
import type { Analysis, Asking, Plan, Step } from "../api";

function agreed(steps: Step[], moves: string[]): Step[] {
  const parting = steps.findIndex(({ move }, at) => move !== moves[at]);
  return parting < 0 ? steps : steps.slice(0, parting);
}

/** Off the proof's path a position may be far past any search, so the first try is short. */
const briefSearch = 3000;

export class Guide {
  private plan: Plan = { steps: [] };
  /** The plan is best play from this many moves on. */
  private plannedFrom = Infinity;

  /** `formula` is a position in JSON. */
  constructor(
    private readonly chain: string,
    private readonly formula: string,
  ) {}

  /** The moves whose meanings are known: all of them, once `analyse` has been called. */
  explained(moves: string[]): Step[] {
    return agreed(this.plan.steps, moves);
  }

  /** What the proof plays after these moves, as far as that is known. */
  ahead(moves: string[]): Step[] {
    const onPlan =
      moves.length >= this.plannedFrom && this.explained(moves).length === moves.length;
    return onPlan ? this.plan.steps.slice(moves.length) : [];
  }

  /** `onMeanings` is called as soon as the moves so far have theirs. */
  async analyse(
    moves: string[],
    { over, patient }: { over: boolean; patient: boolean },
    asking: Asking<unknown>,
    onMeanings: () => void,
  ): Promise<Analysis> {
    if (over ? this.explained(moves).length < moves.length : this.ahead(moves).length === 0) {
      await this.replan(moves, patient, asking, onMeanings);
    }
    const { winner, by_proof } = this.plan;
    return { winner, by_proof, move: this.ahead(moves).at(0)?.move };
  }

  private async replan(
    moves: string[],
    patient: boolean,
    asking: Asking<unknown>,
    onMeanings: () => void,
  ): Promise<void> {
    const brief = new AbortController();
    let timer = 0;
    const adopt = (plan: Plan): void => {
      this.plan = plan;
      this.plannedFrom = moves.length;
      onMeanings();
      if (plan.searching && !patient) timer = setTimeout(() => brief.abort(), briefSearch);
    };
    const { signal } = brief;
    asking.signal?.throwIfAborted();
    asking.signal?.addEventListener("abort", () => brief.abort());
    const request = { chain: this.chain, position: this.formula, moves };
    try {
      adopt(await ask("explain", request, { ...asking, signal, onPartial: adopt }));
    } catch (error) {
      if (!signal.aborted || asking.signal?.aborted) throw error;
      if (this.ahead(moves).length > 0) return;
      throw new LimitReached("brief");
    } finally {
      clearTimeout(timer);
    }
  }
}
