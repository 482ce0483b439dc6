// A file that is open in a language server.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

export class Document {
  version = 1;

  /** @param {import('./server.mjs').Server} server @param {string} path */
  constructor(server, path) {
    this.server = server;
    this.uri = pathToFileURL(path).href;
    this.text = readFileSync(path, 'utf8');
    this.range = { start: this.positionAt(0), end: this.positionAt(this.text.length) };
    const languageId = /\.[cm]?ts$/.test(path) ? 'typescript' : 'javascript';
    server.notify('textDocument/didOpen', { textDocument: { uri: this.uri, languageId, version: 1, text: this.text } });
  }

  /** In the text as it was opened. @param {number} offset */
  positionAt(offset) {
    const lines = this.text.slice(0, offset).split('\n');
    return { line: lines.length - 1, character: lines.at(-1).length };
  }

  /** @param {{ range?: object, text: string }} change */
  change(change) {
    this.server.notify('textDocument/didChange', {
      textDocument: { uri: this.uri, version: ++this.version },
      contentChanges: [change],
    });
  }

  /** @param {string} method @param {object} [params] */
  request(method, params) {
    return this.server.request(method, { textDocument: { uri: this.uri }, ...params });
  }

  close() {
    this.server.notify('textDocument/didClose', { textDocument: { uri: this.uri } });
  }
}
