// The shapes that Play, the scoresheet and the set-up board get from the server.

declare namespace Scrabble {
  interface ListedMove {
    seat: number;
    /** On a scoresheet, the number of the turn that this belongs to. */
    line: number;
    rack: string;
    text: string;
    points: number;
    total: number;
    squares: number[];
  }
  interface Wishes {
    level: string;
    rule: string;
    is_practice: boolean;
    lexicon: string;
    first: string;
  }
  interface SittingSummary {
    id: number;
    players: string[];
    seat: number;
    scores: number[];
    day: string;
  }
  interface Lobby {
    levels: Record<string, number | null>;
    games_fitted: number;
    wishes: Wishes;
    unfinished: SittingSummary[];
  }
  interface Sitting extends SittingSummary {
    version: number;
    level: string;
    points: number | null;
    rule: string;
    is_practice: boolean;
    lexicon: string;
    board: Board;
    rack: string;
    bag: number;
    rows: ListedMove[];
    scoreless: number;
    is_over: boolean;
    is_resigned: boolean;
    is_opponents_turn: boolean;
    awaits_acceptance: boolean;
    can_take_back: boolean;
    words_to_challenge: string[];
    challenged_off: string[];
    is_challenge_lost: boolean;
  }
  interface SheetLine {
    move: string;
    rack: string;
    challenge: string;
  }
  interface Sheet {
    version: number;
    players: string[];
    seat: number | null;
    day: string | null;
    lexicon: string;
    lines: SheetLine[];
  }
  interface ScoredSheet {
    sheet: Sheet;
    rows: ListedMove[];
    boards: Board[];
    is_over: boolean;
    fault: string;
  }
  interface SetUp {
    board: Board;
    rack: string;
    other_rack: string;
    score: number | string;
    other_score: number | string;
    scoreless: number | string;
    lexicon: string;
  }
}
