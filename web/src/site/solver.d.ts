// Emscripten's loader for src/site/entry.cpp. site.js tells the bundler where it is.
declare module "lastmove-solver" {
  export interface Host {
    wasmMemory: WebAssembly.Memory;
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ): object;
    onLine(line: string): void;
    runDot(words: string[], input: string): string | undefined;
  }

  export interface Solver {
    /** A pointer, which is 0 if there is no room. */
    stringToNewUTF8(text: string): number;
    _lastmove_answer(
      topic: number,
      body: number,
      seconds: number,
      bytes: number,
      theory: boolean,
    ): void;
  }

  export default function start(host: Host): Promise<Solver>;
}
