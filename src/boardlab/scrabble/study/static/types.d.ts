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
  interface Member {
    name: string;
    models: string;
    names: string[];
    lexicon: string;
    word_list: { name: string; size: number } | null;
  }
}
