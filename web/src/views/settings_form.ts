// A field for each setting that the game declares, with its error beside it.
import type { GameInfo, SettingInfo } from "../api";
import { button, checkbox, field, fill, h, whenTyped } from "../dom";
import type { Match } from "../match";
import { showMessage } from "../messages";
import type { Slot } from "../store";
import { itemsOf, withoutBlanks } from "./setup";
import type { SetupState } from "./setup";

const placeholders: Partial<Record<SettingInfo["kind"], string>> = {
  vertex_set: "vertices, such as 0, 5",
  vertex_list: "start vertices, such as 0, 5",
  edge_set: "edges, such as 0-1, 2-3",
  number_per_vertex: "2, or one for each vertex",
};

/** Why the setup is refused, and the key of the field at fault. */
export interface Fault {
  field: string;
  cause: string;
}

export class SettingsForm {
  readonly element = h("div", { class: "settings" });
  private game?: GameInfo;
  /** The values in force, which a field that is empty gets from the input or by default. */
  private inForce: Record<string, string | undefined> = {};
  private fault?: Fault;
  private updates: (() => void)[] = [];

  constructor(
    private readonly slot: Slot<SetupState>,
    private readonly match: Match,
  ) {}

  show(game: GameInfo | undefined, inForce: Record<string, string>, fault?: Fault): void {
    // A field stays as long as the game declares its setting alike, so that typing can go on.
    if (JSON.stringify(game?.settings) !== JSON.stringify(this.game?.settings)) {
      this.updates = [];
      this.element.replaceChildren(...(game?.settings ?? []).map((each) => this.row(each)));
    }
    [this.game, this.inForce, this.fault] = [game, inForce, fault];
    for (const update of this.updates) update();
  }

  private typed(key: string): string {
    return this.slot.state.settings[key] ?? "";
  }

  private set(key: string, text: string, typing?: string): void {
    const settings = withoutBlanks({ ...this.slot.state.settings, [key]: text });
    this.slot.edit({ settings, adopt: false }, { typing });
  }

  private row(setting: SettingInfo): HTMLElement {
    const { key, label, kind, usual } = setting;
    const reason = h("span");
    const clear = button({ class: "remedy" }, () => this.set(key, ""), "Use the default");
    const message = h("p", { class: "message", role: "alert" }, reason, " ", clear);
    const control =
      kind === "flag"
        ? checkbox((checked) => this.set(key, checked ? "1" : "0"))
        : whenTyped(h("input"), (text, { typing }) => this.set(key, text, typing));
    this.updates.push(() => {
      const given = this.typed(key) ? "" : (this.inForce[key] ?? "");
      if (kind === "flag") {
        control.checked = /^(1|true|on)$/.test(this.typed(key) || given || String(usual));
      } else {
        fill(control, this.typed(key));
        control.placeholder = given
          ? `${given} unless you choose`
          : (placeholders[kind] ?? String(usual ?? ""));
      }
      const cause = this.fault?.field === key ? this.fault.cause : "";
      control.ariaInvalid = String(cause !== "");
      showMessage(reason, cause, { settings: this.game?.settings });
      message.hidden = cause === "";
      clear.hidden = this.typed(key) === "";
    });
    const place =
      (kind === "vertex_list" || kind === "vertex_set") &&
      button({ "aria-label": `Place ${label} by clicking` }, () => this.place(setting), "Place");
    return h("div", { class: "setting", "data-key": key }, field(label, control), place, message);
  }

  /** Lets clicks on the board fill the field in. */
  private place(setting: SettingInfo): void {
    // A refused setting would keep the board that it is meant for out of sight.
    if (this.fault?.field === setting.key) this.set(setting.key, "");
    if (this.slot.state.drawing) this.slot.amend({ drawing: false });
    if (setting.kind === "vertex_list") this.placeTokens(setting.key, []);
    else this.placeSet(setting);
  }

  private spell(vertex: number): string {
    const board = this.match.shown?.board;
    return board?.kind === "graph" ? board.vertices[vertex].spelt : "";
  }

  private placeTokens(key: string, picked: number[]): void {
    const count = this.game?.tokens ?? 1;
    if (picked.length >= count) {
      this.match.setPicker(null);
      return this.set(key, picked.map((vertex) => this.spell(vertex)).join(", "));
    }
    const which = count === 1 ? "the token" : `token ${picked.length + 1} of ${count}`;
    const pick = (vertex: number): void => this.placeTokens(key, [...picked, vertex]);
    this.match.setPicker({ prompt: `Click the vertex for ${which}`, picked, pick });
  }

  private placeSet({ key, label }: SettingInfo): void {
    const pick = (vertex: number): void => {
      const name = this.spell(vertex);
      const items = itemsOf(this.typed(key) || (this.match.stale ? "" : this.inForce[key]));
      const toggled = items.includes(name)
        ? items.filter((item) => item !== name)
        : [...items, name];
      this.set(key, toggled.join(", "));
    };
    this.match.setPicker({
      prompt: `Click vertices to put them in ${label}, or take them out`,
      picked: [],
      pick,
    });
  }
}
