// Answers one question at a time with the WebAssembly solver.
import type { Viz } from "@viz-js/viz";
import start from "lastmove-solver";
import type { Solver } from "lastmove-solver";
import type { Question, Report } from "./messages";

const pageBytes = 2 ** 16;
const megabyte = 2 ** 20;
/** As cmake/Site.cmake links it. */
const firstBytes = 32 * megabyte;
/** A heap never shrinks, so a worker whose heap has passed this is ended. */
const mostKeptBytes = 64 * megabyte;

let running: { solver: Solver; memory: WebAssembly.Memory } | undefined;
let graphviz: Viz | undefined;
/** The solver cannot wait for a download. So its answer is dropped, and it is asked again. */
let lacksGraphviz = false;

function report(message: Report): void {
  postMessage(message);
}

function runDot(words: string[], input: string): string | undefined {
  lacksGraphviz = !graphviz;
  const option = (flag: string): string | undefined =>
    words.find((word) => word.startsWith(flag))?.slice(flag.length);
  return graphviz?.render(input, { engine: option("-K"), format: option("-T") }).output;
}

async function startSolver({ solver: module, limits }: Question): Promise<typeof running & object> {
  // A search keeps to its limit by itself, though its tables reserve more than they touch.
  const most = 2 * limits.bytes + 4 * firstBytes;
  const memory = new WebAssembly.Memory({
    initial: firstBytes / pageBytes,
    maximum: Math.ceil(most / pageBytes),
  });
  const solver = await start({
    wasmMemory: memory,
    instantiateWasm(imports, receive) {
      receive(new WebAssembly.Instance(module, imports));
      return {};
    },
    onLine(line) {
      if (!lacksGraphviz) report({ line });
    },
    runDot,
  });
  return { solver, memory };
}

/** Tells whether the worker is fit for another question. */
async function answer(question: Question): Promise<boolean> {
  const { solver, memory } = (running ??= await startSolver(question));
  const { seconds, bytes, theory } = question.limits;
  const [topic, body] = [question.topic, question.body].map((text) => solver.stringToNewUTF8(text));
  if (topic === 0 || body === 0) throw new RangeError("the request does not fit");
  solver._lastmove_answer(topic, body, seconds, bytes, theory);
  if (!lacksGraphviz) return memory.buffer.byteLength <= mostKeptBytes;
  lacksGraphviz = false;
  graphviz = await (await import("./graphviz")).instance();
  return answer(question);
}

/** Browsers report a full call stack and a refused memory as a RangeError, or an InternalError. */
function lineFor(error: unknown): object {
  const name = error instanceof Error ? error.name : "";
  if (name === "RangeError" || name === "InternalError") return { limit: "memory" };
  return { error: `the solver stopped: ${String(error)}` };
}

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  answer(data).then(
    (reusable) => report({ reusable }),
    (error: unknown) => {
      report({ line: JSON.stringify(lineFor(error)) });
      report({ reusable: false });
    },
  );
});
