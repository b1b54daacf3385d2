// Sends what is typed in the message box. A line that starts with / is a command, and never chat.
import { LineError, readCommand } from "/app.js?command-line.js";
import { act, commands } from "/app.js?requests.js";
import { inTurn, intercept, mustWait, replay, withhold } from "/app.js?turns.js";

const form = document.getElementById("channel-composer");
const input = document.getElementById("channel-composer-input");
const arrow = document.getElementById("send-message");

const problem = Object.assign(document.createElement("p"), { id: "line-problem", role: "alert" });
form.prepend(problem);
form.addEventListener("input", () => problem.replaceChildren());

// SimCord disables the arrow while it is busy, but here a line can wait.
new MutationObserver(() => { if (arrow.disabled) arrow.disabled = false; })
  .observe(arrow, { attributeFilter: ["disabled"] });

function setText(text) {
  input.value = text;
  input.dispatchEvent(new Event("input"));
}

function actionFor(line) {
  if (!line.startsWith("/")) return { kind: "send_message", content: line };
  const players = [...document.getElementById("viewer-picker").options];
  return readCommand(line, commands, players.map(({ text, value }) => ({ name: text, value })));
}

async function sendLine(line) {
  try {
    const { rejected, diagnostics } = await act(actionFor(line));
    const option = diagnostics[0]?.subject?.commandOption;
    if (rejected) throw new LineError(option ? `${option} cannot have that value.` : diagnostics[0].message);
  } catch (error) {
    if (!(error instanceof LineError)) throw error;
    if (!input.value) setText(line);
    problem.textContent = `Not sent. ${error.message}`;
  }
}

function submit(event) {
  const line = input.value.trim();
  const isReplyOrEdit = !document.getElementById("reply-context").hidden;
  if (input.isConnected && line && (line.startsWith("/") || !isReplyOrEdit)) {
    withhold(event);
    setText("");
    problem.replaceChildren();
    inTurn(() => sendLine(line));
  } else if ((line || !input.isConnected) && mustWait()) {
    // SimCord sends replies, edits and the commands that were chosen from its list.
    withhold(event);
    replay(() => { if (!input.isConnected || input.value.trim() === line) form.requestSubmit(); });
  }
}

function isWholeCommand(line) {
  try {
    return Boolean(actionFor(line));
  } catch {
    return false;
  }
}

/** Whether Enter takes the highlighted entry of an open list, which SimCord does by itself. */
function picksFromList(target) {
  if (target !== input) return target.ariaExpanded === "true" && (target.matches("input") || hasArrowed);
  return window.simcordPreview.commandPicker.entryKeys.length > 0 && !isWholeCommand(input.value.trim());
}

let hasArrowed = false;
intercept("submit", (event) => event.target === form && submit(event));
intercept("keydown", (event) => {
  const { key, target, shiftKey, isComposing } = event;
  const isInBox = target === input || target.matches(".command-chip, .command-option-input");
  if (isInBox && key === "Enter" && !shiftKey && !isComposing && !picksFromList(target)) {
    withhold(event);
    form.requestSubmit();
  }
  hasArrowed = key === "ArrowDown" || key === "ArrowUp";
});
