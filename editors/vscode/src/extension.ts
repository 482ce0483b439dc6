// The extension's entry point: starts the server and registers the commands.
import * as vscode from 'vscode';
import { activeSupportedEditor } from './documents';
import type { Target } from './protocol';
import { Server } from './server';
import { selectRuntime, toggleHints } from './settings';
import { createStatusItem } from './status-item';
import { Subject } from './subject';
import { TimelinePanel } from './timeline-panel';

let runningServer: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = (runningServer = new Server(context));
  const panel = new TimelinePanel(server, vscode.Uri.joinPath(context.extensionUri, 'dist'));

  async function showTimelineAtCursor(kind: Target['kind']): Promise<void> {
    const editor = activeSupportedEditor();
    if (editor) await panel.open(new Subject(editor.document, kind, editor.selection.active));
    else void vscode.window.showInformationMessage('Open a JavaScript, TypeScript, Markdown or HTML file first.');
  }

  /** A code lens passes both arguments; the command palette passes none. */
  async function showTimeline(uri?: string, target?: Target): Promise<void> {
    if (!uri || !target) return showTimelineAtCursor('program');
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
    const { line, character } = target.position;
    await panel.open(new Subject(document, target.kind, new vscode.Position(line, character)));
  }

  const { registerCommand } = vscode.commands;
  context.subscriptions.push(
    panel,
    createStatusItem(server),
    registerCommand('looplens.showTimeline', showTimeline),
    registerCommand('looplens.simulateFunction', () => showTimelineAtCursor('function')),
    registerCommand('looplens.selectRuntime', () => selectRuntime(context.extension)),
    registerCommand('looplens.toggleHints', toggleHints),
    registerCommand('looplens.restart', () => server.restart()),
    registerCommand('looplens.showLogs', () => server.log.show()),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await runningServer?.stop();
}
