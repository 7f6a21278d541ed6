// Talks to the server. A failure throws an Error whose message is for the user.

export async function api(path, method = "GET", body = undefined) {
  const isJson = body !== undefined && !(body instanceof Blob);
  let response;
  try {
    response = await fetch(`/api/${path}`, {
      method,
      body: isJson ? JSON.stringify(body) : body,
      headers: { "Content-Type": isJson ? "application/json" : "application/octet-stream" },
    });
  } catch {
    throw new Error("The server cannot be reached. Is `boardlab go study` still running?");
  }
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  const message = answer?.detail ?? `The server answered ${response.status}.`;
  throw Object.assign(new Error(message), { status: response.status });
}

export const query = (values) =>
  new URLSearchParams(Object.entries(values).filter(([, value]) => value != null)).toString();

export const navigate = (url, state = {}, replace = false) =>
  dispatchEvent(new CustomEvent("go", { detail: { url, state, replace } }));

export function showStanding({ grade }) {
  Object.assign(document.getElementById("standing"), { textContent: grade, title: "Your rating" });
}
