// Play: any game, on a family, a file or a drawing. Write is the same with an editor for the rules.
import { ask, messageOf } from "../api";
import type { Catalog, GameInfo, Opened } from "../api";
import { GraphEditor } from "../boards/graph_editor";
import { stage } from "../boards/stage";
import { h } from "../dom";
import { blankDrawing, drawingIn, drawingOf, withDirection } from "../drawing";
import type { Drawing } from "../drawing";
import { readFormula } from "../formula_text";
import type { Settings } from "../link";
import { checkProof, isProof } from "../proof_check";
import { Match } from "../match";
import * as panel from "../panel";
import type { Slot, Store } from "../store";
import { valuePanel } from "../value_panel";
import { exampleInputs, examples, newGame } from "./examples";
import type { Fault } from "./settings_form";
import {
  blankSetup,
  blankSource,
  forDrawing,
  forGame,
  itemsOf,
  linkOf,
  readSetup,
  setupIn,
  withoutBlanks,
} from "./setup";
import type { Setup, SetupState } from "./setup";
import { SetupForm } from "./setup_form";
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

function placeAsDrawn({ board }: Opened, drawing?: Drawing): void {
  if (board.kind !== "graph" || drawing?.points.length !== board.vertices.length) return;
  board.squares = false;
  board.vertices.forEach((vertex, at) => Object.assign(vertex, drawing.points[at]));
}

export class PlayView implements View {
  readonly title: string;
  readonly hasValues = true;
  readonly match: Match;
  readonly element: HTMLElement;
  /** Of the Play view: takes a setup to the editor of rules. */
  onEditRules?: (setup: Partial<SetupState>) => void;
  private readonly slot: Slot<SetupState>;
  private readonly form: SetupForm;
  private readonly stage: HTMLElement;
  private editor?: GraphEditor;
  /** The last game that was read from a text, and the last setup that was accepted. */
  private written?: { text: string; game: GameInfo };
  private opened?: { setup: string; answer: Opened };
  /** Why the last file was not taken, until the state changes. */
  private fileFault = "";

  constructor(
    store: Store,
    private readonly catalog: Catalog,
    private readonly name: "play" | "write",
  ) {
    const writing = name === "write";
    this.title = writing ? "Write" : "Play";
    this.slot = store.slot<SetupState>({
      name,
      read: (link) => readSetup(link, writing ? newGame : examples[0][1], catalog.games),
      link: (state) => this.link(state),
      setup: setupIn,
    });
    const match = (this.match = new Match(this.slot, (signal) => this.open(signal)));
    this.stage = stage(match);
    this.form = new SetupForm(catalog, this.slot, match, {
      openFile: (file) => void this.openFile(file),
      draw: () => this.draw(),
      editRules: writing ? undefined : () => this.editRules(),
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
      valuePanel(match, () => this.game),
      panel.legalMoves(match),
      panel.movesSoFar(match),
    );
    this.element = h("div", { class: `view ${name}` }, this.form.element, this.stage, side);
    this.slot.onChange(() => {
      this.fileFault = "";
      this.render();
    });
    match.onChange(() => this.render());
    this.acceptDrops();
  }

  /** Comes into sight with this setup. Undo brings back the one that it had. */
  take(setup: Partial<SetupState>): void {
    this.slot.store.show(this.name);
    this.slot.edit({ ...setup, drawing: false });
  }

  /** While written rules have a fault, it is the game that they last made. */
  private get game(): GameInfo | undefined {
    const { written, game } = this.slot.state;
    if (written || this.name === "write") return this.written?.game;
    return this.catalog.games.find(({ name }) => name === game);
  }

  private get fault(): Fault | undefined {
    const cause = this.fileFault || this.match.refusal;
    const setting = /^field (\S+): (.*)$/is.exec(cause);
    if (setting) return { field: setting[1], cause: messageOf(setting[2]) };
    const isOfRules = /^rules(:\d| of )|^There is no game/i.test(cause) && !this.fileFault;
    return cause ? { field: isOfRules ? "rules" : "input", cause } : undefined;
  }

  private link(state: SetupState): Settings {
    const isLong = state.bytes !== "" || state.input.length > mostLinkedCharacters;
    const isRead = this.opened?.setup === JSON.stringify(setupIn(state));
    const short = isLong &&
      !state.points && { ...blankSource, input: isRead ? this.opened?.answer.position : "" };
    return linkOf({ ...state, ...(short as Partial<Setup>) }, [
      "input",
      ...(this.name === "write" ? ["written" as const] : []),
    ]);
  }

  private async open(signal: AbortSignal): Promise<Opened> {
    const { state, setup } = this.slot;
    const { game, input, bytes, file, format, reading, misere, directed, settings } = state;
    const written = state.written || (this.name === "write" ? "\n" : "");
    if (written && written !== this.written?.text) {
      this.written = { text: written, game: await ask("rules", { text: written }, { signal }) };
    }
    const typedFormula = this.game?.board === "formula" && !format && !file;
    const { text, notes } = typedFormula ? readFormula(input) : { text: input, notes: [] };
    const drawing = drawingIn(state);
    const request = {
      ...(bytes ? { bytes } : { text }),
      ...{ game, written, format, reading, name: file, layout: !drawing },
      rules: { misere, directed, settings },
      adopt: state.adopt && this.name === "play",
      brought: file ? "" : (this.opened?.answer.brought ?? ""),
    };
    const answer = await ask("open", request, { signal });
    answer.notes.unshift(...notes);
    placeAsDrawn(answer, drawing);
    this.opened = { setup, answer };
    const moves = state.adopt && answer.moves.length > 0 && { moves: answer.moves };
    // This also renews the link, which may hold the position that was read.
    this.slot.amend({ ...(answer.adopted && this.adopted(answer)), ...moves, adopt: false });
    return answer;
  }

  /** The game and rules that an input has brought. */
  private adopted({ game, written, rules }: Opened): Partial<SetupState> {
    const { state } = this.slot;
    const listed = this.catalog.games.find(
      ({ name, text }) => name === game && text === (written?.text ?? ""),
    );
    const shelf = { ...state.shelf, ...(state.written && { rules: { written: state.written } }) };
    const settings = withoutBlanks(rules.settings);
    return {
      game,
      written: listed ? "" : (written?.text ?? ""),
      misere: rules.misere,
      settings,
      shelf,
    };
  }

  private render(): void {
    const { game, match, slot } = this;
    const opened = this.opened?.setup === slot.setup ? this.opened.answer : undefined;
    this.form.show({ game, opened, fault: this.fault });
    if (!slot.state.drawing) return this.editor?.element.replaceWith(this.stage);
    this.editor ??= new GraphEditor({
      change: (before, after) => slot.edit(forDrawing(slot.state, this.game, before, after)),
      wantsArcs: () => this.game?.directed ?? false,
      undo: () => match.undo(),
      end: () => slot.amend({ drawing: false }),
    });
    this.stage.replaceWith(this.editor.element);
    const tokens = game?.tokens
      ? (slot.state.settings.tokens ?? opened?.rules.settings.tokens)
      : "";
    this.editor.show(this.drawing, itemsOf(tokens));
  }

  /** The board to draw on: the user's drawing, or else the graph that was read. */
  private get drawing(): Drawing {
    const read = this.opened && drawingOf(this.opened.answer);
    return drawingIn(this.slot.state) ?? read ?? blankDrawing(this.game?.directed ?? false);
  }

  /** The settings in force are written out, so that they do not shift with the drawing. */
  private draw(): void {
    const { game, drawing, slot } = this;
    const { moves, record, settings } = slot.state;
    const inForce = this.match.stale ? {} : withoutBlanks(this.opened?.answer.rules.settings ?? {});
    if (game && !game.directed && !game.takes_arcs && drawing.directed) {
      slot.edit({
        ...forDrawing(slot.state, game, drawing, withDirection(drawing, false)),
        drawing: true,
      });
    } else slot.edit({ drawing: true, settings: { ...inForce, ...settings }, moves, record });
    this.editor?.element.scrollIntoView({ block: "nearest" });
  }

  private editRules(): void {
    const { state } = this.slot;
    this.onEditRules?.({
      ...setupIn(state),
      game: blankSetup.game,
      engine: state.engine,
      values: state.values,
      written: state.written || (this.game?.text ?? ""),
    });
  }

  private async openFile(file: File): Promise<void> {
    if (await isProof(file)) return checkProof(file);
    try {
      if (file.size > mostFileBytes) {
        const most = mostFileBytes >> 20;
        throw new Error(
          `the page takes files of up to ${most} MB; the command line takes larger ones`,
        );
      }
      const bytes = new Uint8Array(await file.arrayBuffer());
      const text = plainText(bytes);
      const characters = (): string =>
        Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
      const content = text === undefined ? { bytes: btoa(characters()) } : { input: text };
      if (file.name.toLowerCase().endsWith(".game")) {
        const written = text ?? (await ask("decode", content)).text;
        const like = this.game?.board === "graph" ? this.game : this.catalog.games[0];
        const change = forGame(this.slot.state, this.game, like, exampleInputs.graph);
        return this.slot.edit({ ...change, written: written || "\n" });
      }
      const before = this.slot.setup;
      this.slot.edit({ ...blankSource, ...content, file: file.name, adopt: true, drawing: false });
      // The same file again brings its game back.
      if (this.slot.setup === before) this.match.reopen();
    } catch (error) {
      this.fileFault = messageOf(error);
      this.render();
    }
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
