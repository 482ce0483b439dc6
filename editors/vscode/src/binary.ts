// Finds the server's program and checks that it runs.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { configuration } from './settings';

const PROBE_TIMEOUT_MS = 20_000;

export interface Binary {
  command: string;
  version: string;
}

/** Takes the configured path, else the bundled program, else the one on PATH. Rejects with advice for the user. */
export async function findBinary(extensionPath: string): Promise<Binary> {
  // VS Code withholds a workspace's value for this setting until the workspace is trusted.
  const configured = String(configuration().get('server.path') ?? '');
  const bundled = join(extensionPath, 'server', process.platform === 'win32' ? 'looplens.exe' : 'looplens');
  const command = configured || (existsSync(bundled) ? bundled : 'looplens');
  try {
    const { stdout } = await promisify(execFile)(command, ['--version'], {
      cwd: extensionPath,
      timeout: PROBE_TIMEOUT_MS,
    });
    if (!stdout.startsWith('looplens')) throw new Error('it is another program');
    return { command, version: stdout.trim() };
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const advice = configured
      ? 'Correct or clear the setting looplens.server.path.'
      : 'Install looplens on PATH, or give its path in the setting looplens.server.path.';
    throw new Error(
      `Cannot run the looplens server "${command}": ${code === 'ENOENT' ? 'no such file' : message}. ${advice}`,
      { cause },
    );
  }
}
