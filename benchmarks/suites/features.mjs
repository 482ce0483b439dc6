// Every feature through every interface. In the editor, each request follows an edit, so no result is a cached one.
import assert from 'node:assert';
import { Document } from '../support/document.mjs';
import { hints, looplens, withServers } from '../support/editors.mjs';
import { INPUTS, edit } from '../support/inputs.mjs';
import { LOOPLENS } from '../support/setup.mjs';
import { failure, ms } from '../support/table.mjs';
import { interleave, median, timeProcess, timed } from '../support/timing.mjs';

const ROUNDS = 7;

/** @param {Document} document @param {string} text */
const inside = (document, text) => document.positionAt(document.text.indexOf(text, document.text.indexOf('\n')) + 1);

/** Each gives something truthy when the reply has content. @type {Record<string, (document: Document) => Promise<unknown>>} */
const REQUESTS = {
  hints,
  hover: (document) => document.request('textDocument/hover', { position: inside(document, 'log(') }),
  async diagnostics(document) {
    while ((await document.server.expect(document.uri)).version !== document.version);
    return true;
  },
  async 'code actions'(document) {
    const position = inside(document, 'setImmediate');
    const params = { range: { start: position, end: position }, context: { diagnostics: [] } };
    return (await document.request('textDocument/codeAction', params))?.length;
  },
  lens: async (document) => (await document.request('textDocument/codeLens'))?.length,
  timeline: async (document) => (await document.request('looplens/timeline')).orders.length,
};

const COMMANDS = ['run', 'run --format json', 'run --trace', 'run --format html', 'classify', 'check'];

/** @param {string} name */
async function editorRow(name) {
  const cells = [];
  for (const { root, path } of INPUTS) {
    await withServers([looplens], root, async (server) => {
      const document = new Document(server, path);
      const ask = async () => {
        edit(document);
        assert(await REQUESTS[name](document), `No ${name} in ${path}`);
      };
      try {
        const [samples] = await interleave(ROUNDS, [() => timed(ask)]);
        cells.push(ms(median(samples)));
      } catch (error) {
        cells.push(failure(error));
      }
    });
  }
  return [[`edit to ${name}`, ...cells]];
}

/** @param {string} command */
async function commandRow(command) {
  const samples = await interleave(
    ROUNDS,
    INPUTS.map(
      ({ path }) =>
        () =>
          timeProcess([LOOPLENS, ...command.split(' '), path], [0, 1]),
    ),
  );
  return [[`looplens ${command}`, ...samples.map(median).map(ms)]];
}

export const title = 'Features (medians)';
export const columns = ['Work', ...INPUTS.map((input) => input.name)];
export const cases = Object.fromEntries([
  ...Object.keys(REQUESTS).map((name) => [name, () => editorRow(name)]),
  ...COMMANDS.map((command) => [command, () => commandRow(command)]),
]);
