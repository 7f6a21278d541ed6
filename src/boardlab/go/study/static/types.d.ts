// The shapes that the scripts' JSDoc comments name. Only the type checker reads this file.

/** Two letters, as in SGF. A pass is the empty string. */
type Point = string;
/** "B" or "W". */
type Colour = string;
/** A point's column and row, counted from 0. */
type Place = number[];
/** The first and last column, and the first and last row. */
type Crop = number[][];
/** A point, and the class of its mark. A numbered stone adds its colour and its label. */
type Mark = string[];

interface Position {
  size?: number;
  stones?: Map<Point, Colour>;
  /** The colour that may not play next at a point, followed by that point. */
  ko?: string | null;
  /** If this is set, a move was refused for this reason, and there is no position. */
  illegal?: string;
}

// What the server sends. `routes/replies.py` defines these, and says what each field means.

interface Setup {
  size: number;
  black: string;
  white: string;
  to_play?: Colour;
}
interface Origin {
  game: number;
  move: number;
  played: Point;
}
interface Card extends Setup {
  id: string;
  name: string;
  title: string;
  chapter: string;
  grade: string;
  rank_is_estimate: boolean;
  marked: string;
  origin?: Origin;
}
interface Problem extends Card {
  prompt: string;
  afterword: string;
  terms: string;
  also_in: string;
  has_answer: boolean;
  guess: string;
  opinion: string;
  tree: [parent: number, colour: Colour, point: Point, right: boolean, comment: string][];
  may_recolour: boolean;
  may_flip: boolean;
  may_remove: boolean;
}
interface Match extends Card {
  similarity: number;
  chance: number;
  vote?: number;
}
interface Miss extends Card {
  due: number;
}
interface GameRecord extends Setup {
  moves: string;
  more: boolean;
  is_problem: boolean;
  warnings: string[];
}
interface Member {
  name: string;
  rank: number | null;
  grade: string;
  views: string[];
  models: string;
  downloads: string;
}
interface Book {
  title: string;
  terms: string;
  problems: number;
  tried: number;
  may_change: boolean;
}
interface OwnPart {
  names: string[];
  others: number;
}
interface Skipped {
  cause: string;
  count: number;
  examples: string[];
}
interface Summary {
  added: number;
  replaced: number;
  duplicates: number;
  removed: number;
  games: number;
  books: string[];
  skipped: Skipped[];
  warnings: Skipped[];
  losses: Skipped[];
  guesses: Record<string, number>;
}
interface Upload {
  id: number;
  label: string;
  games_only: boolean;
  state: "reading" | "embedding" | "asking" | "done" | "failed";
  done: number;
  total: number;
  summary: Summary;
  error: string;
}
interface OwnGame {
  id: number;
  name: string;
  black: string;
  white: string;
  result: string;
  state: "offered" | "waiting" | "read";
  colour: Colour | null;
  error: string;
  moments: Card[];
  removed: number;
}
interface Region {
  region: number;
  label: string;
  tried: number;
  missed: number;
  example: Card;
  x: number;
  y: number;
  weakness: number;
}
interface Progress {
  grade: string;
  dots: [x: number, y: number, region: number, weakness: number][];
  regions: Region[];
  ratings: [time: number, rating: number, solved: boolean][];
  due: number;
  misses: Miss[];
  missed: number;
  unavailable: number;
}
interface GroupFate {
  is_own: boolean;
  stones: string;
  point: Point;
  outcome: string;
  is_won: boolean;
}
interface GroupStatus {
  outcome: "lives" | "dies" | "ko" | "seki";
  colour: Colour;
  point: Point;
  stones: string;
  takes_first: Colour | null;
  is_sure: boolean;
  is_proved: boolean;
}
interface Ending {
  status: GroupStatus | null;
  is_only_ko: boolean;
}
interface FirstMove {
  side: Colour;
  line: Point[];
  is_sure: boolean;
  reason: string;
  status: GroupStatus | null;
}
interface Reading {
  verdict: string;
  is_ko: boolean;
  settled: boolean;
  line: Point[];
  reason: string;
  fate: GroupFate | null;
}

// What the solving page keeps.

type LineState = "open" | "unsure" | "wrong" | "refuted" | "solved" | "accepted";
interface TreeNode {
  colour?: Colour;
  point?: Point;
  right: boolean;
  comment: string;
  children: TreeNode[];
}
interface Fate {
  colour: Colour;
  stones: Point[];
  point: Point;
  outcome: string;
  isWon: boolean;
}
interface Message {
  book?: string;
  reader?: string;
  tone?: string;
}
/** One position of a line of play. `fight.js` says what its fields mean. */
interface Step {
  position: Position;
  toPlay: Colour;
  state: LineState;
  doubts: number;
  expected: Point[];
  node?: TreeNode;
  colour?: Colour;
  last?: Point;
  isReader?: boolean;
  isKo?: boolean;
  isSure?: boolean;
  fate?: Fate;
  ending?: Ending;
  message?: Message;
  reason?: string;
}
/** All that the page needs in order to draw a fight. */
interface FightView {
  mode: string;
  line: Step[];
  message?: Message;
  hints: Point[];
  isBusy: boolean;
  can: Record<string, boolean>;
}
interface BoardView {
  position: Position;
  toPlay: Colour;
  last?: Point;
  marks?: Mark[];
}
type Showing = ReturnType<typeof import("./showing.js").showing>;
type Attempt = ReturnType<typeof import("./attempt.js").attempt>;
interface Result {
  key: string;
  problem: string;
  solved: boolean;
  rated: boolean;
}
interface Outcome {
  error?: Error & { status: number };
  isKept?: boolean;
  counted?: string;
  grade?: string;
}
interface NextChoice {
  mode: string;
  book?: string;
  region?: string;
  after?: string;
}

// What the search page keeps.

interface SearchStep {
  position: Position;
  toPlay: Colour;
  last?: Point;
  fight?: Point;
}
interface SearchState {
  steps: SearchStep[];
  at: number;
  found: Match[];
  game?: GameRecord;
  corner?: Point;
  refusal?: string;
  isReading?: boolean;
  assessment?: Assessment;
}
interface Assessment {
  plays: FirstMove[];
  /** The side whose line is shown on the board. */
  side: Colour;
}
