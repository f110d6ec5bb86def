// The form of the Play and Write views: a game, its settings and a board.
import type { Catalog, GameInfo, Opened } from "../api";
import { button, checkbox, field, fill, h, menu, refill, select, whenTyped } from "../dom";
import type { Typed } from "../dom";
import type { Match } from "../match";
import { reworded, showMessage } from "../messages";
import type { Controls } from "../messages";
import { formatTitle, gameTitle } from "../names";
import type { Slot } from "../store";
import { exampleInputs, examples, familyExample, libraryExample, newGame } from "./examples";
import { ReadingForm } from "./reading_form";
import { RuleEditor } from "./rule_editor";
import { SettingsForm } from "./settings_form";
import type { Fault } from "./settings_form";
import { blankSetup, forFamily, forGame } from "./setup";
import type { Setup, SetupState } from "./setup";

export interface SetupActions {
  openFile: (file: File) => void;
  draw: () => void;
  /** Where there is none, the form has an editor for the rules in place of a menu of games. */
  editRules?: () => void;
}

/** What the solver has said of the state. */
export interface Reading {
  game?: GameInfo;
  /** Only if it is of the present setup. */
  opened?: Opened;
  fault?: Fault;
}

const ownRules = "own rules";

export class SetupForm {
  readonly element: HTMLElement;
  private readonly reading: ReadingForm;
  private game?: GameInfo;
  /** Whether the way to read was chosen after the last text, and so is meant for the next. */
  private chosenAhead = false;
  /** Each puts a part of the state into its control. */
  private readonly updates: ((state: SetupState, reading: Reading) => void)[] = [];

  constructor(
    private readonly catalog: Catalog,
    private readonly slot: Slot<SetupState>,
    private readonly match: Match,
    private readonly actions: SetupActions,
  ) {
    this.reading = new ReadingForm(slot, () => (this.chosenAhead = true));
    const settings = new SettingsForm(slot, match);
    this.updates.push((_, { game, opened, fault }) =>
      settings.show(game, opened?.rules.settings ?? {}, fault),
    );
    const misere = this.onlyIf(
      (game) => game.board === "graph" && !game.fixed_play,
      this.tick("misere", "Misère: the last move loses"),
    );
    const rules = h("section", { class: "rules" }, misere, settings.element);
    const board = h("section", {}, ...this.boardFields());
    const parts = actions.editRules
      ? [...this.gameFields(actions.editRules), rules, board]
      : [this.editorFields(), board, rules];
    this.element = h("div", { class: "panel setup" }, ...parts);
  }

  show(reading: Reading): void {
    this.game = reading.game;
    for (const update of this.updates) update(this.slot.state, reading);
  }

  private begin(setup: Partial<Setup>): void {
    const { shelf, written } = this.slot.state;
    const rules = written ? { written } : shelf.rules;
    this.chosenAhead = false;
    this.slot.edit({ ...blankSetup, ...setup, adopt: false, drawing: false, shelf: { rules } });
  }

  private onlyIf(applies: (game: GameInfo) => boolean, element: HTMLElement): HTMLElement {
    this.updates.push((_, { game }) => (element.hidden = !game || !applies(game)));
    return element;
  }

  private tick(key: "misere" | "directed", label: string): HTMLElement {
    const box = checkbox((checked) => this.slot.edit({ [key]: checked, adopt: false }));
    this.updates.push((state) => (box.checked = state[key]));
    return field(label, box);
  }

  private gameFields(editRules: () => void): HTMLElement[] {
    const { slot } = this;
    const { games } = this.catalog;
    const titles = examples.map(([title], at): [string, string] => [String(at), title]);
    const own = h("option", { value: ownRules }, "Your own rules");
    const picker = select([], (name) => {
      const { state } = slot;
      const game = games.find((each) => each.name === name);
      // Any written game stands for the user's, whose tokens are not known until it is read.
      const like = game ?? { ...games[0], board: "graph", tokens: 0 };
      const change = forGame(state, this.game, like, exampleInputs[like.board]);
      slot.edit({ ...change, ...(!game && state.shelf.rules) });
    });
    const group = (label: string, holds: (game: GameInfo) => boolean): HTMLElement =>
      h(
        "optgroup",
        { label },
        ...games.filter(holds).map(({ name }) => h("option", { value: name }, gameTitle(name))),
      );
    picker.append(
      group("On a graph", ({ board, text }) => board === "graph" && !text),
      group("With cards or a formula", ({ board }) => board !== "graph"),
      group("Written in the rule language", ({ text }) => text !== ""),
      own,
    );
    const summary = h("p", { class: "note" });
    const message = h("p", { class: "message", role: "alert" });
    const edit = button({}, editRules, "Change the rules");
    this.updates.push(({ written, shelf, game: name }, { game, fault }) => {
      own.hidden = own.disabled = !written && !shelf.rules;
      picker.value = written ? ownRules : (game?.name ?? name);
      summary.textContent = game?.summary.replace(/ \(also .*\)$|; --set .*$/, "") ?? "";
      edit.hidden = !written && !game?.text;
      showMessage(message, fault?.field === "rules" ? fault.cause : "");
    });
    return [
      menu("Examples", titles, (at) => this.begin(examples[+at][1])),
      h("section", {}, field("Game", picker), summary, message, edit),
    ];
  }

  private editorFields(): HTMLElement {
    const library = this.catalog.games.filter(({ text }) => text);
    const titles = library.map(({ name }): [string, string] => [name, gameTitle(name)]);
    const start = (name: string): void => {
      const game = library.find((each) => each.name === name);
      this.begin(game ? libraryExample(game) : newGame);
    };
    const editor = new RuleEditor(this.catalog.keywords, (written, { typing }) =>
      this.slot.edit({ written }, { typing }),
    );
    this.updates.push(({ written }, { fault }) =>
      editor.show(written, fault?.field === "rules" ? fault.cause : this.match.message),
    );
    const bar = h(
      "div",
      { class: "buttons" },
      menu("Start from an example", [["new", "A new game"], ...titles], start),
      button({}, () => editor.save(this.game?.name ?? "rules"), "Save the rules"),
    );
    return h("section", {}, bar, editor.element);
  }

  /** The way to read one text is not held against another that takes its place. */
  private type(input: string, { typing, replaced }: Typed): void {
    const isFamily = this.catalog.families.some(({ name, parameters }) =>
      input.trim().startsWith(name + parameters[0]),
    );
    const fresh = replaced && !this.chosenAhead && { format: "", reading: {}, points: "" };
    if (input.trim()) this.chosenAhead = false;
    const { state } = this.slot;
    const change = isFamily ? forFamily(state, input) : { ...fresh, input, file: "", bytes: "" };
    this.slot.edit({ ...change, adopt: true }, { typing });
  }

  private get controls(): Controls {
    const arcs = {
      text: "Read the edges as arcs",
      apply: () => this.slot.edit({ directed: true }),
    };
    const directed = this.game?.takes_arcs || this.game?.directed ? arcs : "a game on arcs";
    return {
      settings: this.game?.settings,
      remedy: (flag, value) =>
        flag === "--directed" ? directed : this.reading.remedy(flag, value),
    };
  }

  private boardFields(): HTMLElement[] {
    const { actions, catalog, slot } = this;
    const onGraph = (game: GameInfo): boolean => game.board === "graph";
    const text = whenTyped(h("textarea", { rows: actions.editRules ? 4 : 1 }), (input, typed) =>
      this.type(input, typed),
    );
    const message = h("p", { class: "message", role: "alert" });
    const notes = h("p", { class: "note" });
    const families = catalog.families.map(({ name, parameters, summary }): [string, string] => [
      familyExample(name, parameters),
      `${name}${parameters} – ${summary}`,
    ]);
    const formats = catalog.formats.map((name): [string, string] => [name, formatTitle(name)]);
    const format = select([["", "Detect the format"], ...formats], (name) => {
      slot.edit({ format: name, adopt: true });
      this.chosenAhead = true;
    });
    format.setAttribute("aria-label", "Format");
    const chooser = h("input", { type: "file", hidden: true });
    chooser.addEventListener("change", () => {
      if (chooser.files?.length) actions.openFile(chooser.files[0]);
      chooser.value = "";
    });
    const arcs = this.tick("directed", "Read the edges as arcs");
    this.updates.push((state, { game, opened, fault }) => {
      fill(text, state.input);
      text.placeholder = state.bytes ? state.file : "Paste or drop a file";
      format.value = state.format;
      arcs.hidden = !game?.takes_arcs && !(game?.directed && state.directed);
      const cause = fault?.field === "input" ? fault.cause : "";
      text.ariaInvalid = String(cause !== "");
      showMessage(message, cause, this.controls);
      const lines = [...(state.file ? [`From ${state.file}`] : []), ...(opened?.notes ?? [])];
      refill(notes, lines.length > 0 ? reworded(lines.join("\n"), this.controls) : []);
    });
    const pickFamily = (input: string): void => slot.edit(forFamily(slot.state, input));
    return [
      field("Board", text),
      message,
      notes,
      h(
        "div",
        { class: "pair-of-menus" },
        this.onlyIf(onGraph, menu("Families", families, pickFamily)),
        format,
      ),
      arcs,
      this.reading.element,
      h(
        "div",
        { class: "buttons" },
        button({}, () => chooser.click(), "Open a file"),
        this.onlyIf(onGraph, button({}, actions.draw, "Draw")),
        chooser,
      ),
    ];
  }
}
