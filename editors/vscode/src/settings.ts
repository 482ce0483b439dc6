// Reads and changes the `looplens.` settings.
import * as vscode from 'vscode';

const CLIENT_SECTIONS = ['server', 'trace'];

export function configuration(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration('looplens');
}

/** The server's settings, as nested JSON. The server checks them. */
export function serverSettings(): Record<string, unknown> {
  const all = vscode.workspace.getConfiguration().get<Record<string, unknown>>('looplens') ?? {};
  return Object.fromEntries(Object.entries(all).filter(([section]) => !CLIENT_SECTIONS.includes(section)));
}

/** Writes where the value in force was set, since a user setting under a workspace's would have no effect. */
async function change(key: string, value: unknown): Promise<void> {
  const setByWorkspace = configuration().inspect(key)?.workspaceValue !== undefined;
  const { Workspace, Global } = vscode.ConfigurationTarget;
  await configuration().update(key, value, setByWorkspace ? Workspace : Global);
}

export function toggleHints(): Promise<void> {
  return change('hints.enabled', !configuration().get('hints.enabled'));
}

/** Offers the runtimes that the manifest lists. */
export async function selectRuntime(extension: vscode.Extension<unknown>): Promise<void> {
  const runtimes: string[] = extension.packageJSON.contributes.configuration[0].properties['looplens.runtime'].enum;
  const meanings: Record<string, string | undefined> = {
    auto: 'by the APIs that each file uses',
    node: 'version from .nvmrc, .node-version or package.json',
  };
  const current = configuration().get('runtime');
  const picked = await vscode.window.showQuickPick(
    runtimes.map((label) => ({
      label,
      description: meanings[label],
      iconPath: new vscode.ThemeIcon(label === current ? 'check' : 'blank'),
    })),
    {
      title: 'Runtime to simulate',
      placeHolder: 'A looplens comment in a file, or looplens.toml, overrides this choice',
    },
  );
  if (picked) await change('runtime', picked.label);
}
