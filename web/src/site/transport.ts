// Takes the place of ../transport.ts in the site. As the server gives each question a process,
// this gives it a worker, so a long search holds up nothing and is cancelled by being ended.
import { limitsIn } from "./limits";
import type { Question, Report } from "./messages";

export const mostFileBytes = 64 * 2 ** 20;

/** A search stops itself at its time. These end a worker that does not. */
const secondsOfGrace = 5;
const secondsWithoutSearch = 30;
const mostIdle = 2;

const beside = (name: string): URL => new URL(name, import.meta.url);

/** It is stored compressed, as a plain file server sends a file as it is. */
async function compileSolver(): Promise<WebAssembly.Module> {
  const response = await fetch(beside("solver.bin")).catch(() => undefined);
  if (!response?.ok) throw new Error("the solver could not be downloaded; try again when online");
  try {
    const bytes = response.body?.pipeThrough(new DecompressionStream("gzip"));
    const headers = { "Content-Type": "application/wasm" };
    return await WebAssembly.compileStreaming(new Response(bytes, { headers }));
  } catch (error) {
    throw new Error(
      `the solver cannot start; its download is damaged, or this browser is too old (${String(error)})`,
    );
  }
}

function newWorker(): Worker {
  const worker = new Worker(beside("worker.js"), { type: "module" });
  // One whose script did not arrive would never answer.
  worker.addEventListener("error", () => (idle = idle.filter((other) => other !== worker)));
  return worker;
}

const compiled = compileSolver();
let idle = [newWorker()];

// Once the solver is here, so that the two downloads do not compete. Browsers offer this only over
// HTTPS and on localhost, and the page works without it.
compiled.then(() => navigator.serviceWorker.register(beside("offline.js"))).catch(() => undefined);

function release(worker: Worker, reusable: boolean): void {
  if (reusable && idle.length < mostIdle) idle.push(worker);
  else worker.terminate();
  if (idle.length === 0) idle.push(newWorker());
}

function linesOf(question: Question, signal?: AbortSignal): ReadableStream<string> {
  const worker = idle.pop() ?? newWorker();
  const seconds = Math.max(question.limits.seconds + secondsOfGrace, secondsWithoutSearch);
  return new ReadableStream({
    start(lines) {
      const listening = new AbortController();
      const end = (reusable: boolean, last?: object): void => {
        listening.abort();
        clearTimeout(timer);
        release(worker, reusable);
        if (last) lines.enqueue(JSON.stringify(last));
        lines.close();
      };
      const timer = setTimeout(() => end(false, { limit: "time" }), 1000 * seconds);
      const hear = ({ data }: MessageEvent<Report>): void =>
        "line" in data ? lines.enqueue(data.line) : end(data.reusable);
      const fail = (): void => end(false, { error: "the solver's worker could not be started" });
      worker.addEventListener("message", hear, listening);
      worker.addEventListener("error", fail, listening);
      signal?.addEventListener("abort", () => end(false), listening);
      worker.postMessage(question);
    },
  });
}

export async function* answerLines(
  topic: string,
  body: string,
  signal?: AbortSignal,
): AsyncGenerator<string> {
  const question = { solver: await compiled, limits: limitsIn(location.search), topic, body };
  signal?.throwIfAborted();
  const reader = linesOf(question, signal).getReader();
  for (let line = await reader.read(); !line.done; line = await reader.read()) yield line.value;
  signal?.throwIfAborted();
}

export async function catalogText(): Promise<string> {
  for await (const line of answerLines("catalog", "")) {
    const { error, limit } = JSON.parse(line) as { error?: string; limit?: string };
    if (!error && !limit) return line;
    throw new Error(error ?? `the solver could not start within the ${limit} limit`);
  }
  throw new Error("the solver stopped before it answered");
}
