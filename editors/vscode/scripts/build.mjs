// Builds dist/: the bundled extension, and the timeline view that it shares with the server.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';

const extension = join(import.meta.dirname, '..');
const common = { absWorkingDir: extension, outdir: 'dist', target: 'es2023' };

buildSync({
  ...common,
  entryPoints: ['src/extension.ts'],
  bundle: true,
  minify: true,
  platform: 'node',
  external: ['vscode'],
});
buildSync({ ...common, entryPoints: ['webview/bridge.ts'] });
for (const name of ['timeline.js', 'timeline.css']) {
  copyFileSync(join(extension, '../../server/ide/assets', name), join(extension, 'dist', name));
}
