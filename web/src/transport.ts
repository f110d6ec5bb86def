// How a question reaches the solver, and the lines of its answer come back.

/** In base 64, it must fit in the largest request that the server takes. */
export const mostFileBytes = 3_140_000;

async function reach(route: string, init?: RequestInit): Promise<Response> {
  try {
    return await fetch(`api/v1/${route}`, init);
  } catch (error) {
    if (init?.signal?.aborted) throw error;
    throw new Error("the server does not answer; is lastmove serve still running?");
  }
}

export async function catalogText(): Promise<string> {
  return (await reach("catalog")).text();
}

/** Aborting hangs up, at which the server ends the search. */
export async function* answerLines(
  topic: string,
  body: string,
  signal?: AbortSignal,
): AsyncGenerator<string> {
  const headers = { "Content-Type": "application/json" };
  const response = await reach(topic, { method: "POST", headers, body, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
    const lines = (unfinished + piece.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}
