// Play: any game, on a family, a file or a drawing.
import { ask, messageOf } from "../api";
import type { Catalog, GameInfo, Opened, Rules } from "../api";
import { GraphEditor } from "../boards/graph_editor";
import type { Drawing } from "../boards/graph_editor";
import { stage } from "../boards/stage";
import { h, Latest } from "../dom";
import { readFormula } from "../formula_text";
import type { Link, Settings } from "../link";
import { Match } from "../match";
import * as panel from "../panel";
import { blankSetup, exampleInputs, examples, plainRules } from "./examples";
import type { Setup } from "./examples";
import { SetupForm } from "./setup_form";
import { applySettings, playSettings } from "./view";
import type { View } from "./view";

/** A file past this would not fit in a request. */
const mostFileBytes = 3 << 20;
/** An input past this is put in a link as the one position that is read from it. */
const mostLinkedCharacters = 20_000;

/** The text of a file in UTF-8; undefined for another encoding or a compressed file. */
function plainText(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function placeAsDrawn({ board }: Opened, points: string): void {
  const places = points.split(" ").map((point) => point.split(",").map(Number));
  if (board.kind !== "graph" || places.length !== board.vertices.length) return;
  if (!places.every((place) => place.length === 2 && place.every(Number.isFinite))) return;
  board.squares = false;
  board.vertices.forEach((vertex, at) => ([vertex.x, vertex.y] = places[at]));
}

export class PlayView implements View {
  readonly name = "play";
  readonly title = "Play";
  readonly hasValues = true;
  readonly match = new Match();
  readonly element: HTMLElement;
  private readonly form: SetupForm;
  private readonly stage = stage(this.match);
  private readonly opening = new Latest();
  private editor?: GraphEditor;
  private setup = blankSetup;
  /** The last game that was read from a text. */
  private written?: GameInfo;
  /** In base 64, a file that is not plain text, which stands in for the setup's input. */
  private bytes?: string;
  /** The last setup that could be read, which is the one on the board. */
  private linked = blankSetup;

  constructor(private readonly catalog: Catalog) {
    const { match } = this;
    this.form = new SetupForm(catalog, {
      example: (setup) => this.begin({ ...blankSetup, ...setup }, true),
      game: (game) => this.changeGame(game),
      write: (text) => void this.open({ ...this.setup, written: text || "\n" }, false),
      rules: (rules) => this.changeRules(rules),
      input: (change) => this.changeInput(change),
      file: (file) => void this.openFile(file),
      draw: () => this.draw(),
    });
    const side = h(
      "div",
      { class: "panel side" },
      panel.statusPanel(match),
      h(
        "section",
        {},
        panel.undoButtons(match, panel.bestButton(match)),
        panel.engineField(match),
        panel.valuesField(match),
      ),
      panel.legalMoves(match),
      panel.movesSoFar(match),
    );
    this.element = h("div", { class: "view play" }, this.form.element, this.stage, side);
    this.acceptDrops();
  }

  restore(link: Link): void {
    const { moves, engine, values, ...setup } = link.read({
      ...blankSetup,
      ...examples[0][1],
      moves: [] as string[],
      engine: "second",
      values: false,
    });
    applySettings(this.match, { moves, engine, values });
    const keys = this.catalog.games.flatMap(({ settings }) => settings.map(({ key }) => key));
    const isSetting = (name: string): boolean => keys.includes(name) || name.startsWith("set.");
    this.begin({ ...setup, settings: link.texts(isSetting) }, false, moves);
  }

  settings(): Settings {
    const { settings, ...rest } = this.linked;
    const given = Object.entries({ ...settings, ...rest }).filter(
      ([name, value]) =>
        name === "input" || value !== (name in rest ? blankSetup[name as keyof Setup] : ""),
    );
    return { ...Object.fromEntries(given), ...playSettings(this.match) };
  }

  private get game(): GameInfo | undefined {
    if (this.setup.written && this.written) return this.written;
    return this.catalog.games.find(({ name }) => name === this.setup.game);
  }

  private begin(setup: Setup, adopt: boolean, moves: string[] = []): void {
    this.bytes = undefined;
    void this.open(setup, adopt, moves);
  }

  private changeGame(game: GameInfo): void {
    const old = this.game;
    const { misere } = this.setup;
    if (game.board !== old?.board) {
      this.begin({ ...blankSetup, game: game.name, input: exampleInputs[game.board] }, false);
    } else {
      const rules = game.tokens === old.tokens ? {} : { ...plainRules, misere };
      void this.open({ ...this.setup, ...rules, game: game.name, written: "" }, false);
    }
  }

  private changeRules(rules: Partial<Rules>): void {
    void this.open({ ...this.setup, ...rules }, false);
  }

  /** The rules that name vertices belong to the old board. */
  private changeInput(change: Partial<Setup>, bytes?: string): void {
    if (change.input !== undefined) this.bytes = bytes;
    const settings: Rules["settings"] = {};
    for (const { key, kind } of this.game?.settings ?? []) {
      if (!(key in this.setup.settings)) continue;
      const typed = this.setup.settings[key];
      const isUniform = kind === "number_per_vertex" && /^\d+$/.test(typed);
      if (kind === "flag" || kind === "number" || isUniform) settings[key] = typed;
    }
    void this.open({ ...this.setup, settings, points: "", ...change }, true);
  }

  private async openFile(file: File): Promise<void> {
    if (file.size > mostFileBytes) {
      const most = mostFileBytes >> 20;
      this.form.report(
        `The page takes files of up to ${most} MB; the command line takes larger ones.`,
      );
      return;
    }
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const text = plainText(bytes);
      if (file.name.toLowerCase().endsWith(".game") && text !== undefined) {
        const input = this.game?.board === "graph" ? this.setup.input : exampleInputs.graph;
        await this.open({ ...this.setup, ...plainRules, input, written: text }, false);
        return;
      }
      const characters = (): string =>
        Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
      const change = { input: text ?? "", file: file.name, format: "" };
      this.changeInput(change, text === undefined ? btoa(characters()) : undefined);
    } catch (error) {
      this.form.report(messageOf(error));
    }
  }

  /** With `adopt`, input that names its game brings that game and its rules. */
  private async open(setup: Setup, adopt: boolean, moves?: string[]): Promise<void> {
    const signal = this.opening.next();
    this.setup = setup;
    this.form.show(
      setup,
      this.game ?? (setup.written ? this.catalog.games.find(({ text }) => text) : undefined),
    );
    this.editor?.element.replaceWith(this.stage);
    const { game, input, format, file, points, written, ...rules } = setup;
    try {
      const typedFormula = this.game?.board === "formula" && !format && !file;
      const { text, notes } = typedFormula ? readFormula(input) : { text: input, notes: [] };
      const content = this.bytes === undefined ? { text } : { bytes: this.bytes };
      const request = {
        ...content,
        game,
        written,
        format,
        name: file,
        rules,
        adopt,
        layout: !points,
      };
      const opened = await ask("open", request, { signal });
      placeAsDrawn(opened, points);
      this.written = opened.written;
      const isListed = this.catalog.games.some((each) => each.text === opened.written?.text);
      const own = isListed ? "" : (opened.written?.text ?? "");
      this.setup = { ...setup, ...opened.rules, game: opened.game, written: own };
      const long = this.bytes !== undefined || input.length > mostLinkedCharacters;
      this.linked = long
        ? { ...this.setup, input: opened.position, file: "", format: "" }
        : this.setup;
      this.form.show(this.setup, this.game);
      this.form.report("", [...(file ? [`From ${file}`] : []), ...notes, ...opened.notes]);
      this.match.load(opened, moves ?? opened.moves);
    } catch (error) {
      if (!signal.aborted) this.form.report(messageOf(error));
    }
  }

  private draw(): void {
    const board = this.match.shown?.board;
    const graph = board?.kind === "graph" ? board : undefined;
    this.editor ??= new GraphEditor((drawing) => this.endDrawing(drawing));
    this.stage.replaceWith(this.editor.element);
    this.editor.begin(graph, graph?.directed ?? this.game?.directed ?? false);
    this.editor.element.scrollIntoView({ block: "nearest" });
  }

  private endDrawing(drawing?: Drawing): void {
    this.editor?.element.replaceWith(this.stage);
    if (!drawing) return;
    const points = drawing.points.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`).join(" ");
    this.changeInput({ input: drawing.text, file: "", format: "", points });
  }

  private acceptDrops(): void {
    const { element } = this;
    element.addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      element.classList.add("dropping");
    });
    element.addEventListener("dragleave", () => element.classList.remove("dropping"));
    element.addEventListener("drop", (event) => {
      element.classList.remove("dropping");
      const file = event.dataTransfer?.files.item(0);
      if (!file) return;
      event.preventDefault();
      void this.openFile(file);
    });
  }
}
