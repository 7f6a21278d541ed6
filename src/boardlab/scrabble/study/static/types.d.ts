// The shapes that the scripts' JSDoc comments name. Only the type checker reads this file.

declare namespace Scrabble {
  /** 225 characters, row by row: a dot for an empty square, and lower case for a blank. */
  type Board = string;
  /** The letters that a play adds to the board, by their squares. */
  type Laid = Map<number, string>;

  /** What the tiles that are laid come to. Only a legal play has more than a `fault`. */
  interface Play {
    fault?: string;
    /** The play as the server takes it, such as "8G WORd". */
    text?: string;
    location?: string;
    word?: string;
    /** The tiles that it takes from the rack, with "?" for a blank. */
    tiles?: string;
    points?: number;
    words?: string[];
  }
  interface Move {
    location: string;
    move: string;
    points: number;
  }
  interface RankedMove extends Move {
    rank: number;
    equity: number;
    findable: number | null;
    win_chance: number | null;
    spread: number | null;
    is_worse: boolean | null;
    tried: boolean;
    off_list: string[];
    unsure: string[];
  }
  interface Ranking {
    board: Board;
    rack: string;
    heading: string;
    words: string;
    lexicon: string;
    moves: RankedMove[];
  }
  interface Verdict {
    rack: string;
    remark: string;
    method: string | null;
    advice: Move | null;
    spread_lost: number | null;
    win_chance: number | null;
    win_lost: number | null;
    findable: number | null;
    loss_kind: string | null;
    luck: number | null;
    off_list: string[];
    slips: string[];
    moves: RankedMove[];
  }
  interface StoredGame {
    id: number;
    name: string;
    day: string;
    is_dated: boolean;
    first: string;
    second: string;
    first_score: number;
    second_score: number;
    is_finished: boolean;
    player: string | null;
    state: "waiting" | "reviewed" | "failed";
    error: string;
    lost_per_turn: number | null;
  }
  interface RecordedEvent extends Move {
    nickname: string;
    turn_type: string;
    rack: string;
    is_rack_known: boolean;
    is_choice: boolean;
    is_withdrawn: boolean;
    score: number;
    board: Board;
  }
  interface WholeGame extends StoredGame {
    events: RecordedEvent[];
    last_board: Board;
    review: { words: string; verdicts: Verdict[] } | null;
  }
  interface Listing {
    games: StoredGame[];
    has_more: boolean;
    total: number;
    waiting: number;
    outdated: number;
    unclaimed_names: [name: string, games: number][];
  }
  interface Added {
    games: number[];
    copies: number[];
    skipped: number;
    faults: string[];
  }
  interface DrillCounts {
    new: number;
    due: number;
    later: number;
    next_due: number | null;
  }
  interface DrillQuestion {
    id: number;
    game: StoredGame;
    is_new: boolean;
    rack: string;
    board: Board | null;
    lead: number | null;
    known: string;
  }
  interface PositionSolution {
    turn: number;
    played: Move;
    was_withdrawn: boolean;
    spread_lost: number;
    win_lost: number;
    best: Move;
    moves: RankedMove[];
  }
  interface AnagramSolution {
    word: string;
    anagrams: string[];
  }
  interface Rate {
    mean: number;
    low: number | null;
    high: number | null;
  }
  interface Period {
    first_day: string;
    last_day: string;
    games: number;
  }
  interface KindProgress {
    kind: string;
    overall: Rate;
    by_period: Rate[];
    trend: "falling" | "rising" | "unclear" | "too few days";
  }
  interface Progress {
    games: number;
    undated: number;
    periods: Period[];
    kinds: KindProgress[];
    answered: number;
    right: number;
  }
  interface Member {
    name: string;
    models: string;
    names: string[];
    lexicon: string;
    word_list: { name: string; size: number } | null;
  }
}
