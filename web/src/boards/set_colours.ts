// The colour of each set of a view, and the key that names them.
import type { MarkedSet, StateView } from "../api";
import { h } from "../dom";

/** Each is a class and a variable of the style sheet, as "first", "second" and "shared" are. */
export const extraColours = ["set1", "set2", "set3", "set4"];

/** For the filled sets and the tokens. Each owner's first has the owner's colour. */
export function setColours({ sets }: StateView): Map<MarkedSet, string> {
  const colours = new Map<MarkedSet, string>();
  let extras = 0;
  for (const set of sets) {
    if (set.style !== "filled" && set.style !== "token") continue;
    const own = set.owner ?? "shared";
    const used = [...colours.values()].includes(own);
    colours.set(set, used ? extraColours[extras++ % extraColours.length] : own);
  }
  return colours;
}

/** The state's numbers and, unless their colours speak for themselves, the names of its sets. */
export function viewKey(view: StateView): HTMLElement[] {
  const colours = [...setColours(view)];
  const plain =
    colours.length <= 1 ||
    colours.every(([{ style, owner }, colour]) => style === "token" && colour === owner);
  const names = (plain ? [] : colours).map(([{ name }, colour]) => {
    const swatch = h("i");
    swatch.style.background = `var(--${colour})`;
    return h("span", {}, swatch, name);
  });
  return [...names, ...view.numbers.map(({ name, value }) => h("span", {}, `${name} = ${value}`))];
}
