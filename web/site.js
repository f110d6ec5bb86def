// Bundles the site: node site.js TOOLS SITE, where TOOLS is the folder that scripts/site builds in.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const [tools, site] = process.argv.slice(2).map((path) => resolve(path));
const web = dirname(fileURLToPath(import.meta.url));
const text = (...path) => readFileSync(resolve(...path), "utf8");

/** These are files of their own, so the solver downloads beside the page and Graphviz on demand. */
const apart = {
  name: "apart",
  setup(bundler) {
    bundler.onResolve({ filter: /\.\/(transport|graphviz)$/ }, ({ path, importer }) =>
      importer.includes("node_modules") ? null : { path: `./${basename(path)}.js`, external: true },
    );
  },
};

const bundle = (options) =>
  build({
    absWorkingDir: web,
    outdir: site,
    bundle: true,
    minify: true,
    charset: "utf8",
    target: "es2022",
    logLevel: "warning",
    ...options,
  });

function indexPage() {
  // The server sends the same policy as a header, less the right to run WebAssembly.
  const policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:; font-src data:; " +
    "base-uri 'none'; form-action 'none'";
  return text(web, "index.html").replace(
    "<title>",
    `<meta http-equiv="Content-Security-Policy" content="${policy}" />
    <script type="module" src="transport.js"></script>
    <title>`,
  );
}

function licences() {
  const { dependencies } = JSON.parse(text(web, "package.json"));
  const packages = Object.keys(dependencies).filter((name) => name !== "esbuild");
  const emscripten = dirname(realpathSync(join(tools, "emscripten/bin/em++")));
  const notices = readdirSync(join(tools, "libraries/licences"));
  return [
    ["lastmove", text(web, "../LICENSE")],
    ["Emscripten", text(emscripten, "LICENSE")],
    ["musl", text(emscripten, "system/lib/libc/musl/COPYRIGHT")],
    ["libc++", text(emscripten, "system/lib/libcxx/LICENSE.TXT")],
    ["Viz.js", /\/\*!(.*?)\*\//s.exec(text(web, "node_modules/@viz-js/viz/dist/viz.js"))[1]],
    ...packages.map((name) => [name, text(web, "node_modules", name, "LICENSE")]),
    ...notices.map((name) => [name, text(tools, "libraries/licences", name)]),
  ]
    .flat()
    .join("\n\n");
}

rmSync(site, { recursive: true, force: true });
mkdirSync(site, { recursive: true });
await bundle({
  entryPoints: [
    { in: "src/main.ts", out: "page" },
    { in: "src/style/page.css", out: "page" },
    ...["transport", "worker", "graphviz"].map((out) => ({ in: `src/site/${out}.ts`, out })),
  ],
  format: "esm",
  loader: { ".woff2": "dataurl" },
  alias: { "lastmove-solver": join(tools, "objects/solver.mjs") },
  plugins: [apart],
});
const solver = readFileSync(join(tools, "objects/solver.wasm"));
writeFileSync(join(site, "solver.bin"), gzipSync(solver, { level: 9 }));
writeFileSync(join(site, "index.html"), indexPage());
writeFileSync(join(site, "licences.txt"), licences());

const files = readdirSync(site).sort();
const hash = createHash("sha256");
for (const file of files) hash.update(readFileSync(join(site, file)));
await bundle({
  entryPoints: ["src/site/offline.js"],
  define: { FILES: JSON.stringify(files), VERSION: JSON.stringify(hash.digest("hex")) },
});
console.log(`The site is in ${site}`);
