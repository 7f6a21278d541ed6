// One question at a time. A move is [location, word, points, rank], and the best come first.
const questions = [...document.querySelectorAll(".question")];
const moves = JSON.parse(document.getElementById("moves").textContent);
const plain = (text) => text.toUpperCase().replace(/^-|^EXCHANGE/, "-").replace(/[^A-Z0-9?-]/g, "");
const key = (word) => (plain(word).startsWith("-") ? [...plain(word)].sort().join("") : plain(word));

questions.forEach((question, number) => {
  const form = question.querySelector("form"), status = question.querySelector("[role=status]");
  const reveal = (text) => {
    status.textContent = text;
    question.classList.add("answered");
  };
  question.querySelector(".board").addEventListener("click", ({ clientX, clientY, currentTarget }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
    const column = "ABCDEFGHIJKLMNO"[Math.floor(x / 20)], row = Math.floor(y / 20) + 1;
    if (column && row >= 1 && row <= 15) form.at.value = form.at.value === row + column ? column + row : row + column;
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const at = plain(form.at.value);
    const found = moves[number].find(([where, word]) => key(word) === key(form.word.value) && (!at || !where || where === at));
    if (!found) return void (status.textContent = "That is not among the leading legal plays. Try again.");
    const [where, word, points, rank] = found;
    reveal(`${where} ${word}, ${points} points: ${rank === 1 ? "the best!" : `number ${rank}.`}`);
  });
  question.querySelector(".give-up").addEventListener("click", () => reveal(""));
  question.querySelector(".next").addEventListener("click", () => {
    const next = questions[(number + 1) % questions.length];
    [question.hidden, next.hidden, status.textContent] = [true, false, ""];
    question.classList.remove("answered");
    form.reset();
    next.scrollIntoView({ block: "nearest" });
  });
});
