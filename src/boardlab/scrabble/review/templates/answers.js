// Reads a typed answer. A question's `moves` hold every legal move, so the rules here only have to
// tell which move is meant, or else why there is none.
const SIZE = 15;
const COLUMNS = "ABCDEFGHIJKLMNO";
const CENTRE = 112;

class Refusal extends Error {}

/** @param {number} square */
const squareName = (square) => COLUMNS[square % SIZE] + (Math.floor(square / SIZE) + 1);
/** @param {Iterable<string>} tiles */
const sorted = (tiles) => [...tiles].sort().join("");

/**
 * Return the first square of a location such as 8G or G8, and whether the word goes down.
 * @param {string} location
 */
function locate(location) {
  const [, across, column, down] = location.match(/^(\d*)([A-O])(\d*)$/) ?? [];
  const row = Number(across || down);
  if (!across === !down || row < 1 || row > SIZE) {
    throw new Refusal(`${location} is not a square. Write 8G to play across, or G8 to play down.`);
  }
  return { start: (row - 1) * SIZE + COLUMNS.indexOf(column), isDown: !across };
}

/**
 * Return the tiles that a word adds to the board, by square.
 * @param {string} board
 * @param {string} location
 * @param {string} word
 */
function placed(board, location, word) {
  const { start, isDown } = locate(location);
  const room = SIZE - (isDown ? Math.floor(start / SIZE) : start % SIZE);
  if (word.length > room) throw new Refusal(`${word} runs off the board from ${location}.`);
  const tiles = new Map();
  [...word].forEach((letter, index) => {
    const square = start + index * (isDown ? SIZE : 1);
    const there = board[square].toUpperCase();
    if (there === " ") tiles.set(square, letter);
    else if (there !== letter.toUpperCase()) {
      throw new Refusal(`${squareName(square)} already holds ${there}.`);
    }
  });
  return tiles;
}

/**
 * @param {string} line
 * @param {number} at
 */
const wordAt = (line, at) => line.slice(line.lastIndexOf(" ", at) + 1).split(" ")[0];

/**
 * Return the words that some tiles make, in both directions.
 * @param {string} board
 * @param {Tiles} tiles
 */
function wordsMade(board, tiles) {
  const letters = [...board].map((letter, square) => (tiles.get(square) ?? letter).toUpperCase());
  const words = new Set();
  for (const square of tiles.keys()) {
    const row = Math.floor(square / SIZE);
    const column = square % SIZE;
    const across = letters.slice(row * SIZE, (row + 1) * SIZE).join("");
    const down = letters.filter((_, at) => at % SIZE === column).join("");
    words.add(wordAt(across, column));
    words.add(wordAt(down, row));
  }
  return [...words].filter((word) => word.length > 1);
}

/**
 * Return the letters that neither the rack nor its blanks can supply.
 * @param {string} rack
 * @param {Iterable<string>} letters
 */
function lacking(rack, letters) {
  const left = [...rack];
  return [...letters].filter((letter) => {
    const at = left.includes(letter) ? left.indexOf(letter) : left.indexOf("?");
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}

/**
 * @param {string} board
 * @param {number} square
 */
function touches(board, square) {
  const beside = [square - 1, square + 1].filter(
    (at) => Math.floor(at / SIZE) === Math.floor(square / SIZE),
  );
  return (
    square === CENTRE ||
    [square - SIZE, square + SIZE, ...beside].some((at) => (board[at] ?? " ") !== " ")
  );
}

/**
 * @param {Question} question
 * @param {QuizMove[]} plays
 * @param {Tiles} tiles
 */
function whyNot(question, plays, tiles) {
  const { board, rack } = question;
  const missing = lacking(rack, tiles.values());
  if (!tiles.size) return "That places no tile.";
  if (missing.length) return `The rack lacks ${missing.join(" and ")}.`;
  if (![...tiles.keys()].some((square) => touches(board, square))) {
    return board.trim() ? "That touches no tile." : "The first play must cover H8.";
  }
  const known = new Set(plays.flatMap((play) => wordsMade(board, play.tiles)));
  const suspects = wordsMade(board, tiles).filter((word) => !known.has(word));
  if (!suspects.length) return "That makes no word of two letters or more.";
  const list = question.isOpenList ? "the words that this review is sure of" : "your word list";
  return `${suspects.join(" or ")} is not in ${list}.`;
}

/**
 * @param {Question} question
 * @param {QuizMove[]} moves
 * @param {string} tiles
 */
function findExchange(question, moves, tiles) {
  const found = moves.find((move) => !move.location && move.word === `-${sorted(tiles)}`);
  if (found) return found;
  if (question.bag < 7) throw new Refusal("An exchange needs seven tiles in the bag.");
  throw new Refusal(`The rack does not hold ${tiles}.`);
}

/**
 * Return the move that an answer means. With no location, that is the best place for the word.
 * @param {Question} question
 * @param {string} typedLocation
 * @param {string} typedWord
 */
// biome-ignore lint/correctness/noUnusedVariables: quiz.js, which shares this script, calls it.
function findMove(question, typedLocation, typedWord) {
  const { board } = question;
  const location = typedLocation.toUpperCase().replace(/\s/g, "");
  const spelled = typedWord
    .replace(/^\s*pass\s*$/i, location ? "$&" : "-")
    .replace(/^\s*exchange\s/i, "-");
  const written = spelled.replace(/[^A-Za-z?-]/g, "");
  const word = written.toUpperCase();
  const moves = question.moves.map(([at, text, points, grade]) => {
    const tiles = at ? placed(board, at, text) : new Map();
    return { location: at, word: text, points, tiles, ...question.grades[grade] };
  });
  if (word.startsWith("-")) return findExchange(question, moves, word.slice(1));
  if (!/^[A-Z]+$/.test(word)) throw new Refusal("Spell the whole word, with a letter for a blank.");
  const plays = moves.filter((move) => move.location);
  /** @param {Tiles} tiles */
  const key = (tiles) => [...tiles].join().toUpperCase();
  const tiles = location && placed(board, location, word);
  const fitting = plays.filter((play) => {
    if (tiles) return key(play.tiles) === key(tiles);
    return (
      play.word.toUpperCase() === word ||
      (play.tiles.size === 1 && wordsMade(board, play.tiles).includes(word))
    );
  });
  const marksBlanks = written !== word && written !== written.toLowerCase();
  const found = (marksBlanks && fitting.find((play) => play.word === written)) || fitting[0];
  if (found) return found;
  throw new Refusal(
    tiles
      ? whyNot(question, plays, tiles)
      : `No legal play makes ${word}. Give its square to see why.`,
  );
}
