// Runs a program in tmux, and draws its screen in a browser for a screenshot.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { findTool, launchBrowser, screenshot } from './setup.mjs';

const ESCAPE = '\x1b[';
const COLOUR_PROPERTIES = { 38: 'color', 48: 'background' };
const STYLES = {
  1: { fontWeight: 'bold' },
  3: { fontStyle: 'italic' },
  4: { textDecoration: 'underline' },
  39: { color: '' },
  49: { background: '' },
};

/** Splits tmux's capture, in 24-bit colour, into runs of text with their CSS. */
function styledRuns(capture) {
  let style = {};
  return `m${capture}`.split(ESCAPE).map((run) => {
    const codes = run
      .slice(0, run.indexOf('m'))
      .split(';')
      .map((code) => parseInt(code));
    while (codes.length > 0) {
      const code = codes.shift();
      const colour = [38, 48, 58].includes(code) && `rgb(${codes.splice(0, 4).slice(1)})`;
      style = code ? { ...style, ...STYLES[code], ...(colour && { [COLOUR_PROPERTIES[code]]: colour }) } : {};
    }
    return { style, text: run.slice(run.indexOf('m') + 1) };
  });
}

export class Terminal {
  constructor({ root, workspace, env }, command, { columns, rows }) {
    const options = { cwd: workspace, env: { ...env, LANG: 'C.UTF-8' }, encoding: 'utf8' };
    this.tmux = (...args) =>
      execFileSync(findTool('tmux'), ['-S', join(root, 'tmux'), '-f', '/dev/null', ...args], options);
    this.tmux('new-session', '-d', '-x', String(columns), '-y', String(rows), ...command);
  }

  keys(...keys) {
    this.tmux('send-keys', ...keys);
  }

  screen() {
    return this.tmux('capture-pane', '-p');
  }

  close() {
    this.tmux('kill-session');
  }

  async screenshot(name) {
    const browser = await launchBrowser();
    const page = await browser.newPage({ deviceScaleFactor: 1.5 });
    await page.setContent(`<body style="background: #14161b"><pre style="display: inline-block; padding: 16px; background: #14161b; color: #e0e2ea;
      font: 15px/20px 'JetBrains Mono', monospace; font-variant-ligatures: none"></pre>`);
    const screen = page.locator('pre');
    await screen.evaluate(
      (pre, runs) => {
        for (const { style, text } of runs) {
          const span = pre.appendChild(document.createElement('span'));
          span.textContent = text;
          Object.assign(span.style, style);
        }
      },
      styledRuns(this.tmux('capture-pane', '-p', '-e', '-N')),
    );
    await screenshot(screen, name);
    await browser.close();
  }
}
