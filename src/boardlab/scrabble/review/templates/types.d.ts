// The shapes that the quiz's JSDoc comments name. Only the type checker reads this file.

/** The letters that a play adds to the board, by their squares. */
type Tiles = Map<number, string>;

interface Grade {
  isBest: boolean | null;
  remark: string;
}
interface Question {
  board: string;
  rack: string;
  bag: number;
  isOpenList: boolean;
  grades: Grade[];
  moves: [location: string, word: string, points: number, grade: number][];
}
interface QuizMove extends Grade {
  location: string;
  word: string;
  points: number;
  tiles: Tiles;
}
