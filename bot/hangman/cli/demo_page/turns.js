// SimCord ignores whatever a player does while it works on an action, so steps wait here in order.

const steps = [];

function isPageBusy() {
  const page = window.simcordPreview;
  return !page?.authorized || page.pendingAction !== null || page.awaitingRevision !== null
    || page.commandPicker.catalog.state === "loading";
}

export function mustWait() {
  return steps.length > 0 || isPageBusy();
}

export function inTurn(step) {
  if (steps.push(step) === 1) takeSteps();
}

async function takeSteps() {
  document.body.dataset.waiting = ""; // for whoever drives the page from outside
  while (steps.length) {
    do await new Promise((resume) => setTimeout(resume, 10)); while (isPageBusy());
    try {
      await steps[0]();
    } catch (error) {
      reportError(error);
    }
    steps.shift();
  }
  delete document.body.dataset.waiting;
}

let isReplaying = false;

/** Listen before SimCord does, to the player's events but not to those that `replay` causes. */
export function intercept(type, listener) {
  window.addEventListener(type, (event) => isReplaying || listener(event), { capture: true });
}

export function withhold(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Repeat a withheld event for SimCord, when its turn comes. */
export function replay(causeEvent) {
  inTurn(() => {
    isReplaying = true;
    try {
      causeEvent();
    } finally {
      isReplaying = false;
    }
  });
}
