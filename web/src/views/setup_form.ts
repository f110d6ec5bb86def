// The Play view's form: a game, its rules and a board.
import type { Catalog, GameInfo, Rules, SettingInfo } from "../api";
import { button, checkbox, field, h, select, whenTyped } from "../dom";
import { examples, familyExample } from "./examples";
import type { Setup } from "./examples";

export interface SetupActions {
  example: (setup: Partial<Setup>) => void;
  game: (game: GameInfo) => void;
  write: (text: string) => void;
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
  private typed: Rules["settings"] = {};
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

  show(setup: Setup, game?: GameInfo): void {
    for (const update of this.updates) update(setup, game);
  }

  report(message: string, notes: string[] = []): void {
    this.message.textContent = message;
    this.message.classList.toggle("marked", message.includes("\n"));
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
    const text = whenTyped(h("textarea", { rows: 7, wrap: "off" }), this.actions.write);
    this.updates.push((setup, game) => {
      picker.value = setup.written ? "" : setup.game;
      summary.textContent = game?.summary ?? "";
      fill(text, setup.written || (game?.text ?? ""));
    });
    const rules = this.onlyIf(
      (game) => game.text !== "",
      field("Rules, which you may change", text),
    );
    return [field("Game", picker), summary, rules];
  }

  private ruleFields(): HTMLElement[] {
    const tick = (key: "misere" | "directed", label: string): HTMLElement => {
      const box = checkbox((checked) => this.actions.rules({ [key]: checked }));
      this.updates.push((setup) => (box.checked = setup[key]));
      return field(label, box);
    };
    // A field stays as long as the game declares its setting alike, so that typing can go on.
    const settings = h("div", { class: "settings" });
    let declared = "";
    let fields: [HTMLElement, () => void][] = [];
    this.updates.push((setup, game) => {
      const wanted = game?.settings ?? [];
      if (declared !== JSON.stringify(wanted)) {
        declared = JSON.stringify(wanted);
        fields = wanted.map((each) => this.settingField(each));
        settings.replaceChildren(...fields.map(([element]) => element));
      }
      this.typed = setup.settings;
      for (const [, update] of fields) update();
    });
    return [
      this.onlyIf(
        (game) => game.board === "graph" && !game.fixed_play,
        tick("misere", "Misère: the last move loses"),
      ),
      this.onlyIf((game) => game.takes_arcs, tick("directed", "Read the edges as arcs")),
      settings,
    ];
  }

  /** The field, and what fills it. */
  private settingField({ key, label, kind, usual }: SettingInfo): [HTMLElement, () => void] {
    const set = (text: string): void =>
      this.actions.rules({ settings: { ...this.typed, [key]: text } });
    const typed = (): string => (key in this.typed ? this.typed[key] : "");
    if (kind === "flag") {
      const box = checkbox((checked) => set(checked ? "1" : "0"));
      const ticked = (): boolean => /^(1|true|on)$/.test(typed() || String(usual));
      return [field(label, box), () => (box.checked = ticked())];
    }
    const placeholder = placeholders[kind] ?? String(usual ?? "");
    const input = whenTyped(h("input", { placeholder }), set);
    return [field(label, input), () => fill(input, typed())];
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
