// Light or dark: the system's choice, until the header's button is pressed.

const root = document.documentElement;

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  localStorage.theme = (localStorage.theme ?? system) === "dark" ? "light" : "dark";
  root.dataset.theme = localStorage.theme;
}

root.dataset.theme = localStorage.theme ?? "";
document.getElementById("theme").onclick = switchTheme;
