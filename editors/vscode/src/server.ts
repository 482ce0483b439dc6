// Keeps the language server running, and tells the user when it cannot.
import * as vscode from 'vscode';
import { CloseAction, ErrorAction, LanguageClient, RevealOutputChannelOn, State } from 'vscode-languageclient/node';
import type { CloseHandlerResult } from 'vscode-languageclient/node';
import { findBinary } from './binary';
import { DOCUMENT_SELECTOR, isSupported } from './documents';
import type { Results, Target } from './protocol';
import { serverSettings } from './settings';

const AUTOMATIC_RESTARTS = 3;
const CRASH_MEMORY_MS = 180_000;
const GIVE_UP: CloseHandlerResult = { action: CloseAction.DoNotRestart, handled: true };
const SETTLE_MS = 150;
// The language client holds file events back for 250 ms, to send them together.
const FILE_EVENTS_SETTLE_MS = 400;

export class Server {
  readonly log = vscode.window.createOutputChannel('looplens', { log: true });
  /** Why the server is down, while it is. */
  failure: string | undefined;

  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires shortly after anything that can change the server's answers. */
  readonly onDidChange = this.changed.event;

  private client: LanguageClient | undefined;
  private starting = Promise.resolve();
  private crashTimes: number[] = [];
  private settling: NodeJS.Timeout | undefined;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.log,
      this.changed,
      vscode.workspace.onDidChangeTextDocument(({ document }) => isSupported(document) && this.announceChange()),
      vscode.workspace.onDidChangeConfiguration((event) => this.applySettings(event)),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
    );
  }

  /** Starts the server afresh. Restarts take turns, so that no two servers ever run at once. */
  restart(): Promise<void> {
    this.starting = this.starting.then(() => this.stop()).then(() => this.start());
    return this.starting;
  }

  async stop(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    if (client?.isRunning()) await client.dispose().catch((error: Error) => this.log.warn(error.message));
  }

  async request<Name extends keyof Results>(
    name: Name,
    document: vscode.TextDocument,
    target?: Target,
  ): Promise<Results[Name]> {
    await this.starting;
    if (!this.client?.isRunning()) throw new Error(this.failure ?? 'The looplens server is starting.');
    return this.client.sendRequest(`looplens/${name}`, { textDocument: { uri: document.uri.toString() }, target });
  }

  private async start(): Promise<void> {
    this.failure = undefined;
    this.crashTimes = [];
    try {
      const { command, version } = await findBinary(this.context.extensionPath);
      this.log.info(`Starting ${version}: ${command}`);
      this.client = this.createClient(command);
      await this.client.start().catch((cause: unknown) => {
        throw new Error('The looplens server did not start. Look for the cause in its logs, then restart it.', {
          cause,
        });
      });
    } catch (error) {
      void this.reportFailure((error as Error).message);
    }
  }

  private createClient(command: string): LanguageClient {
    const client = new LanguageClient(
      'looplens',
      // Not in the workspace's folder, where a relative name could find a program of the workspace's own.
      { command, args: ['lsp'], options: { cwd: this.context.extensionPath } },
      {
        documentSelector: DOCUMENT_SELECTOR,
        initializationOptions: serverSettings,
        middleware: {
          workspace: {
            didChangeWatchedFile: async (event, send) => {
              await send(event);
              this.announceChange(FILE_EVENTS_SETTLE_MS);
            },
          },
        },
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => this.handleCrash(),
        },
      },
    );
    client.onDidChangeState(({ newState }) => newState === State.Running && this.announceChange());
    return client;
  }

  private handleCrash(): CloseHandlerResult {
    // start() reports a server that dies before it is ready.
    if (this.client?.state === State.Starting && this.crashTimes.length === 0) return GIVE_UP;
    const now = Date.now();
    this.crashTimes = [...this.crashTimes.filter((time) => now - time < CRASH_MEMORY_MS), now];
    if (this.crashTimes.length <= AUTOMATIC_RESTARTS) {
      vscode.window.setStatusBarMessage('The looplens server crashed and was restarted.', 10_000);
      return { action: CloseAction.Restart, handled: true };
    }
    void this.reportFailure('The looplens server keeps crashing. Look for the cause in its logs, then restart it.');
    return GIVE_UP;
  }

  private async reportFailure(message: string): Promise<void> {
    this.failure = message;
    this.log.error(message);
    this.announceChange();
    const remedy = await vscode.window.showErrorMessage(
      message,
      { title: 'Restart', run: () => this.restart() },
      { title: 'Show Logs', run: () => this.log.show() },
      {
        title: 'Open Settings',
        run: () => vscode.commands.executeCommand('workbench.action.openSettings', 'looplens.server.path'),
      },
    );
    await remedy?.run();
  }

  private async applySettings(event: vscode.ConfigurationChangeEvent): Promise<void> {
    if (event.affectsConfiguration('looplens.server.path')) return this.restart();
    if (!event.affectsConfiguration('looplens')) return;
    await this.starting;
    if (!this.client?.isRunning()) return;
    await this.client.sendNotification('workspace/didChangeConfiguration', {
      settings: { looplens: serverSettings() },
    });
    this.announceChange();
  }

  private announceChange(delayMs = SETTLE_MS): void {
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.changed.fire(), delayMs);
  }
}
