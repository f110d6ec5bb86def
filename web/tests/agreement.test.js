// The WebAssembly build has 32-bit sizes and another standard library. It must still give the
// program's answers, so both are asked the same questions.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { askProgram, askSite, inProject, program, serveProgram, serveSite } from "./forms.js";
import { launch } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** Without what depends on the clock, or on the order in which a library sorts equal moves. */
function settled(topic, line) {
  const loose = topic === "solve" ? { seconds: 0, nodes: 0, move: null, method: "" } : {};
  const text = JSON.stringify(line.result ? { ...line.result, ...loose } : line);
  return JSON.parse(text.replace(/, [\d.]+ s\)/, ")"));
}

/** Gives a function that asks both forms, and returns the result that they agree on. */
async function bothWith(...options) {
  const [native, site] = await Promise.all([serveProgram(...options), serveSite(...options)]);
  after(() => [native, site].forEach((server) => server.stop()));
  const page = await browser.newPage();
  await page.goto(`${site.url}#game=node-kayles&input=path:1`);
  const agreed = async (topic, request) => {
    const [expected, found] = await Promise.all([
      askProgram(native.url, topic, request),
      askSite(page, topic, request),
    ]);
    const about = `${topic} ${JSON.stringify(request).slice(0, 600)}`;
    assert.deepEqual([about, settled(topic, found)], [about, settled(topic, expected)]);
    if (topic === "solve" && found.result?.move !== expected.result?.move) {
      const moves = [...(request.moves ?? []), found.result.move];
      const { result } = await askProgram(native.url, topic, { position: request.position, moves });
      assert.deepEqual([result.winner, result.score], [found.result.winner, found.result.score]);
    }
    return found;
  };
  const ask = async (topic, request) => {
    const { result, error, limit } = await agreed(topic, request);
    const fault = error ?? limit ?? result.limit;
    assert.ok(!fault, `${topic} ${JSON.stringify(request).slice(0, 600)}: ${fault}`);
    return result;
  };
  return Object.assign(ask, { agreed, page, url: native.url });
}

const withTheory = await bothWith("--memory", "64M");
const bySearch = await bothWith("--memory", "64M", "--no-theory");
const catalog = await (await fetch(`${withTheory.url}api/v1/catalog`)).json();

const data = (path) => inProject(`tests/data/${path}`);
const rowsOf = (path) =>
  readFileSync(data(path), "utf8")
    .trimEnd()
    .split("\n")
    .slice(1)
    .map((row) => row.split("\t"));
const run = (...words) => execFileSync(program, words, { stdio: "pipe" });
const openFile = (name, bytes, game = "node-kayles") =>
  withTheory.agreed("open", {
    game,
    name,
    bytes: bytes.toString("base64"),
    adopt: true,
    layout: false,
  });

test("the catalogs are the same", async () => {
  assert.deepEqual(await askSite(withTheory.page, "catalog", {}), catalog);
});

test("every kind of search finds its recorded answer", async () => {
  for (const [search, game, input, settings, question, answer] of rowsOf(
    "node-counts/counts.tsv",
  )) {
    if (!["winner", "nimber", "census", "line"].includes(question)) continue;
    const file = data(`node-counts/${input}`);
    const text = existsSync(file) ? readFileSync(file, "utf8") : input;
    const opened = await bySearch("open", { game, text, layout: false });
    const added = settings === "-" ? {} : JSON.parse(`{${settings}}`);
    const position = JSON.stringify({ ...JSON.parse(opened.position), ...added });
    const found = await bySearch("solve", { position, nimber: question === "nimber" });
    assert.equal(String(found.nimber ?? found.score ?? found.winner), answer, search);
  }
});

test("every game has the same moves and values, all through a game", async () => {
  const inputs = {
    graph: ["grid:2x4", "king:2x3"],
    cards: ["deal:4,4,1", "deal:5,4,7"],
    formula: ["p cnf 3 3\ne 1 0\na 2 0\ne 3 0\n1 2 3 0\n-2 -3 0\n-1 2 0\n"],
  };
  for (const game of catalog.games) {
    for (const [index, text] of inputs[game.board].entries()) {
      const ask = index === 0 ? withTheory : bySearch;
      const rules = { misere: index === 1 && game.text === "" };
      const { position } = await ask("open", { game: game.name, text, rules, layout: false });
      for (const moves = []; moves.length < 3;) {
        const state = await ask("play", { position, moves });
        if (state.moves.length === 0) break;
        await ask("solve", { position, moves, values: true });
        moves.push(state.moves[state.moves.length >> 1].move);
      }
    }
  }
});

test("boards of more than 32, 64, 128 and 256 vertices have the same values", async () => {
  for (const size of [33, 65, 130, 260]) {
    for (const [game, text] of [
      ["node-kayles", `cycle:${size}`],
      ["clique-forming", `random:${size},0.1,2`],
      ["arc-kayles", `path:${size}`],
      ["uir", `cycle:${size}`],
      ["upr", `cycle:${size}`],
      ["edge-geography", `path:${size}`],
      ["tron", `cycle:${size}`],
    ]) {
      for (const ask of [withTheory, bySearch]) {
        const { position } = await ask("open", { game, text, layout: false });
        await ask("solve", { position, values: true });
      }
    }
  }
});

test("every reduction gives the same position and plan", async () => {
  const chains = catalog.reductions.filter(({ name }) => name.startsWith("qbf-to-"));
  assert.ok(chains.length > 8);
  for (const clauses of ["1 2 0\n1 -2 0", "1 2 0\n-1 2 0"]) {
    const text = `p cnf 2 2\ne 1 0\na 2 0\n${clauses}\n`;
    const { position } = await withTheory("open", { game: "qbf", text });
    for (const { name: chain } of chains) {
      await withTheory("reduce", { chain, position });
      await withTheory("explain", { chain, position });
    }
  }
});

test("files are read, or refused, in the same way", async () => {
  for (const name of readdirSync(data("misread"))) {
    await openFile(name, readFileSync(data(`misread/${name}`)));
  }
  for (const format of ["json", "graph6", "sparse6", "dimacs", "csv", "graphml", "dot"]) {
    const bytes = run("convert", "random:70,0.1,4", "--to", format);
    const utf16 = Buffer.from(`\ufeff${bytes}`, "utf16le");
    for (const saved of [bytes, gzipSync(bytes), utf16, Buffer.from(utf16).swap16()]) {
      assert.equal((await openFile("saved", saved)).result.board.vertices.length, 70, format);
    }
    await openFile("cut", bytes.subarray(0, bytes.length >> 1));
  }
  // Each count would be a small one, were it cut to 32 bits.
  for (const text of [
    "path:4294967299",
    "grid:65536x65536",
    "hypercube:33",
    "p edge 4294967299 0",
    "p edge 3 1\ne 1 4294967298",
    "p cnf 1 1\n4294967297 0",
    '{"vertices":4294967299,"edges":[]}',
    '{"vertices":3,"edges":[[0,4294967297]]}',
  ]) {
    assert.ok((await withTheory.agreed("open", { game: "node-kayles", text })).error);
  }
});

test("proofs are valid in both, and rejected in both when their claim is turned", async () => {
  const verify = (bytes) =>
    withTheory("verify", { name: "proof", bytes: bytes.toString("base64") });
  for (const folder of ["proof-v1", "proof-v2"]) {
    for (const [name] of rowsOf(`${folder}/claims.tsv`)) {
      const stored = readFileSync(data(`${folder}/${name}`));
      assert.ok((await verify(stored)).valid, name);
      const lines = String(execFileSync("zstd", ["-dcf"], { input: stored })).split("\n");
      lines[2] = /^winner (first|draw)/.test(lines[2])
        ? "winner second"
        : lines[2].replace("second", "first").replace(/\d+$/, (number) => Number(number) + 1);
      assert.ok(!(await verify(Buffer.from(lines.join("\n")))).valid, name);
    }
  }
});

test("canonical forms, lengths and misère nimbers are the same", async () => {
  for (const [game, text, quantity, misere] of [
    ["domineering", "grid:3x6", "value"],
    ["clobber", "grid:2x4", "value"],
    ["snort", "random:9,0.3,1", "value"],
    ["upf", "grid:3x3", "value"],
    ["node-kayles", "grid:3x4", "length"],
    ["arc-kayles", "grid:3x4", "nimber", true],
  ]) {
    const { position } = await bySearch("open", { game, text, rules: { misere }, layout: false });
    assert.notDeepEqual((await bySearch("value", { position, quantity })).facts, []);
  }
});
