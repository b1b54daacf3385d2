// Our additions to SimCord's page. They use its elements, its HTTP protocol and its status
// object, `window.simcordPreview`, and none of the variables of its scripts.
import "/app.js?composer.js";
import "/app.js?taps.js";
import { showNewest } from "/app.js?scrolling.js";

const list = document.getElementById("channel-message-list");

const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

function countDown() {
  for (const time of list.querySelectorAll("time.discord-timestamp")) {
    if (/\d:\d/.test(time.textContent)) continue; // a time of day
    const left = (Date.parse(time.dateTime) - Date.now()) / 1000;
    const [unit, size] = units.find(([, size]) => Math.abs(left) >= size) ?? units.at(-1);
    const text = relative.format(Math.round(left / size), unit);
    time.ariaLive = "off";
    if (time.textContent !== text) time.textContent = text;
  }
}
setInterval(countDown, 250);

new MutationObserver(countDown).observe(list, { childList: true, subtree: true });

// A form opens on its first field, not on its Close button.
const form = document.getElementById("modal-root");
form.addEventListener("focusin", ({ target, relatedTarget }) => {
  if (target !== form.querySelector("button") || form.contains(relatedTarget)) return;
  if (form.dataset.focused === window.simcordPreview.renderState.modalHandle) return;
  form.dataset.focused = window.simcordPreview.renderState.modalHandle;
  form.querySelector(".modal-field :is(input, textarea, button)")?.focus({ preventScroll: true });
});

// The toolbar reports trouble, and not each step that went well.
const status = document.getElementById("action-status");
new MutationObserver(() => {
  status.classList.toggle("routine", !/not |uncertain|unavailable|closed|ended/.test(status.textContent));
}).observe(status, { childList: true });

showNewest();
