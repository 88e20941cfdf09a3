// The practice page's code editor: CodeMirror behind a small interface. scripts/editor/bundle builds it.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { StreamLanguage, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { java, kotlin } from "@codemirror/legacy-modes/mode/clike";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { pythonEditing } from "./python.js";

const withBraces = (mode) => [StreamLanguage.define(mode), indentUnit.of("  "), indentOnInput()];
const EDITING = { java: withBraces(java), kotlin: withBraces(kotlin), python: pythonEditing };

// In the middle or at the end of a line, Tab must not move what comes before the cursor.
function tab(view) {
  const { state } = view;
  const { from, to } = state.selection.main;
  const line = state.doc.lineAt(from);
  if (to > line.to || !state.sliceDoc(line.from, from).trim()) {
    return indentMore(view);
  }
  view.dispatch(state.replaceSelection(state.facet(indentUnit)), { scrollIntoView: true, userEvent: "input" });
  return true;
}

export function createEditor(parent, { onChange, onSubmit }) {
  const view = new EditorView({ parent });
  const submitKey = { key: "Mod-Enter", run: () => (onSubmit(), true) };
  const extensions = [
    lineNumbers(), highlightActiveLineGutter(), lintGutter(), history(), bracketMatching(),
    syntaxHighlighting(classHighlighter),
    keymap.of([submitKey, ...defaultKeymap, ...historyKeymap, { key: "Tab", run: tab, shift: indentLess }]),
    EditorView.contentAttributes.of({ "aria-label": "Your code", tabindex: "0" }),
    // A mark is about the text that was graded.
    EditorState.transactionExtender.of(({ docChanged, startState }) => (docChanged ? setDiagnostics(startState, []) : null)),
    EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
  ];
  const lineAt = (number) => view.state.doc.line(Math.min(number, view.state.doc.lines));
  return {
    text: () => view.state.doc.toString(),
    // Unlike `replace`, it cannot be undone.
    load(doc, language) {
      view.setState(EditorState.create({ doc, extensions: [extensions, EDITING[language]] }));
    },
    replace(insert) {
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true });
    },
    focus: () => view.focus(),
    goTo(number) {
      view.dispatch({ selection: { anchor: lineAt(number).to }, scrollIntoView: true });
      view.focus();
    },
    mark(remarks) {
      const diagnostics = remarks.filter(({ line }) => line).map(({ line, text, severity }) => {
        const { to, text: code } = lineAt(line);
        return { from: to - code.trimStart().length, to, severity, message: text };
      });
      view.dispatch(setDiagnostics(view.state, diagnostics));
    },
  };
}
