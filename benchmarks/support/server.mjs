// A small LSP client, which adds as little as it can to the time of a request.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';

export const REQUEST_FAILED = -32803;
const PATIENCE_MS = 30_000;
const CAPABILITIES = {
  textDocument: {
    inlayHint: {},
    hover: { contentFormat: ['markdown'] },
    publishDiagnostics: { versionSupport: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix', 'refactor', 'source'] } } },
  },
};

export class Server {
  #unread = Buffer.alloc(0);
  #waiting = new Map();
  #nextId = 1;

  /** @param {string[]} command @param {string} root @param {object} initializationOptions */
  static async start([program, ...args], root, initializationOptions) {
    const server = new Server(spawn(program, args, { cwd: root, stdio: ['pipe', 'pipe', 'ignore'] }));
    const rootUri = pathToFileURL(root).href;
    await server.request('initialize', {
      processId: process.pid,
      rootUri,
      workspaceFolders: [{ uri: rootUri, name: 'root' }],
      capabilities: CAPABILITIES,
      initializationOptions,
    });
    server.notify('initialized', {});
    return server;
  }

  /** @param {import('node:child_process').ChildProcess} child */
  constructor(child) {
    this.child = child;
    this.exited = once(child, 'exit');
    child.stdout.on('data', (chunk) => this.#read(chunk));
    // A write to a dead server fails below, with a better message.
    child.stdin.on('error', () => {});
    child.on('exit', () => this.#waiting.forEach((settle) => settle({ error: { message: 'The server exited' } })));
  }

  /** @param {string} method @param {object} [params] */
  notify(method, params) {
    this.#send({ method, params });
  }

  /** @param {string} method @param {object} [params] @returns {Promise<any>} */
  request(method, params) {
    const id = this.#nextId++;
    this.#send({ id, method, params });
    return this.expect(id);
  }

  /** Waits for the reply to a request, or for the next diagnostics of a URI. @param {number | string} key @returns {Promise<any>} */
  expect(key) {
    return new Promise((resolve, reject) => {
      const settle = ({ error, result, params }) => {
        clearTimeout(timer);
        this.#waiting.delete(key);
        if (error) reject(Object.assign(new Error(error.message), { code: error.code }));
        else resolve(params ?? result);
      };
      const timer = setTimeout(settle, PATIENCE_MS, { error: { message: `No answer in ${PATIENCE_MS} ms` } });
      this.#waiting.set(key, settle);
    });
  }

  async stop() {
    const timer = setTimeout(() => this.child.kill('SIGKILL'), 2000);
    this.request('shutdown').then(
      () => this.notify('exit'),
      () => {},
    );
    await this.exited;
    clearTimeout(timer);
  }

  /** @param {object} message */
  #send(message) {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    this.child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  /** @param {Buffer} chunk */
  #read(chunk) {
    this.#unread = Buffer.concat([this.#unread, chunk]);
    for (let headerEnd; (headerEnd = this.#unread.indexOf('\r\n\r\n')) >= 0;) {
      const start = headerEnd + 4;
      const end = start + Number(/Content-Length: (\d+)/i.exec(this.#unread.toString('ascii', 0, start))[1]);
      if (this.#unread.length < end) return;
      const message = JSON.parse(this.#unread.toString('utf8', start, end));
      this.#unread = this.#unread.subarray(end);
      if (message.method === 'textDocument/publishDiagnostics') this.#waiting.get(message.params.uri)?.(message);
      else if (!message.method) this.#waiting.get(message.id)?.(message);
      else if ('id' in message) this.#send({ id: message.id, result: null });
    }
  }
}
