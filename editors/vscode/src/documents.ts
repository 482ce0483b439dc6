// Which documents the server sees.
import * as vscode from 'vscode';

const LANGUAGES = ['javascript', 'javascriptreact', 'typescript', 'typescriptreact', 'markdown', 'html'];

export const DOCUMENT_SELECTOR = LANGUAGES.flatMap((language) =>
  ['file', 'untitled'].map((scheme) => ({ language, scheme })),
);

export function isSupported(document: vscode.TextDocument): boolean {
  return vscode.languages.match(DOCUMENT_SELECTOR, document) > 0;
}

export function activeSupportedEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isSupported(editor.document) ? editor : undefined;
}
