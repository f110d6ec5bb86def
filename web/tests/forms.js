// The page's two forms: behind `lastmove serve`, and as the static files that scripts/site writes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const program = process.env.LASTMOVE ?? inProject("build/lastmove");
export const siteFolder = process.env.LASTMOVE_SITE ?? inProject("build/site");

export async function serveProgram(...options) {
  const child = spawn(program, ["serve", "--port", "0", "--threads", "1", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [first] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  return { url: /http:\S+/.exec(first)[0], stop: () => child.kill() };
}

/** The options of `serve` as the site's address takes them. */
function queryFor(options) {
  const units = { ms: 0.001, s: 1, M: 1 };
  const withUnit = / ([\d.]+)(ms|s|M)\b/g;
  const query = options.join(" ").replace(withUnit, (_, size, unit) => `=${size * units[unit]}`);
  return query.replace("--", "?").replaceAll(" --", "&");
}

/** The plainest of file servers, with the site under a sub-path. `replaced` has files by name. */
export async function serveSite(...options) {
  const path = "/~someone/games/";
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const replaced = new Map();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname === path ? "index.html" : basename(pathname);
    const isOurs = pathname === path || pathname === path + name;
    const content = replaced.get(name) ?? (await readFile(join(siteFolder, name)).catch(() => {}));
    const type = types[extname(name)] ?? "application/octet-stream";
    if (isOurs && content) response.writeHead(200, { "Content-Type": type }).end(content);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${path}${queryFor(options)}`,
    replaced,
    stop: () => server.close().closeAllConnections(),
  };
}

/** The form that the page's tests run on. */
export const serve = process.env.LASTMOVE_FORM === "site" ? serveSite : serveProgram;

/** The last line of the answer to a question, from the program. */
export async function askProgram(url, topic, request) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(request);
  const response = await fetch(`${url}api/v1/${topic}`, { method: "POST", headers, body });
  return JSON.parse((await response.text()).trimEnd().split("\n").at(-1));
}

/** The same from the site, in a browser's page that is at its address. */
export async function askSite(page, topic, request) {
  const ask = async ([topic, body]) => {
    const { answerLines } = await import(new URL("transport.js", document.URL));
    let last;
    for await (last of answerLines(topic, body));
    return last;
  };
  return JSON.parse(await page.evaluate(ask, [topic, JSON.stringify(request)]));
}
