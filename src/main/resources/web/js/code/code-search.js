// Searches of the world's code. The world answers a page at a time, so no request is costly.

import { element } from "../dom.js";
import { kindOf, nameOf } from "./draft.js";
import { placeButton, present } from "./outcome.js";

const MAX_HITS = 200;

export async function showLinesWith(requests, workshop, search) {
  const hits = await collect(requests, "Code.Grep", { search });
  const heading = hits.length > 0 ? "Lines with" : "No code that you may read contains";
  present(`${heading} "${search}".`, ...hitList(workshop, hits));
}

/** Resolves to elements that list the code which uses a member, or that say there is none. */
export async function usesOf(requests, workshop, object, member) {
  if (kindOf(member) === "verb") {
    return [];
  }
  const name = nameOf(member);
  const hits = await collect(requests, "Code.Uses", { object: object.num, name });
  if (hits.length === 0) {
    return [element("p", {}, `No code that you may read uses ${name}.`)];
  }
  return [element("p", {}, `${name} is used by:`), ...hitList(workshop, hits)];
}

async function collect(requests, request, fields) {
  const hits = [];
  let rest = [];
  do {
    const page = await requests.ask(request, { ...fields, rest });
    hits.push(...page.found);
    rest = page.rest;
  } while (rest.length > 0 && hits.length <= MAX_HITS);
  return hits.sort((a, b) => b.certain - a.certain);
}

function hitList(workshop, hits) {
  const rows = hits.slice(0, MAX_HITS).map(({ object, member, line, text, certain }) => {
    const place = member ? `${object.label}.${member}, line ${line}` : `A verb of ${object.label}`;
    const go = () =>
      member ? workshop.visitLine(object.num, member, line) : workshop.choose(object.num);
    return placeButton(go, `${place}${certain ? "" : " (perhaps)"}: `, element("code", {}, text));
  });
  const more = element("p", {}, `There are more than these ${MAX_HITS}.`);
  return hits.length > MAX_HITS ? [...rows, more] : rows;
}
