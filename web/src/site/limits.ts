// The limits of each question, which `serve` takes as options and the site from its address.
import type { Limits } from "./messages";

const megabyte = 2 ** 20;
/** Twice this, and a little more, is all that 32-bit code can safely address. */
const mostMegabytes = 960;

/** An eighth of the device's memory, where the browser tells it. */
function usualMegabytes(): number {
  const { deviceMemory: gigabytes = 2 } = navigator as { deviceMemory?: number };
  return Math.min(Math.max(128 * gigabytes, 64), 512);
}

export function limitsIn(search: string): Limits {
  const query = new URLSearchParams(search);
  const given = (name: string, unit: string, least: number, most: number): number | undefined => {
    if (!query.has(name)) return undefined;
    const value = Number(query.get(name));
    if (value >= least && value <= most) return value;
    throw new Error(`the address's '${name}' must be a number of ${unit}, ${least} to ${most}`);
  };
  return {
    seconds: given("time", "seconds", 0.001, 86_400) ?? 60,
    bytes: Math.round((given("memory", "MB", 16, mostMegabytes) ?? usualMegabytes()) * megabyte),
    theory: !query.has("no-theory"),
  };
}
