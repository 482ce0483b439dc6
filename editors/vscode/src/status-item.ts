// The status bar item: the active file's runtime, or that the server is down.
import * as vscode from 'vscode';
import { activeSupportedEditor } from './documents';
import type { Server } from './server';

export function createStatusItem(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('looplens.runtime', vscode.StatusBarAlignment.Right, 100);
  item.name = 'looplens runtime';
  let latestUpdate = 0;

  function show(text: string, tooltip: string, command: string, background?: vscode.ThemeColor): void {
    Object.assign(item, { text, tooltip, command, backgroundColor: background });
    item.show();
  }

  async function update(): Promise<void> {
    const thisUpdate = ++latestUpdate;
    const editor = activeSupportedEditor();
    if (!editor) return item.hide();
    if (server.failure) {
      const red = new vscode.ThemeColor('statusBarItem.errorBackground');
      return show('$(error) looplens', `${server.failure} Click to restart.`, 'looplens.restart', red);
    }
    const { line, character } = editor.selection.active;
    const status = await server
      .request('status', editor.document, { kind: 'program', position: { line, character } })
      .catch((error: Error) => server.log.debug(error.message));
    if (thisUpdate !== latestUpdate) return;
    if (!status) return item.hide();
    show(
      `$(sync) ${status.label}`,
      `looplens simulates ${status.label} (${status.reason}). Click to switch.`,
      'looplens.selectRuntime',
    );
  }

  return vscode.Disposable.from(
    item,
    server.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    // Each fence in Markdown is a program with a runtime of its own.
    vscode.window.onDidChangeTextEditorSelection(
      ({ textEditor }) => textEditor.document.languageId === 'markdown' && update(),
    ),
  );
}
