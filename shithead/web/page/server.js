// Talking to the program that serves this page, and telling the player when that goes wrong.

const PATIENCE = 2500;
const notice = document.querySelector("#notice");
notice.onclick = clearNotice;

export class Refusal extends Error {
  constructor(message, status) {
    super(message.replace(/[^.?!]$/, "$&."));
    this.status = status;
  }
}

export function showNotice(words, kind = "error") {
  Object.assign(notice, { textContent: words, className: kind, hidden: false });
}

export function clearNotice() {
  notice.hidden = true;
}

/** With a body, it is a POST. */
export async function ask(path, body, { isSlow = false, token } = {}) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const post = { method: "POST", body: JSON.stringify(body) };
  const waiting = "Still working. The first game under new rules can take a minute to get ready.";
  const timer = isSlow ? null : setTimeout(showNotice, PATIENCE, waiting, "waiting");
  let response, reply;
  try {
    response = await fetch(`api/${path}`, { headers, ...(body && post) });
    reply = await response.json();
  } catch {
    if (document.body.dataset.site === "guest") throw new Refusal("The table does not answer. Check your network");
    throw new Refusal("The table is closed. Your games are saved: run “sim play” again, and carry on here.");
  } finally {
    clearTimeout(timer);
    if (notice.className === "waiting") clearNotice();
  }
  if (!response.ok) throw new Refusal(reply.error, response.status);
  return reply;
}

/** An action for a control, whose refusal is shown. */
export function reporting(action) {
  return async (...values) => {
    clearNotice();
    try {
      await action(...values);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showNotice(error.message);
    }
  };
}
