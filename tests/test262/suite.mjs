// Finds test262's async and Promise tests in a checkout, and makes each a program that runs by itself.
import { copyFileSync, existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const FIXTURE = /['"]\.\/([^'"/]+_FIXTURE[^'"/]*)['"]/g;

/** A list in a test's front matter. */
function listed(text, key) {
  const [, items = ''] = new RegExp(`^${key}:\\s*\\[(.*)\\]`, 'm').exec(text) ?? [];
  return items.split(/[,\s]+/).filter(Boolean);
}

/** The tests' paths inside the checkout. */
export function findTests(checkout) {
  const isWanted = (path) =>
    path.startsWith('test/built-ins/Promise/') ||
    listed(readFileSync(join(checkout, path), 'utf8'), 'flags').includes('async');
  return globSync('test/{built-ins,language}/**/*.js', { cwd: checkout }).filter(isWanted).sort();
}

function copyFixtures(text, from, to) {
  for (const [, name] of text.matchAll(FIXTURE)) {
    if (existsSync(join(to, name)) || !existsSync(join(from, name))) continue;
    copyFileSync(join(from, name), join(to, name));
    copyFixtures(readFileSync(join(from, name), 'utf8'), from, to);
  }
}

/** Empties `folder`, and writes there the test behind its harness, with the modules that it imports. */
export function writeProgram(checkout, path, folder) {
  const test = readFileSync(join(checkout, path), 'utf8');
  const flags = listed(test, 'flags');
  const harness = ['assert.js', 'sta.js', ...(flags.includes('async') ? ['doneprintHandle.js'] : [])];
  const text = [
    flags.includes('onlyStrict') ? "'use strict';" : '',
    'function print(text) { console.log(text); }',
    ...[...harness, ...listed(test, 'includes')].map((name) => readFileSync(join(checkout, 'harness', name), 'utf8')),
    // The harness looks for it on the global object, where a script's functions are and a module's are not.
    flags.includes('async') ? 'globalThis.$DONE = $DONE;' : '',
    test,
  ].join('\n');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify(flags.includes('module') ? { type: 'module' } : {}));
  copyFixtures(test, dirname(join(checkout, path)), folder);
  const file = join(folder, basename(path));
  writeFileSync(file, text);
  return { file, text };
}
