// The options of reading, which settle input that could be read in two ways.
import { field, fill, h, select, whenTyped } from "../dom";
import type { Remedy } from "../messages";
import { formatTitle } from "../names";
import type { Slot } from "../store";
import { withoutBlanks } from "./setup";
import type { SetupState } from "./setup";

/** A choice's flag on the command line, and its text here. */
type Answer = [flag: string, text: string];

interface ReadingOption {
  key: string;
  label: string;
  /** Of a choice. */
  yes?: Answer;
  no?: Answer;
  /** Of an option that is typed. */
  flag?: string;
  placeholder?: string;
}

const options: ReadingOption[] = [
  {
    key: "header",
    label: "First row",
    yes: ["--header", "Header"],
    no: ["--no-header", "No header"],
  },
  {
    key: "columns",
    label: "Columns of the ends",
    flag: "--columns",
    placeholder: "1,2 or two headings",
  },
  {
    key: "merge_reversed",
    label: "The rows a b and b a",
    yes: ["--merge-reversed", "One edge"],
    no: ["--keep-reversed", "Two edges"],
  },
  {
    key: "merge_names",
    label: "Names such as Oslo and oslo",
    yes: ["--merge-names", "Merge the names"],
    no: ["--keep-names", "Keep the names"],
  },
  {
    key: "count_weights",
    label: "Weights",
    yes: ["--count-weights", "Count parallel edges"],
    no: ["--ignore-weights", "Ignore the weights"],
  },
  { key: "split_edges", label: "Edges among arcs", yes: ["--split-edges", "Split the edges"] },
  {
    key: "ignore_counts",
    label: "Counts that are wrong",
    yes: ["--ignore-counts", "Ignore the counts"],
  },
  { key: "keep_accents", label: "Accents in words", yes: ["--keep-accents", "Keep the accents"] },
  { key: "encoding", label: "Encoding of a file", flag: "--encoding", placeholder: "UTF-8" },
  { key: "names_attribute", label: "Attribute with the names", flag: "--names-attribute" },
  { key: "heights_attribute", label: "Attribute with the heights", flag: "--heights-attribute" },
];

export class ReadingForm {
  private readonly summary = h("summary");
  readonly element = h("details", { class: "reading" }, this.summary);
  private readonly controls = new Map<string, HTMLInputElement | HTMLSelectElement>();

  /** `onSet` is told of each option that the user sets here. */
  constructor(
    private readonly slot: Slot<SetupState>,
    onSet: () => void,
  ) {
    for (const { key, label, yes, no, placeholder } of options) {
      const set = (text: string, typed?: { typing?: string }): void => {
        this.set(key, text, typed?.typing);
        onSet();
      };
      const answers = Object.entries({ yes, no }).flatMap(([value, answer]): [string, string][] =>
        answer ? [[value, answer[1]]] : [],
      );
      const control = yes
        ? select([["", "Not set"], ...answers], set)
        : whenTyped(h("input", { placeholder }), set);
      this.controls.set(key, control);
      this.element.append(field(label, control));
    }
    slot.onChange(({ reading }) => {
      const count = Object.keys(reading).length;
      this.summary.textContent = `Options of reading${count > 0 ? ` (${count} set)` : ""}`;
      for (const [key, control] of this.controls) {
        if (control instanceof HTMLInputElement) fill(control, reading[key] ?? "");
        else control.value = reading[key] ?? "";
      }
    });
  }

  /** What a message shows in place of a flag. */
  remedy(flag: string, value: string): Remedy | undefined {
    if (flag === "--format") {
      return {
        text: formatTitle(value),
        apply: () => this.slot.edit({ format: value, adopt: true }),
      };
    }
    for (const option of options) {
      const { key, label, yes, no } = option;
      if (flag === yes?.[0]) return { text: yes[1], apply: () => this.set(key, "yes") };
      if (flag === no?.[0]) return { text: no[1], apply: () => this.set(key, "no") };
      if (flag !== option.flag) continue;
      // A message may go on from the flag with a word that is no value.
      if (key === "encoding" ? /\d/.test(value) : value) {
        return {
          text: key === "columns" ? `Columns ${value}` : value,
          apply: () => this.set(key, value),
        };
      }
      return { text: label, apply: () => this.reveal(key) };
    }
    return undefined;
  }

  private set(key: string, text: string, typing?: string): void {
    const reading = withoutBlanks({ ...this.slot.state.reading, [key]: text });
    this.slot.edit({ reading, adopt: true }, { typing });
  }

  private reveal(key: string): void {
    this.element.open = true;
    this.controls.get(key)?.focus();
  }
}
