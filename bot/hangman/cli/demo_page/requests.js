// Stands between SimCord's page and its server, to repeat failed requests and to add our own.

const RETRY_MILLISECONDS = 300;
const plainFetch = window.fetch.bind(window);

/** The commands that the current player may use. */
export let commands = [];

let substitute = null;

/**
 * Send an action of SimCord's protocol, and return its receipt. It takes the place of a refresh,
 * so that the page numbers it and then shows its result. Call it in turn.
 */
export function act(action) {
  return new Promise((resolve) => {
    substitute = { action, resolve };
    document.getElementById("refresh").click();
  });
}

/** Repeating an action is safe: the server knows it by its id, and carries it out once. */
async function fetchUntilAnswered(path, request) {
  for (;;) {
    try {
      const response = await plainFetch(path, request);
      await response.clone().arrayBuffer(); // a connection can also break in mid-answer
      if (response.status < 500) return response;
    } catch (error) {
      if (request?.signal?.aborted) throw error;
    }
    document.body.dataset.offline = "";
    await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
  }
}

async function send(path, request, addedFields) {
  if (addedFields) {
    request = { ...request, body: JSON.stringify({ ...JSON.parse(request.body), ...addedFields }) };
  }
  const response = await fetchUntilAnswered(path, request);
  delete document.body.dataset.offline;
  return response;
}

async function openPage(path, request) {
  const response = await send(path, request, { viewer_id: sessionStorage.getItem("player") });
  return response.ok ? response : send(path, request); // the player of an earlier demo
}

async function sendAction(path, request) {
  const taken = substitute;
  substitute = null;
  const response = await send(path, request, taken?.action);
  // SimCord would wait for ever to learn what became of the action.
  if (!response.ok) location.reload();
  else taken?.resolve(await response.clone().json());
  return response;
}

window.fetch = async (path, request) => {
  if (path === "/api/pages") return openPage(path, request);
  if (path === "/api/action") return sendAction(path, request);
  if (request?.keepalive) return plainFetch(path, request); // the page is closing
  const response = await send(path, request);
  // The server forgets a page that has been silent for ten minutes, as on a sleeping computer.
  if (path === "/api/state" && response.status === 410) location.reload();
  if (path === "/api/commands" && response.ok) commands = (await response.clone().json()).entries;
  return response;
};
