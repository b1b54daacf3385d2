// Keeps the taps that come while the page is busy, and the choice of player across a reload.
import { showNewest } from "/app.js?scrolling.js";
import { intercept, mustWait, replay, withhold } from "/app.js?turns.js";

const CONTROLS = "button.component-button, .select-option, .select-apply, .modal-actions [type=submit]";

/** An edit replaces a message's elements, and may put another button where this one was. */
function findAgain(control, within) {
  const alike = [...within.querySelectorAll(CONTROLS)]
    .filter((other) => other.textContent === control.textContent && other.id === control.id);
  return alike.find((other) => other.dataset.controlKey === control.dataset.controlKey)
    ?? (alike.length === 1 ? alike[0] : null);
}

function tapInTurn(control) {
  const within = control.closest("article, #modal-root");
  replay(() => findAgain(control, within)?.click());
}

// The browser reports no click if an edit replaced the button while it was held down.
let held = null;
let isTapCounted = false;
intercept("pointerdown", ({ target, button }) => {
  held = button === 0 ? target.closest(CONTROLS) : null;
  isTapCounted = false;
});
intercept("pointerup", ({ target }) => {
  const control = target.closest(CONTROLS);
  isTapCounted = held?.isConnected === false && control?.textContent === held.textContent;
  if (isTapCounted) tapInTurn(control);
});

intercept("click", (event) => {
  const control = event.target.closest(CONTROLS);
  if (!control) return;
  if (isTapCounted && event.detail > 0) return withhold(event);
  if (!mustWait()) return;
  withhold(event);
  tapInTurn(control);
});

// A change of player waits too, or the taps before it would count for the wrong one.
const players = document.getElementById("viewer-picker");
intercept("change", (event) => {
  if (event.target !== players) return;
  withhold(event);
  const player = players.value;
  sessionStorage.setItem("player", player);
  replay(() => {
    players.value = player;
    players.dispatchEvent(new Event("change"));
  });
  showNewest();
});
