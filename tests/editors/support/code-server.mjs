// Runs VS Code, as code-server, with the packaged extension, and drives its workbench.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import {
  CHECKOUT,
  createSandbox,
  eventually,
  findTool,
  LOOPLENS,
  PATIENCE_MS,
  RETRY_MS,
  SCREENSHOTS,
} from './setup.mjs';

const USER_SETTINGS = {
  'breadcrumbs.enabled': false,
  'chat.disableAIFeatures': true,
  'editor.fontFamily': 'JetBrains Mono, monospace',
  'editor.minimap.enabled': false,
  'editor.occurrencesHighlight': 'off',
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'javascript.suggestionActions.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'typescript.disableAutomaticTypeAcquisition': true,
  'workbench.activityBar.location': 'hidden',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

export function packageExtension() {
  const vsix = join(createSandbox().root, 'looplens.vsix');
  execFileSync(process.execPath, [
    join(CHECKOUT, 'editors/vscode/scripts/package.mjs'),
    '--server',
    LOOPLENS,
    '--out',
    vsix,
  ]);
  return vsix;
}

export function writeJson(path, value) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(value));
}

export class Workbench {
  sandbox = createSandbox();

  /** Installs the vsix and opens race.js. */
  async start(browser, vsix, { restricted = false } = {}) {
    const { root, workspace } = this.sandbox;
    // The launcher takes `node` from PATH, and needs the one that was installed beside it.
    const PATH = dirname(findTool('code-server')) + delimiter + process.env.PATH;
    const env = { ...this.sandbox.env, PATH, EXTENSIONS_GALLERY: '{}' };
    const folders = ['--user-data-dir', join(root, 'user'), '--extensions-dir', join(root, 'extensions')];
    writeJson(join(root, 'user/User/settings.json'), USER_SETTINGS);
    execFileSync(findTool('code-server'), [...folders, '--install-extension', vsix], {
      env,
      stdio: 'pipe',
      timeout: PATIENCE_MS,
    });

    const flags = [
      '--bind-addr',
      '127.0.0.1:0',
      '--auth',
      'none',
      '--disable-telemetry',
      '--disable-update-check',
      '--disable-proxy',
    ];
    if (!restricted) flags.push('--disable-workspace-trust');
    this.process = spawn(findTool('code-server'), [...folders, ...flags], {
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    let log = '';
    this.process.stdout.on('data', (chunk) => (log += chunk));
    const host = await eventually(() => /listening on http:\/\/([\d.:]+)/.exec(log)?.[1] ?? assert.fail(log));

    this.page = await browser.newPage({
      viewport: { width: 1280, height: 760 },
      deviceScaleFactor: SCREENSHOTS ? 1.5 : 1,
    });
    this.page.setDefaultTimeout(PATIENCE_MS);
    this.editor = this.page.locator('.editor-group-container').first();
    const payload = JSON.stringify([['openFile', `vscode-remote://${host}${workspace}/race.js`]]);
    await this.page.goto(`http://${host}/?${new URLSearchParams({ folder: workspace, payload })}`);
    await this.editor.locator('.view-line').first().waitFor();
  }

  async stop() {
    await this.page?.close();
    if (this.process) process.kill(-this.process.pid, 'SIGKILL');
  }

  /** The ids of the looplens servers that this code-server has started. */
  serverIds() {
    const pattern = `${this.sandbox.root}/extensions/.*/server/looplens lsp$`;
    const ids = execFileSync('pgrep', ['-g', String(this.process.pid), '-f', pattern], { encoding: 'utf8' });
    return ids.trim().split('\n').map(Number);
  }

  /** Types into the open quick pick, and takes the row with this label. */
  async pick(typed, label = typed) {
    await this.page.locator('.quick-input-box input').fill(typed);
    await this.page.locator('.quick-input-list .label-name').getByText(label, { exact: true }).first().click();
  }

  async quickOpen(typed, label) {
    await this.page.locator('.command-center-center').click();
    await this.pick(typed, label);
  }

  command(title) {
    return this.quickOpen(`>${title}`, title);
  }

  async open(name) {
    await this.command('View: Close All Editors');
    await this.quickOpen(join(this.sandbox.workspace, name), name);
    await this.editor.locator('.tab.active', { hasText: name }).waitFor();
  }

  async goToLine(line) {
    await this.command('View: Focus First Editor Group');
    await this.page.keyboard.press('Control+Home');
    for (let at = 1; at < line; at++) await this.page.keyboard.press('ArrowDown');
  }

  /** Points at a word of the source until its hover shows `text`. A late lens can move the word away meanwhile. */
  hover(word, text) {
    const token = this.editor.locator('.view-line span span:not([class*="dyn-rule-"])', { hasText: word }).first();
    const hover = this.page.locator('.monaco-hover:visible', { hasText: text });
    return eventually(async () => {
      await this.page.mouse.move(0, 0);
      await token.hover({ force: true });
      await hover.waitFor({ timeout: RETRY_MS });
      return hover;
    });
  }

  /** Waits until the editor shows exactly these hints, from top to bottom. */
  expectHints(expected) {
    return eventually(async () => {
      const hints = await this.editor.locator('.view-line').evaluateAll((lines) =>
        lines
          .sort((a, b) => parseFloat(a.style.top) - parseFloat(b.style.top))
          .map((line) => [...line.querySelectorAll('[class*="dyn-rule-"]')].map((span) => span.textContent).join(''))
          .map((hint) => hint.replace(/\s+/g, ' ').trim()),
      );
      assert.deepEqual(hints.filter(Boolean), expected);
    });
  }

  lens(text) {
    return this.editor.locator('.codelens-decoration a', { hasText: text }).first();
  }

  get timeline() {
    return this.page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  /** The text of the line that the timeline highlights. */
  runningLine() {
    return this.editor.evaluate((editor) => {
      const { top } = editor.querySelector('.view-overlays [class*="TextEditorDecorationType"]').parentElement.style;
      return [...editor.querySelectorAll('.view-line')].find((line) => line.style.top === top).textContent;
    });
  }
}
