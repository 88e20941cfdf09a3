// Indentation is part of what Python means, so the editor proposes it for a new line and never moves a written one.
import { StreamLanguage, indentUnit } from "@codemirror/language";
import { python } from "@codemirror/legacy-modes/mode/python";
import { EditorState, Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";

const TOKENS = /#.*|("""|''')(?:\\[^]|[^\\])*?(?:\1|$)|(["'])(?:\\[^]|(?!\2)[^\\\n])*\2?|\\\n|\w+|\S|\n/g;
const JUMPS = ["return", "raise", "break", "continue", "pass"];

const marginOf = (text) => /^[ \t]*/.exec(text)[0];
const isBlank = (text) => marginOf(text) === text;

// That of the first block, since pasted code may use tabs or two spaces.
const unitOf = (state) => /^\w.*:\s*\n(\t| {2})\S/m.exec(state.doc.toString())?.[1] ?? "    ";

// The margins of the statements before a place, and the tokens of the last one.
function statementsBefore(state, place) {
  const margins = [];
  let tokens = [];
  let depth = 0;
  for (const { 0: token, index } of state.sliceDoc(0, place).matchAll(TOKENS)) {
    if (token === "\n") {
      tokens = depth ? tokens : [];
    } else if (!token.startsWith("#")) {
      if (!tokens.length) {
        margins.push(marginOf(state.doc.lineAt(index).text));
      }
      tokens.push(token);
      depth = Math.max(0, depth + "([{".includes(token) - ")]}".includes(token));
    }
  }
  return { margins, tokens, isInBrackets: depth > 0 };
}

function marginAfter(state, place, isAtTheEnd) {
  const { margins, tokens, isInBrackets } = statementsBefore(state, place);
  const unit = state.facet(indentUnit);
  if (isInBrackets || !tokens.length) {
    return marginOf(state.doc.lineAt(place).text) + (isInBrackets && "([{".includes(tokens.at(-1)) ? unit : "");
  }
  const margin = margins.at(-1);
  if (isAtTheEnd && JUMPS.includes(tokens[0]) && !/^(?:"""|'''|\\)/.test(tokens.at(-1))) {
    return margins.findLast((each) => each.length < margin.length) ?? margin;
  }
  return margin + (tokens.at(-1) === ":" ? unit : "");
}

function breakLine(view) {
  const { state } = view;
  const { from, to } = state.selection.main;
  const [first, last] = [state.doc.lineAt(from), state.doc.lineAt(to)];
  const rest = state.sliceDoc(to, last.to);
  const isInTheMargin = isBlank(state.sliceDoc(first.from, from));
  const startsALine = !isBlank(rest) && isBlank(state.sliceDoc(last.from, to));
  const proposed = isInTheMargin ? marginOf(first.text) : marginAfter(state, from, isBlank(rest));
  const margin = startsALine ? marginOf(last.text) : proposed;
  const changes = { from: isInTheMargin ? first.from : from, to: to + marginOf(rest).length, insert: `\n${margin}` };
  const selection = { anchor: changes.from + changes.insert.length };
  view.dispatch({ changes, selection, scrollIntoView: true, userEvent: "input" });
  return true;
}

// A line that is pasted or pulled up behind some white space brings its own margin, which must not be added to that.
function keepMargins(transaction) {
  const edits = [];
  transaction.changes.iterChanges((from, to, _from, _to, text) => edits.push({ from, to, insert: text.toString() }));
  const userEvent = ["input.paste", "delete.cut", "delete"].find((each) => transaction.isUserEvent(each));
  if (!userEvent || edits.length !== 1) {
    return transaction;
  }
  const [{ from, to, insert }] = edits;
  const { doc } = transaction.startState;
  const [first, last] = [doc.lineAt(from), doc.lineAt(to)];
  const before = doc.sliceString(first.from, from);
  if (!before || !isBlank(before)) {
    return transaction;
  }
  const isFollowed = !isBlank(doc.sliceString(to, last.to));
  const bringsAMargin = insert ? /^[ \t]+\S/.test(insert) : isFollowed && to === last.from;
  const margin = from === to && isFollowed && insert.endsWith("\n") ? before : "";
  const changes = { from: bringsAMargin ? first.from : from, to, insert: insert + margin };
  return { changes, selection: { anchor: changes.from + changes.insert.length }, scrollIntoView: true, userEvent };
}

export const pythonEditing = [
  StreamLanguage.define({ ...python, indent: () => null }),
  indentUnit.compute(["doc"], unitOf),
  Prec.high(keymap.of([{ key: "Enter", run: breakLine, shift: breakLine }])),
  EditorState.transactionFilter.of(keepMargins),
];
