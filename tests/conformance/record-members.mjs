// Writes the prelude's tables of the members that host objects have in the real runtimes. Run from the repository root.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { launchChromium, nodeBinary } from './real.mjs';

const VERSIONS = [10, 20, 22, 24, 26];
const MODULES = `assert buffer crypto dns dns/promises events fs fs/promises module path perf_hooks timers
  timers/promises url util util/types worker_threads zlib`;

/** Source text, since it runs in each Node. It prints the names of each object, inherited ones included. */
const NODE_PROBE = `require('fs').promises.open(process.execPath, 'r').then((file) => {
  const makers = {
    Buffer: () => Buffer,
    'a buffer': () => Buffer.prototype,
    'a file': () => file,
    immediate: () => setImmediate(() => {}),
    'a module': () => new (require('module'))('x'),
    performance: () => require('perf_hooks').performance,
    port: () => new MessageChannel().port1,
    process: () => process,
    'process.stdout': () => require('tty').WriteStream.prototype,
    stats: () => require('fs').statSync('.'),
    timeout: () => setTimeout(() => {}),
    navigator: () => navigator,
  };
  for (const name of ${JSON.stringify(MODULES.split(/\s+/))}) makers[name] = () => require(name);
  const table = {};
  const shared = [null, Object.prototype, Function.prototype, Uint8Array.prototype, Uint8Array];
  for (const label in makers) {
    table[label] = [];
    try {
      for (let it = makers[label](); !shared.includes(it); it = Object.getPrototypeOf(it))
        table[label].push(...Object.getOwnPropertyNames(it));
    } catch (absent) {}
  }
  table['process.stdout'].push('columns', 'rows', ...Object.keys(process.stdout));
  console.log(JSON.stringify(table));
  return file.close();
})`;

function browserProbe() {
  const own = Object.getOwnPropertyNames;
  const isInterface = /^(HTML.*Element|Element|Node|Text|Document|Event|XMLHttpRequest|Performance|Navigator)$/;
  const table = { window: own(globalThis).filter((name) => /^[a-z]/.test(name)) };
  for (const name of own(globalThis).filter((it) => isInterface.test(it)))
    table[name] = own(globalThis[name].prototype);
  table.Performance.push(...own(EventTarget.prototype));
  for (const name of ['HTMLVideoElement', 'HTMLAudioElement']) table[name].push(...table.HTMLMediaElement);
  return table;
}

const usable = (names) => [...new Set(names)].filter((name) => /^\w+$/.test(name) && name !== 'constructor').sort();
const wrapped = (names) =>
  `\`${names
    .join(' ')
    .replace(/(.{1,100})(?: |$)/g, '$1\n    ')
    .trim()}\``;

function write(file, job, entries) {
  const head = `// ${job} Written by tests/conformance/record-members.mjs.\n'use strict';\n`;
  const body = entries.map(([label, value]) => `  ${JSON.stringify(label)}: ${value},\n`).join('');
  const path = `server/simulator/prelude/${file}`;
  writeFileSync(path, `${head}\nmodule.exports = {\n${body}};\n`);
  execFileSync('npx', ['prettier', '--write', path]);
}

const tables = VERSIONS.map((version) => JSON.parse(execFileSync(nodeBinary(`node${version}`), ['-e', NODE_PROBE])));

function byVersions(label) {
  const versionsOf = (name) => VERSIONS.filter((_, index) => tables[index][label].includes(name)).join(' ');
  const groups = Map.groupBy(usable(tables.flatMap((table) => table[label])), versionsOf);
  return `{\n${[...groups].map(([versions, names]) => `'${versions}': ${wrapped(names)}`).join(',\n')}}`;
}

const labels = Object.keys(tables[0]).sort();
write(
  'node/members.js',
  'The members of host objects, by Node version.',
  labels.map((label) => [label, byVersions(label)]),
);

const browser = await launchChromium();
const page = await browser.newPage();
// Some members exist only in a secure context, which a local file is.
await page.goto(import.meta.url);
const interfaces = Object.entries(await page.evaluate(browserProbe)).filter(([, names]) => usable(names).length > 0);
await browser.close();
write(
  'browser/members.js',
  "The members of Chromium's interfaces.",
  interfaces.sort().map(([label, names]) => [label, wrapped(usable(names))]),
);
