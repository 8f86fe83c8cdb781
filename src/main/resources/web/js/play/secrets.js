// Recognises a line that may hold a password, even when its command is mistyped.

const LOGIN_WORDS = ["connect", "create"];
const PASSWORD_WORDS = ["@password", "@newpassword", "@passwd"];
const EXACTLY = /^\s*(?:(?:co|conn?|connect|create)\s+\S+\s+\S|@(?:new)?pass)/i;
const MAX_SLIPS = 2;

export function mayHoldPassword(text, ownName) {
  return text.split("\n").some((line) => EXACTLY.test(line) || isMistyped(line, ownName));
}

function isMistyped(line, ownName) {
  const [command, ...rest] = line.trim().toLowerCase().split(/\s+/, 3);
  const resembles = (word) => isWithinSlips(command, word, MAX_SLIPS);
  // Only her own name counts, or "collect red wire" would be taken for a login.
  const namesHer = rest.length === 2 && rest[0] === ownName.toLowerCase();
  return (
    (namesHer && LOGIN_WORDS.some(resembles)) || (rest.length > 0 && PASSWORD_WORDS.some(resembles))
  );
}

/** Whether adding, dropping or changing so many letters turns one word into the other. */
function isWithinSlips(typed, word, slips) {
  if (typed === "" || word === "") {
    return typed.length + word.length <= slips;
  }
  if (typed[0] === word[0]) {
    return isWithinSlips(typed.slice(1), word.slice(1), slips);
  }
  const afterOneSlip = [
    [typed.slice(1), word],
    [typed, word.slice(1)],
    [typed.slice(1), word.slice(1)],
  ];
  return slips > 0 && afterOneSlip.some((rests) => isWithinSlips(...rests, slips - 1));
}
