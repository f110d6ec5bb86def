// The Play view's form: a game, its rules and a board.
import type { Catalog, GameInfo, Rules, SettingInfo } from "../api";
import { button, checkbox, field, h, select, whenTyped } from "../dom";
import { examples, familyExample } from "./examples";
import type { Setup } from "./examples";

export interface SetupActions {
  example: (setup: Partial<Setup>) => void;
  game: (game: GameInfo) => void;
  rules: (rules: Partial<Rules>) => void;
  input: (change: Partial<Setup>) => void;
  file: (file: File) => void;
  draw: () => void;
}

/** A menu that goes back to its title. */
function menu(
  title: string,
  options: [string, string][],
  onPick: (value: string) => void,
): HTMLElement {
  const element = select([["", title], ...options], (value) => {
    if (value) onPick(value);
  });
  element.setAttribute("aria-label", title);
  element.addEventListener("blur", () => (element.value = ""));
  return element;
}

const placeholders: Partial<Record<SettingInfo["kind"], string>> = {
  vertex_set: "vertices, such as 0, 5",
  vertex_list: "start vertices, such as 0, 5",
  edge_set: "edges, such as 0-1, 2-3",
  number_per_vertex: "2, or one for each vertex",
};

export class SetupForm {
  readonly element: HTMLElement;
  private readonly message = h("p", { class: "message", role: "alert" });
  private readonly notes = h("p", { class: "note" });
  /** Each puts a part of the setup into its control. */
  private readonly updates: ((setup: Setup, game?: GameInfo) => void)[] = [];

  constructor(
    private readonly catalog: Catalog,
    private readonly actions: SetupActions,
  ) {
    const titles = examples.map(([title], at): [string, string] => [String(at), title]);
    this.element = h(
      "div",
      { class: "panel setup" },
      menu("Examples", titles, (at) => actions.example(examples[+at][1])),
      h("section", {}, ...this.gameFields(), ...this.ruleFields()),
      h("section", {}, ...this.boardFields(), this.message, this.notes),
    );
  }

  show(setup: Setup): void {
    const game = this.catalog.games.find(({ name }) => name === setup.game);
    for (const update of this.updates) update(setup, game);
  }

  report(message: string, notes: string[] = []): void {
    this.message.textContent = message;
    this.notes.textContent = notes.join("\n");
  }

  private onlyIf(applies: (game: GameInfo) => boolean, element: HTMLElement): HTMLElement {
    this.updates.push((_, game) => (element.hidden = !game || !applies(game)));
    return element;
  }

  private gameFields(): HTMLElement[] {
    const { games } = this.catalog;
    const picker = select(
      games.map(({ name }) => [name, name]),
      () => this.actions.game(games[picker.selectedIndex]),
    );
    const summary = h("p", { class: "note" });
    this.updates.push((setup, game) => {
      picker.value = setup.game;
      summary.textContent = game?.summary ?? "";
    });
    return [field("Game", picker), summary];
  }

  private ruleFields(): HTMLElement[] {
    const tick = (key: "misere" | "directed", label: string): HTMLElement => {
      const box = checkbox((checked) => this.actions.rules({ [key]: checked }));
      this.updates.push((setup) => (box.checked = setup[key]));
      return field(label, box);
    };
    // Games that declare a setting alike share its field.
    const spelt = (game: GameInfo): string[] => game.settings.map((each) => JSON.stringify(each));
    const settings = [...new Set(this.catalog.games.flatMap(spelt))].map((each) =>
      this.onlyIf(
        (game) => spelt(game).includes(each),
        this.settingField(JSON.parse(each) as SettingInfo),
      ),
    );
    return [
      this.onlyIf(
        (game) => game.board === "graph" && !game.fixed_play,
        tick("misere", "Misère: the last move loses"),
      ),
      this.onlyIf((game) => game.takes_arcs, tick("directed", "Read the edges as arcs")),
      ...settings,
    ];
  }

  private settingField({ key, label, kind, usual }: SettingInfo): HTMLElement {
    let settings: Rules["settings"] = {};
    this.updates.push((setup) => (settings = setup.settings));
    const set = (text: string): void =>
      this.actions.rules({ settings: { ...settings, [key]: text } });
    const typed = (): string => (key in settings ? settings[key] : "");
    if (kind === "flag") {
      const box = checkbox((checked) => set(checked ? "1" : "0"));
      this.updates.push(() => (box.checked = /^(1|true|on)$/.test(typed() || String(usual))));
      return field(label, box);
    }
    const input = whenTyped(h("input", { placeholder: placeholders[kind] ?? String(usual) }), set);
    this.updates.push(() => fill(input, typed()));
    return field(label, input);
  }

  private boardFields(): HTMLElement[] {
    const { actions, catalog } = this;
    const onGraph = (game: GameInfo): boolean => game.board === "graph";
    const text = whenTyped(
      h("textarea", { rows: 4, placeholder: "Paste or drop a file" }),
      (input) => actions.input({ input, file: "" }),
    );
    const families = catalog.families.map(({ name, parameters }): [string, string] => [
      familyExample(name, parameters),
      name + parameters,
    ]);
    const format = select(
      [["", "Detect the format"], ...catalog.formats.map((name): [string, string] => [name, name])],
      (name) => actions.input({ format: name }),
    );
    format.setAttribute("aria-label", "Format");
    const chooser = h("input", { type: "file", hidden: true });
    chooser.addEventListener("change", () => {
      if (chooser.files?.length) actions.file(chooser.files[0]);
      chooser.value = "";
    });
    this.updates.push((setup) => {
      fill(text, setup.input);
      format.value = setup.format;
    });
    return [
      field("Board", text),
      this.onlyIf(
        onGraph,
        menu("Families", families, (input) => actions.input({ input, file: "", format: "" })),
      ),
      format,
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

/** Leaves alone a field that the user may still be typing in. */
function fill(control: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  if (control.dataset.shown !== text && control.value !== text) control.value = text;
  control.dataset.shown = text;
}
