// The packaged extension in VS Code, against the real server.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, describe, it } from 'node:test';
import { packageExtension, Workbench, writeJson } from './support/code-server.mjs';
import { eventually, launchBrowser, RETRY_MS, screenshot } from './support/setup.mjs';

const RACE_HINTS = ['#1 sync', '#2|3 timer', '#2|3 immediate'];
const PUZZLE_HINTS = ['#1 sync', '#4 microtask', '#5|6 timer', '#5|6 immediate', '#3 nextTick', '#2 sync'];

const vsix = packageExtension();
const browser = await launchBrowser();
after(() => browser.close());

describe('a trusted workspace', () => {
  const code = new Workbench();
  const pathOf = (name) => join(code.sandbox.workspace, name);
  const status = (text) => code.page.locator('.statusbar-item[id*="looplens"]', { hasText: text });
  const expectPrinted = (texts) =>
    eventually(async () => assert.deepEqual(await code.timeline.locator('.print samp').allTextContents(), texts));

  before(async () => {
    await code.start(browser, vsix);
    await code.command('View: Close Primary Side Bar');
  });
  afterEach(async (test) => {
    if (!test.passed) await screenshot(code.page, `failed ${test.name}`);
    await code.page.keyboard.press('Escape');
  });
  after(() => code.stop());

  it('shows hints, a squiggle, a lens and the runtime with no setting touched', async () => {
    await code.expectHints(RACE_HINTS);
    await code.editor.locator('.squiggly-warning').first().waitFor();
    await code.lens('2 possible orders').waitFor();
    await status('Node 26').waitFor();
  });

  it('explains a call on hover', async () => {
    await code.open('puzzle.js');
    await code.expectHints(PUZZLE_HINTS);
    await code.hover('setTimeout', /races with the immediate on line 8.*macrotask \(timer queue\).*Node 26/s);
    await screenshot(code.page, 'vscode-hover');
  });

  it('steps through the timeline, marking the running line', async () => {
    await code.open('puzzle.js');
    await code.lens('2 possible orders').click();
    const { timeline, page } = code;
    await timeline.getByRole('button', { name: 'Next step' }).click();
    await timeline.locator('.counter', { hasText: /^2 \// }).waitFor();
    await page.keyboard.press('Shift+ArrowRight');
    await expectPrinted(['saving']);
    await eventually(async () => assert.match(await code.runningLine(), /'saving'/));

    await page.keyboard.press('Shift+ArrowRight');
    await page.keyboard.press('Shift+ArrowRight');
    await eventually(async () => assert.match(await code.runningLine(), /'tick'/));
    await screenshot(page, 'vscode');

    await timeline.getByRole('button', { name: /^Order 2/ }).click();
    await timeline.getByText('The orders part here.').waitFor();
  });

  it('follows the colour theme', async () => {
    const themes = { light: 'Light Modern', 'high-contrast': 'Dark High Contrast', dark: 'Dark Modern' };
    for (const [kind, name] of Object.entries(themes)) {
      await code.command('Preferences: Color Theme');
      await code.page.locator('.quick-input-box input[placeholder*="Color Theme"]').waitFor();
      await code.pick(name);
      const body = code.timeline.locator(`body.vscode-${kind}`);
      assert.equal(
        await body.evaluate((node) => getComputedStyle(node).colorScheme),
        kind === 'light' ? 'light' : 'dark',
      );
      if (kind !== 'dark') await screenshot(code.page, `vscode-${kind}`);
    }
  });

  it('keeps the timeline up with edits, and says when the code is broken', async () => {
    await code.open('race.js');
    await code.command('looplens: Show Timeline');
    await code.timeline.getByText('2 possible orders').waitFor();
    await code.goToLine(3);
    await code.page.keyboard.press('Control+Shift+K');
    await code.timeline.getByText('1 order', { exact: true }).waitFor();
    await code.page.keyboard.insertText(')))');
    await code.timeline.locator('.notice', { hasText: /\w/ }).waitFor();
    await code.command('File: Revert File');
    await code.timeline.getByText('2 possible orders').waitFor();
  });

  it('shows printed markup as text', async () => {
    await code.open('markup.js');
    await code.lens('1 order').click();
    await code.timeline.getByRole('button', { name: 'Last step' }).click();
    await code.timeline.locator('.print samp', { hasText: '<img src=x' }).waitFor();
    assert.equal(await code.timeline.locator('img').count(), 0);
  });

  it("numbers a function's prints while its timeline is open", async () => {
    await code.open('store.js');
    await code.lens('Simulate flush()').click();
    await code.timeline.getByRole('heading', { name: /flush/ }).waitFor();
    await code.expectHints(['#2 microtask', '#1 sync']);
    await code.page.getByRole('tab', { name: /Timeline/ }).click({ button: 'middle' });
    await eventually(async () => assert.equal(await code.editor.locator('.view-line', { hasText: '#1' }).count(), 0));
  });

  it('shows nothing on a function that reads from top to bottom, but simulates it when asked', async () => {
    await code.open('store.js');
    await code.lens('Simulate flush()').waitFor();
    assert.equal(await code.lens('load').count(), 0);
    await code.goToLine(7);
    await code.command('looplens: Show Timeline of Function at Cursor');
    await code.timeline.getByRole('heading', { name: 'Callbacks and resumptions' }).waitFor();
    await code.timeline.getByRole('button', { name: 'Last step' }).click();
    await expectPrinted(['await resumes (line 7)']);
  });

  it('keeps printed markup as text in a hover', async () => {
    await code.open('markup.js');
    await code.lens('1 order').waitFor();
    const hover = await code.hover('log', /<img src=x onerror=alert\(1\)>/);
    assert.equal(await hover.locator('img').count(), 0);
  });

  it('steps through a real click, with a microtask between its listeners', async () => {
    await code.open('click.html');
    await code.lens('Simulate a real click event').click();
    await code.timeline.getByRole('button', { name: 'Last step' }).click();
    await expectPrinted(['buy', 'microtask', 'card']);
  });

  it('follows a TypeScript import, and a change to it on disk', async () => {
    await code.open('main.ts');
    await code.expectHints(['#2 timer', '#1 sync']);
    await code.lens('1 order').click();
    await code.timeline.locator('.queue h3', { hasText: 'Timers' }).waitFor();
    writeFileSync(pathOf('later.ts'), 'export const later = (callback: () => void) => queueMicrotask(callback);\n');
    await code.expectHints(['#2 microtask', '#1 sync']);
    await code.timeline.locator('.queue h3', { hasText: 'Microtasks' }).waitFor();
  });

  it('numbers a Markdown fence', async () => {
    await code.open('notes.md');
    await code.expectHints(['#2 microtask', '#1 sync']);
  });

  it("numbers a page's script", async () => {
    await code.open('page.html');
    await code.expectHints(['#2 timer', '#1 sync']);
  });

  it('works in an untitled buffer', async () => {
    await code.command('View: Close All Editors');
    await code.command('File: New Untitled Text File');
    await code.editor.locator('.tab.active', { hasText: 'Untitled' }).waitFor();
    await code.command('Change Language Mode');
    await code.page.locator('.quick-input-box input[placeholder*="Language Mode"]').waitFor();
    await code.pick('JavaScript');
    await code.editor.locator('.view-lines').click({ position: { x: 700, y: 8 } });
    await code.page.keyboard.insertText("queueMicrotask(() => console.log('b'));\nconsole.log('a');");
    await code.expectHints(['#2 microtask', '#1 sync']);
    await code.command('View: Revert and Close Editor');
  });

  it('toggles hints', async () => {
    await code.open('race.js');
    await code.expectHints(RACE_HINTS);
    await code.command('looplens: Toggle Hints');
    await code.expectHints([]);
    await code.command('looplens: Toggle Hints');
    await code.expectHints(RACE_HINTS);
  });

  it('switches the runtime from the status bar', async () => {
    await status('Node 26').click();
    await code.pick('node22');
    await status('Node 22').click();
    await code.pick('auto');
    await status('Node 26').waitFor();
  });

  it('restarts a crashed server, and asks once it keeps crashing', async () => {
    const killed = [];
    while (killed.length < 4) {
      await code.open(killed.length % 2 ? 'race.js' : 'puzzle.js');
      await code.expectHints(killed.length % 2 ? RACE_HINTS : PUZZLE_HINTS);
      const [id] = code.serverIds();
      assert.ok(!killed.includes(id));
      process.kill(id, 'SIGKILL');
      killed.push(id);
    }
    const toast = code.page.locator('.notification-toast', { hasText: 'keeps crashing' });
    await toast.getByRole('button', { name: 'Restart' }).click();
    await code.open('puzzle.js');
    await code.expectHints(PUZZLE_HINTS);
  });

  it('applies a fix that leaves one order', async () => {
    await code.open('race.js');
    await code.expectHints(RACE_HINTS);
    await code.editor.locator('.squiggly-warning').first().waitFor();
    const fix = code.page.locator('.action-widget .monaco-list-row', { hasText: 'Run the timeout first' });
    // A menu that opens before the actions have come stays without them.
    await eventually(async () => {
      await code.page.keyboard.press('Escape');
      await code.open('race.js');
      await code.goToLine(2);
      await code.page.keyboard.press('Control+.');
      await fix.waitFor({ timeout: RETRY_MS });
    });
    await screenshot(code.page, 'vscode-fix');
    // An overlay takes clicks on the rows, so walk to the fix with the keyboard.
    await eventually(async () => {
      if (!/focused/.test(await fix.getAttribute('class'))) await code.page.keyboard.press('ArrowDown');
      assert.match(await fix.getAttribute('class'), /focused/);
    });
    const original = readFileSync(pathOf('race.js'), 'utf8');
    await code.page.keyboard.press('Enter');
    await code.lens('1 order').waitFor();
    await code.page.keyboard.press('Control+S');
    await eventually(() => assert.notEqual(readFileSync(pathOf('race.js'), 'utf8'), original));
    assert.equal(
      execFileSync(process.execPath, [pathOf('race.js')], { encoding: 'utf8' }),
      '🙂 start\ntimeout\nimmediate\n',
    );
  });
});

describe('a workspace that names a missing server', () => {
  const code = new Workbench();
  const settings = join(code.sandbox.workspace, '.vscode/settings.json');

  before(async () => {
    writeJson(settings, { 'looplens.server.path': join(code.sandbox.root, 'no-such-server') });
    await code.start(browser, vsix, { restricted: true });
  });
  afterEach((test) => test.passed || screenshot(code.page, `failed ${test.name}`));
  after(() => code.stop());

  it('gets the bundled server in Restricted Mode', async () => {
    await code.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
    await code.expectHints(RACE_HINTS);
  });

  it('is told what to do once trusted, and recovers when the setting is cleared', async () => {
    await code.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).click();
    await code.page
      .getByRole('button', { name: /^Trust\b/ })
      .first()
      .click();
    await code.page.locator('.notification-toast', { hasText: /no-such-server.*looplens\.server\.path/ }).waitFor();
    await code.page.getByRole('button', { name: /^Close Modal/ }).click();
    writeJson(settings, {});
    await code.open('puzzle.js');
    await code.expectHints(PUZZLE_HINTS);
  });

  it('is told when the server dies as it starts', async () => {
    const broken = join(code.sandbox.root, 'broken-server');
    writeFileSync(broken, '#!/bin/sh\n[ "$1" = --version ] && echo looplens 0.0.0\n', { mode: 0o755 });
    writeJson(settings, { 'looplens.server.path': broken });
    await code.page.locator('.notification-toast', { hasText: 'server did not start' }).waitFor();
    await code.page.locator('.statusbar-item.error-kind', { hasText: 'looplens' }).waitFor();
  });
});
