// The practice page's code editor: CodeMirror behind a small interface. scripts/editor/bundle builds it.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { StreamLanguage, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { java, kotlin } from "@codemirror/legacy-modes/mode/clike";
import { python } from "@codemirror/legacy-modes/mode/python";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export function createEditor(parent, { onChange, onSubmit }) {
  const view = new EditorView({ parent });
  const submitKey = { key: "Mod-Enter", run: () => (onSubmit(), true) };
  const extensions = [
    lineNumbers(), highlightActiveLineGutter(), lintGutter(), history(), indentOnInput(), bracketMatching(),
    syntaxHighlighting(classHighlighter),
    keymap.of([submitKey, ...defaultKeymap, ...historyKeymap, indentWithTab]),
    EditorView.contentAttributes.of({ "aria-label": "Your code", tabindex: "0" }),
    // A mark is about the text that was graded.
    EditorState.transactionExtender.of(({ docChanged, startState }) => (docChanged ? setDiagnostics(startState, []) : null)),
    EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
  ];
  const lineAt = (number) => view.state.doc.line(Math.min(number, view.state.doc.lines));
  return {
    text: () => view.state.doc.toString(),
    load(doc, language) {
      const mode = StreamLanguage.define({ java, kotlin, python }[language]);
      const indentation = indentUnit.of(language === "python" ? "    " : "  ");
      view.setState(EditorState.create({ doc, extensions: [extensions, mode, indentation] }));
    },
    replace(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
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
