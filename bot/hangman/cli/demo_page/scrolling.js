// Keeps the end of the channel in view.
import { inTurn } from "/app.js?turns.js";

const timeline = document.getElementById("channel-timeline");
const list = document.getElementById("channel-message-list");

function scrollToEnd() {
  timeline.scrollTop = timeline.scrollHeight;
}

export function showNewest() {
  inTurn(() => {
    scrollToEnd();
    document.getElementById("new-messages").click();
  });
  inTurn(scrollToEnd);
}

// SimCord follows the end a frame late, and loses it if two edits come within that frame. The keys
// of a board would then move under the player's thumb.
let height = 0;
let newest = null;
new MutationObserver(() => {
  const wasAtEnd = timeline.scrollTop + timeline.clientHeight >= height - 2;
  const action = window.simcordPreview.pendingAction;
  const isOwnAnswer = list.lastElementChild !== newest && action && action.kind !== "history";
  if (wasAtEnd || isOwnAnswer) scrollToEnd();
  height = timeline.scrollHeight;
  newest = list.lastElementChild;
}).observe(list, { childList: true, subtree: true });
new ResizeObserver(() => { height = timeline.scrollHeight; }).observe(list);
