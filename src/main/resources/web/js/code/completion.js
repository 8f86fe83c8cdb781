// The popup that offers to complete the name that is being typed.

import { unwrap } from "./comment-text.js";

const NAME_SO_FAR = /^\$?(?:[A-Za-z_]\w*)?$/;

export function offerCompletions({ ace, view }, analysis) {
  const completer = {
    identifierRegexps: [/[\w$]/],
    triggerCharacters: [".", "$"],
    async getCompletions(editor, buffer, position, prefix, offer) {
      // Typing must go on undisturbed while the world cannot answer.
      const isName = NAME_SO_FAR.test(prefix);
      const names = isName ? await analysis.completionsAt(position).catch(() => []) : [];
      offer(null, names.map((name, rank) => toEntry(name, rank, prefix)));
    },
  };
  view.setOptions({
    enableBasicAutocompletion: [completer],
    enableLiveAutocompletion: true,
    liveAutocompletionThreshold: 2,
  });

  const popup = ace.require("ace/autocomplete").Autocomplete.for(view);
  popup.editor = view;
  const list = popup.getPopup();
  popup.exactMatch = true;
  // The list is an editor too, whose hidden field must not be a stop for Tab.
  list.renderer.textarea.tabIndex = -1;
  // A character such as "." begins another name, for which the earlier answer does not hold.
  view.commands.on("exec", ({ command, args }) => {
    if (command.name === "insertstring" && /\W/.test(args)) {
      popup.detach();
    }
  });
  // After a whole word, such as "else", Enter starts a new line though "elseif" is on offer.
  popup.keyboardHandler.bindKey("Return", () => {
    if (list.getData(list.getRow())?.value === popup.completions.filterText) {
      popup.detach();
      return false;
    }
    return popup.insertMatch();
  });
}

function toEntry({ kind, name, heading, doc }, rank, prefix) {
  return {
    value: prefix.startsWith("$") ? `$${name}` : name,
    meta: kind,
    score: -rank,
    docText: kind === "keyword" ? "" : `${heading}\n${unwrap(doc)}`.trim(),
  };
}
