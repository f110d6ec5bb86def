// The parts that stand beside a board: who wins, the buttons, the legal moves and the moves so far.
import type { Player } from "./api";
import { button, checkbox, classes, field, h, refill, select } from "./dom";
import type { Child } from "./dom";
import type { Match } from "./match";
import { showMessage } from "./messages";
import { beginsWith } from "./record";
import { playerTag, valueTag } from "./words";

const mostListed = 300;

function whyUnknown(limit: string | undefined): string {
  if (limit === "interrupt") return "The search was cancelled.";
  if (limit === "brief")
    return "The proof does not cover this play, and a short search found nothing.";
  return limit && limit !== "fault" ? `The search reached its ${limit} limit.` : "";
}

function verdict({ state, analysis, stale }: Match): Child[] {
  if (!state) return [];
  if (state.winner === "none") return [`The score is ${String(state.points)}`];
  if (analysis?.score !== undefined) return [`A score of ${analysis.score} with best play`];
  const winner = state.winner ?? analysis?.winner;
  if (!winner && stale) return [];
  if (!winner) return analysis ? ["Off the proof's path"] : ["Searching…"];
  if (winner === "unknown" || winner === "none") {
    return [state.maximiser ? "Score unknown" : "Winner unknown"];
  }
  if (winner === "draw") return [state.winner ? "Drawn" : "A draw with best play"];
  if (state.winner) return [playerTag(winner), " has won"];
  return [
    playerTag(winner),
    analysis?.by_proof ? " wins, by the reduction" : " wins with best play",
  ];
}

function turn(match: Match): Child[] {
  const { state } = match;
  if (!state) return [];
  if (match.refusal) return ["This is for the last input that was accepted."];
  if (state.winner) return ["The game is over."];
  const who = match.engine && (state.to_move === match.engine ? " (the engine)" : " (you)");
  const aim =
    state.maximiser && `, for a ${state.maximiser === state.to_move ? "high" : "low"} score`;
  return [playerTag(state.to_move), who, " to move", aim, ". ", whyUnknown(match.analysis?.limit)];
}

export function statusPanel(match: Match): HTMLElement {
  const headline = h("p", { class: "verdict" });
  const detail = h("p", { class: "turn" });
  const count = h("span");
  const bar = h("progress", { "aria-label": "Search" });
  const cancel = button({}, () => match.cancel(), "Cancel");
  const progress = h("div", { class: "progress" }, bar, count, cancel);
  const again = button({}, () => match.analyse(), "Search again");
  const message = h("p", { class: "message", role: "alert" });
  match.onProgress(() => {
    const { nodes, seconds } = match.progress ?? { nodes: 0, seconds: 0 };
    count.textContent = `${nodes.toLocaleString("en")} nodes, ${seconds.toFixed(0)} s`;
  });
  match.onChange(() => {
    refill(headline, verdict(match));
    refill(detail, turn(match));
    if (!match.progress) count.textContent = "";
    progress.hidden = !match.searching;
    again.hidden = match.stale || !match.analysis?.limit;
    showMessage(message, match.message);
  });
  const spoken = h("div", { role: "status" }, headline, detail);
  return h("div", { class: "status" }, spoken, progress, again, message);
}

export function engineField(match: Match): HTMLElement {
  const side = select(
    [
      ["second", "Play First against the engine"],
      ["first", "Play Second against the engine"],
      ["", "Analyse: move for both sides"],
    ],
    (value) => match.setEngine((value || null) as Player | null),
  );
  match.onChange(() => (side.value = match.engine ?? ""));
  return field("Mode", side);
}

export function valuesField(match: Match): HTMLElement {
  const tick = checkbox((checked) => match.setValues(checked));
  match.onChange(() => (tick.checked = match.values));
  return field("Show every move's value", tick);
}

export function undoButtons(match: Match, ...more: HTMLElement[]): HTMLElement {
  const restart = button({}, () => match.goTo(0), "Restart");
  const undo = button({}, () => match.undo(), "Undo");
  const redo = button({}, () => match.redo(), "Redo");
  match.onChange(() => {
    restart.disabled =
      match.stale || !match.state?.history.some(({ player }) => player !== match.engine);
    undo.disabled = !match.canUndo;
    redo.disabled = !match.canRedo;
  });
  return h("div", { class: "buttons" }, restart, undo, redo, ...more);
}

export function bestButton(match: Match, text = "Best move"): HTMLElement {
  const best = button({ class: "primary plays" }, () => match.playBest(), text);
  match.onChange(() => {
    best.disabled = match.best === undefined && (!match.searching || !!match.state?.winner);
  });
  return best;
}

function moveButtons(match: Match): Child[] {
  const { choices } = match;
  const listed = choices.slice(0, mostListed).map(({ move: { move }, value, score }) => {
    const attributes = { class: "move", "data-key": move };
    return button(
      attributes,
      () => match.play(move),
      h("span", {}, move),
      " ",
      valueTag(value, score),
    );
  });
  const more = choices.length - listed.length;
  return [...listed, more > 0 && `and ${more.toLocaleString("en")} more`];
}

/** Shows over a board when the clicks so far fit several moves, or are to pick vertices. */
export function choiceBar(match: Match): HTMLElement {
  const bar = h("div", { class: "choice", role: "group", "aria-label": "Which move?" });
  match.onChange(() => {
    const { picker } = match;
    bar.hidden = match.clicks.length === 0 && !picker;
    bar.classList.toggle("picking", picker !== null);
    const back = button({ "data-key": "" }, () => match.cancel(), picker ? "Done" : "None");
    const question = h("b", {}, picker?.prompt ?? "Which move?");
    refill(bar, bar.hidden ? [] : [question, ...moveButtons(match), back]);
  });
  return bar;
}

export function legalMoves(match: Match): HTMLElement {
  const list = h("div", { class: "moves", role: "group", "aria-label": "Legal moves" });
  const typed = h("input", { placeholder: "or type a move", "aria-label": "Type a move" });
  typed.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !typed.value.trim()) return;
    match.play(typed.value.trim());
    typed.select();
  });
  match.onChange(() => refill(list, moveButtons(match)));
  return h("section", {}, h("h2", {}, "Legal moves"), list, typed);
}

/** The other lines of the record, each from where it leaves the one that is listed. */
function variations(match: Match): Child[] {
  const line = match.line.map(({ move }) => move);
  return match.slot.state.record.map((other, index) => {
    if (beginsWith(other, line)) return false;
    const parting = other.findIndex((move, at) => move !== line[at]);
    const text = `${parting + 1}. ${other.slice(parting, parting + 3).join(" ")}`;
    const go = (): void => match.slot.edit({ moves: other.slice(0, parting + 1) });
    const more = other.length > parting + 3 && " …";
    return parting >= 0 && button({ class: "variation", "data-key": index }, go, text, more);
  });
}

/** `faultAt` says what is wrong with the move at a place of the line. */
export function movesSoFar(
  match: Match,
  faultAt?: (at: number) => string | undefined,
): HTMLElement {
  const list = h("div", { class: "moves", role: "group", "aria-label": "Moves so far" });
  const others = h("div", { class: "moves", role: "group", "aria-label": "Other lines" });
  const step = (label: string, sign: string, by: number): HTMLButtonElement =>
    button({ "aria-label": label, title: label }, () => match.stepBy(by), sign);
  const [back, on] = [step("One move back", "‹", -1), step("One move on", "›", 1)];
  const heading = h("div", { class: "heading" }, h("h2", {}, "Moves so far"), back, on);
  const section = h("section", {}, heading, list, others);
  let followed = 0;
  match.onChange(() => {
    const count = match.moves.length;
    const from = Math.max(0, count - mostListed / 2);
    const items = match.line.slice(from, from + mostListed).map(({ move, player }, index) => {
      const at = from + index;
      const title = faultAt?.(at);
      const style = classes("played", player, at >= count && "undone", title && "mistake");
      return button({ class: style, "data-key": at, title }, () => match.goTo(at + 1), move);
    });
    const lines = match.stale ? [] : variations(match).filter(Boolean);
    section.hidden = items.length === 0;
    others.hidden = lines.length === 0;
    back.disabled = count === 0;
    on.disabled = count === match.line.length;
    const { scrollTop } = list;
    refill(list, items);
    // A long list shows the last move, until the user scrolls it.
    const last = count !== followed && items.at(Math.max(count - from - 1, 0));
    list.scrollTop = last ? last.offsetTop - list.offsetTop - list.clientHeight / 2 : scrollTop;
    followed = count;
    refill(others, [h("small", {}, "Other lines"), ...lines]);
  });
  return section;
}
