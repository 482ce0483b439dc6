// The panel beside the editor: feeds the timeline view, and marks its running line in the editor.
import * as vscode from 'vscode';
import type { Server } from './server';
import type { Subject } from './subject';

export class TimelinePanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private subject: Subject | undefined;
  /** The subject and message that the view last got. */
  private drawn: { subject: Subject; content: string } | undefined;
  private runningLine: number | null = null;
  private latestRefresh = 0;
  private readonly subscriptions: vscode.Disposable[];
  private readonly highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('editor.stackFrameHighlightBackground'),
    outline: '1px dashed transparent',
    outlineColor: new vscode.ThemeColor('contrastActiveBorder'),
    overviewRulerColor: new vscode.ThemeColor('editorOverviewRuler.rangeHighlightForeground'),
  });

  constructor(
    private readonly server: Server,
    private readonly assets: vscode.Uri,
  ) {
    this.subscriptions = [
      this.highlight,
      server.onDidChange(() => this.refresh()),
      vscode.workspace.onDidChangeTextDocument((event) => this.subject?.follow(event)),
      vscode.workspace.onDidCloseTextDocument(
        (document) => document === this.subject?.document && this.panel?.dispose(),
      ),
      vscode.window.onDidChangeVisibleTextEditors(() => this.markRunningLine()),
    ];
  }

  async open(subject: Subject): Promise<void> {
    this.release();
    this.subject = subject;
    // A new view asks for its first timeline once it has loaded.
    if (!this.panel) return this.createPanel();
    this.panel.reveal();
    await this.refresh();
  }

  dispose(): void {
    this.panel?.dispose();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private createPanel(): void {
    const panel = vscode.window.createWebviewPanel('looplens.timeline', 'Timeline', vscode.ViewColumn.Beside, {
      enableScripts: true,
      retainContextWhenHidden: true,
      localResourceRoots: [this.assets],
    });
    panel.webview.onDidReceiveMessage((message: MessageFromView) => this.receive(message));
    panel.onDidChangeViewState(() => this.markRunningLine());
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.release();
    });
    panel.iconPath = vscode.Uri.joinPath(this.assets, '../icon.png');
    panel.webview.html = this.page(panel.webview);
    this.panel = panel;
  }

  private page(webview: vscode.Webview): string {
    const asset = (name: string): vscode.Uri => webview.asWebviewUri(vscode.Uri.joinPath(this.assets, name));
    return `<!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8">
          <meta http-equiv="Content-Security-Policy"
            content="default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}">
          <link rel="stylesheet" href="${asset('timeline.css')}">
        </head>
        <body>
          <script src="${asset('timeline.js')}"></script>
          <script src="${asset('bridge.js')}"></script>
        </body>
      </html>`;
  }

  /** Takes the highlight and the extra hints off the subject's document. */
  private release(): void {
    this.runningLine = null;
    this.markRunningLine();
    if (this.subject?.focus && !this.subject.document.isClosed) {
      this.server.request('focus', this.subject.document).catch((error: Error) => this.server.log.debug(error.message));
    }
    this.subject = undefined;
  }

  private async refresh(): Promise<void> {
    const { subject } = this;
    if (!subject) return;
    const thisRefresh = ++this.latestRefresh;
    const { document, target, focus } = subject;
    // The focus is sent each time, because edits move it and a restarted server has forgotten it.
    const content = await Promise.all([
      this.server.request('timeline', document, target),
      focus && this.server.request('focus', document, focus),
    ]).then(
      ([timeline]) => ({ timeline }),
      (error: Error) => ({ failure: error.message }),
    );
    if (thisRefresh !== this.latestRefresh || subject !== this.subject || !this.panel) return;

    const keepPlace = this.drawn?.subject === subject;
    const serialised = JSON.stringify(content);
    // A change elsewhere in the workspace must not interrupt playing.
    if (keepPlace && this.drawn?.content === serialised) return;
    this.drawn = { subject, content: serialised };
    if ('timeline' in content) this.panel.title = `Timeline: ${content.timeline.title}`;
    await this.panel.webview.postMessage({ ...content, keepPlace } satisfies MessageToView);
  }

  private receive(message: MessageFromView): void {
    if (message.kind === 'ready') {
      this.drawn = undefined;
      void this.refresh();
    } else if (message.kind === 'running') {
      this.runningLine = message.line;
      this.markRunningLine();
      // While the user types, the editor must stay where they are.
      if (message.line !== null && this.panel?.active) this.reveal(message.line);
    } else {
      this.reveal(message.line, vscode.TextEditorRevealType.InCenter);
    }
  }

  private editors(): vscode.TextEditor[] {
    return vscode.window.visibleTextEditors.filter(({ document }) => document === this.subject?.document);
  }

  private markRunningLine(): void {
    const ranges = this.runningLine !== null && this.panel?.visible ? [rangeOfLine(this.runningLine)] : [];
    for (const editor of this.editors()) editor.setDecorations(this.highlight, ranges);
  }

  private reveal(line: number, how = vscode.TextEditorRevealType.InCenterIfOutsideViewport): void {
    for (const editor of this.editors()) editor.revealRange(rangeOfLine(line), how);
  }
}

function rangeOfLine(lineFromOne: number): vscode.Range {
  const line = Math.max(0, lineFromOne - 1);
  return new vscode.Range(line, 0, line, 0);
}
