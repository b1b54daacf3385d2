// Reads a typed line, such as `/guess e` or `/hangman start theme:animals`, as a command.

export class LineError extends Error {}

const BOOLEANS = [["true", true], ["false", false], ["yes", true], ["no", false]]
  .map(([name, value]) => ({ name, value }));

/** The `run_command` action for a line. `players` are choices: each has a name and a value. */
export function readCommand(line, commands, players) {
  const command = commands.find(({ path }) => namePattern(path).test(line));
  if (!command) throw new LineError("That is no command of yours. Type / to see them.");
  const texts = splitOptions(line.replace(namePattern(command.path), ""), command);
  const options = {};
  for (const option of command.options) {
    const text = texts.get(option.name);
    if (text) options[option.name] = readValue(text, option, players);
    else if (option.required || text === "") {
      throw new LineError(`/${command.invocation} needs a value for ${option.name}.`);
    }
  }
  return {
    kind: "run_command",
    command_id: command.commandId,
    path: command.path,
    schema_fingerprint: command.schemaFingerprint,
    options,
  };
}

function namePattern(path) {
  return new RegExp(`^/${path.join("\\s+")}(?=\\s|$)`, "i");
}

/** Each option's text, by name. Text before any name goes to a required option, or the only one. */
function splitOptions(text, { options, invocation }) {
  const names = options.map(({ name }) => name);
  const [start, ...rest] = names.length ? text.split(new RegExp(`\\s(${names.join("|")}):`, "i")) : [text];
  const texts = new Map();
  for (let at = 0; at < rest.length; at += 2) {
    const name = rest[at].toLowerCase();
    if (texts.has(name)) throw new LineError(`${name} is given twice.`);
    texts.set(name, rest[at + 1].trim());
  }
  if (!start.trim()) return texts;
  const unnamed = options.find(({ name, required }) => !texts.has(name) && (required || names.length === 1));
  if (unnamed && !/^\s*[a-z_-]+:/i.test(start)) return texts.set(unnamed.name, start.trim());
  const known = names.map((name) => `${name}:`).join(" ");
  throw new LineError(`/${invocation} takes ${known ? `these options: ${known}` : "no options."}`);
}

function readValue(text, option, players) {
  if (["attachment", "role", "channel", "mentionable"].includes(option.type)) {
    throw new LineError(`${option.name} cannot be typed. Tap the command in the list, and choose it there.`);
  }
  const choices = { boolean: BOOLEANS, user: players }[option.type] ?? option.choices;
  if (!choices?.length) return text;
  const wanted = text.replace(/^@/, "").toLowerCase();
  const choice = choices.find(({ name, value }) => [name, value].some((form) => `${form}`.toLowerCase() === wanted));
  if (!choice) throw new LineError(`${option.name} is one of: ${choices.map(({ name }) => name).join(", ")}.`);
  return option.type === "boolean" ? choice.value : `${choice.value}`;
}
