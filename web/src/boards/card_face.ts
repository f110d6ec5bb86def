// Playing cards, drawn on a face of 100 by 140.
import { classes, h, svg } from "../dom";

export const suits = [
  { letter: "S", name: "spades", sign: "♠\uFE0E", red: false },
  { letter: "H", name: "hearts", sign: "♥\uFE0E", red: true },
  { letter: "D", name: "diamonds", sign: "♦\uFE0E", red: true },
  { letter: "C", name: "clubs", sign: "♣\uFE0E", red: false },
];

/** By suit; each fills the square from -10 to 10. */
const pipShapes = [
  "M0-10C3-5 9-2 9 3C9 7 4 8.5 1 5C1.3 7.5 2 9 3.5 10H-3.5C-2 9-1.3 7.5-1 5C-4 8.5-9 7-9 3C-9-2-3-5 0-10Z",
  "M0 10C-3 5-9.5 1-9.5-4.2C-9.5-10-2-11 0-5C2-11 9.5-10 9.5-4.2C9.5 1 3 5 0 10Z",
  "M0-10.5Q3.5-4.5 8 0Q3.5 4.5 0 10.5Q-3.5 4.5-8 0Q-3.5-4.5 0-10.5Z",
  "M-2.3-1.7A4.5 4.5 0 1 1 2.3-1.7A4.5 4.5 0 1 1 1 4.2C1.2 7 2 9 3.5 10H-3.5C-2 9-1.2 7-1 4.2A4.5 4.5 0 1 1-2.3-1.7Z",
];

/** From the rank 2 up: the heights of the pips in the side columns, and in the middle one. */
const pipRows = [
  [[], [-42, 42]],
  [[], [-42, 0, 42]],
  [[-42, 42], []],
  [[-42, 42], [0]],
  [[-42, 0, 42], []],
  [[-42, 0, 42], [-21]],
  [
    [-42, 0, 42],
    [-21, 21],
  ],
  [[-42, -14, 14, 42], [0]],
  [
    [-42, -14, 14, 42],
    [-28, 28],
  ],
];

const [jack, queen, king, ace] = [11, 12, 13, 14];

export function rankLetter(rank: number): string {
  return rank < jack ? String(rank) : "JQKA"[rank - jack];
}

/** A card in a line of text. */
export function cardLabel(suit: number, rank: number): HTMLElement {
  const { sign, red } = suits[suit];
  return h("span", { class: classes(red && "red") }, rankLetter(rank) + sign);
}

export function cardName(suit: number, rank: number): string {
  return `${["jack", "queen", "king", "ace"][rank - jack] ?? rank} of ${suits[suit].name}`;
}

function pip(suit: number, x: number, y: number, scale: number): SVGElement {
  const transform = `translate(${x} ${y}) scale(${scale} ${y > 0 ? -scale : scale})`;
  return svg("path", { d: pipShapes[suit], transform });
}

function upsideDownToo(half: () => SVGElement[]): SVGElement[] {
  return [...half(), svg("g", { transform: "rotate(180)" }, ...half())];
}

/** The upper half of a court card's figure. */
function bust(suit: number, rank: number): SVGElement[] {
  const part = (name: string, d: string): SVGElement => svg("path", { class: name, d });
  const hair = rank === queen ? "M-10-40Q-17-26-14-18H14Q17-26 10-40Z" : "M-10-40L-12-26H12L10-40Z";
  const hats = {
    [jack]: part("robe", "M-12-38Q-12-49 2-48L15-51Q14-42 11-38Z"),
    [queen]: part("gold", "M-9-39L-12-48L-5-44L0-51L5-44L12-48L9-39Z"),
    [king]: part("gold", "M-10-39L-13-52L-6-46L-4-52L0-47L4-52L6-46L13-52L10-39Z"),
  };
  return [
    part(rank === king ? "grey" : "gold", hair),
    part("robe", "M-27 0V-9Q-22-19-7-22H7Q22-19 27-9V0Z"),
    part("gold", "M-14-20L-7-22L0-11L7-22L14-20L4 0H-4Z"),
    part("skin", "M-8-39H8V-30Q7-21 0-20Q-7-21-8-30Z"),
    ...(rank === king ? [part("grey", "M-8-29Q0-24 8-29Q8-18 0-14Q-8-18-8-29Z")] : []),
    part("features", "M-5-33h2.5M2.5-33h2.5M0-32v3.5M-2-25h4"),
    hats[rank],
    pip(suit, -19, -44, 0.55),
  ];
}

function middle(suit: number, rank: number): SVGElement[] {
  if (rank === ace) return [pip(suit, 0, 0, 2.5)];
  if (rank >= jack) {
    const frame = svg("rect", { class: "frame", x: -27, y: -55, width: 54, height: 110, rx: 2 });
    return [frame, ...upsideDownToo(() => bust(suit, rank))];
  }
  const [sides, centre] = pipRows[rank - 2];
  return [
    ...sides.flatMap((y) => [pip(suit, -16, y, 1), pip(suit, 16, y, 1)]),
    ...centre.map((y) => pip(suit, 0, y, 1)),
  ];
}

export function cardFace(suit: number, rank: number): SVGElement {
  const index = (): SVGElement[] => [
    svg("text", { x: -38, y: -47, class: rank === 10 && "narrow" }, rankLetter(rank)),
    pip(suit, -38, -34, 0.75),
  ];
  return svg(
    "svg",
    {
      viewBox: "-50 -70 100 140",
      class: suits[suit].red ? "face red" : "face",
      "aria-hidden": "true",
    },
    ...middle(suit, rank),
    ...upsideDownToo(index),
  );
}
