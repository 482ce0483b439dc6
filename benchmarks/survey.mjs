#!/usr/bin/env node
// Opens every file of real packages in the language server. Usage: survey.mjs [--looplens BINARY] [--quick] [PACKAGE…]
import { cpSync, readFileSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Document } from './support/document.mjs';
import { Server } from './support/server.mjs';
import { CORPUS, FILTERS, LOOPLENS, QUICK, SCRATCH, describeMachine, filesIn } from './support/setup.mjs';
import { ms, printHead, printRow, verdict } from './support/table.mjs';
import { RUNTIME, VERDICTS, surveyProgram } from './survey/programs.mjs';

// It needs TypeScript's parser, which the set-up installs.
const { OUTCOMES, surveyFunctions } = await import('./survey/functions.mjs');

const QUICK_FILES = 3;
const TARGET_SHARE = 0.8;
const MOST_REASONS = 40;

/** A quick survey takes a few files that await something, evenly spread. @param {string} root */
function sourcesOf(root) {
  const all = filesIn(root, /\.[cm]?[jt]sx?$/);
  if (!QUICK) return all;
  const awaiting = all.filter((path) => /^[^*/\n]*\bawait /m.test(readFileSync(path, 'utf8')));
  return awaiting.filter((_, index) => index % Math.ceil(awaiting.length / QUICK_FILES) === 0);
}

/** @param {string} name */
async function surveyPackage(name) {
  const root = join(SCRATCH, name);
  cpSync(join(CORPUS, name), root, { recursive: true });
  const start = () => Server.start([LOOPLENS, 'lsp'], root, { runtime: RUNTIME });
  let server = await start();
  const files = [];
  for (const path of sourcesOf(root)) {
    const file = { path: relative(SCRATCH, path), functions: [], hintsMs: 0 };
    try {
      const began = performance.now();
      const document = new Document(server, path);
      await document.request('textDocument/inlayHint', { range: document.range });
      file.hintsMs = performance.now() - began;
      Object.assign(file, await surveyProgram(document, path, root));
      file.functions = (await surveyFunctions(document)).map((it) => ({ ...it, path: file.path }));
      document.close();
    } catch (error) {
      Object.assign(file, { verdict: 'failed', detail: error.message });
      await server.stop();
      server = await start();
    }
    files.push(file);
  }
  await server.stop();
  return files;
}

/** @param {any[]} items @param {string} key @param {string[]} values */
const tally = (items, key, values) => values.map((value) => items.filter((item) => item[key] === value).length);
/** @param {any[]} files */
const functionsOf = (files) => files.flatMap((file) => file.functions);
/** @param {any[]} functions */
const answeredShare = (functions) => tally(functions, 'outcome', ['answer'])[0] / functions.length;
/** @param {any[]} functions */
const percentAnswered = (functions) => (functions.length > 0 ? `${(100 * answeredShare(functions)).toFixed(1)}%` : '');

/** Reasons that differ only in a name or a number are one reason. @param {any[]} functions */
function commonestReasons(functions) {
  const groups = new Map();
  for (const it of functions.filter(({ outcome }) => outcome !== 'answer')) {
    const key = it.outcome + String(it.reason).replace(/'[^']*'|\S+(?= is not | cannot be)|\d+/g, '…');
    groups.set(key, [...(groups.get(key) ?? []), it]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length).slice(0, MOST_REASONS);
}

console.log(describeMachine());
const wanted = FILTERS.length > 0 ? FILTERS : [''];
const packages = [];
for (const name of readdirSync(CORPUS).filter((name) => wanted.some((it) => name.includes(it)))) {
  console.error(`Surveying ${name}`);
  packages.push([name, await surveyPackage(name)]);
}
const allFiles = packages.flatMap(([, files]) => files);
packages.push(['all', allFiles]);

printHead('Whole files', ['Package', 'files', 'server crash or hang', ...VERDICTS, 'slowest hints']);
for (const [name, files] of packages) {
  printRow([
    name,
    files.length,
    ...tally(files, 'verdict', ['failed', ...VERDICTS]),
    ms(Math.max(0, ...files.map((it) => it.hintsMs))),
  ]);
}

printHead('Async functions', ['Package', 'functions', ...OUTCOMES, 'answered', 'show a lens', 'of those, answered']);
for (const [name, files] of packages) {
  const functions = functionsOf(files);
  const shown = functions.filter((it) => it.hasLens);
  const counts = tally(functions, 'outcome', OUTCOMES);
  printRow([name, functions.length, ...counts, percentAnswered(functions), shown.length, percentAnswered(shown)]);
}
console.log(`
An answer is a run in which the function returns, under stated assumptions if need be. A crash is a predicted throw,
rejection or uncaught error. Target ${100 * TARGET_SHARE}%: ${verdict(answeredShare(functionsOf(allFiles)) >= TARGET_SHARE)}.`);

printHead('Why there is no answer', ['Functions', 'Outcome', 'Reason', 'Example']);
for (const group of commonestReasons(functionsOf(allFiles))) {
  const { outcome, reason, path, line, name, at } = group[0];
  printRow([group.length, outcome, reason, `${path}:${line} ${name}${at ? ` (at line ${at})` : ''}`]);
}

const faults = allFiles.filter((file) => file.detail);
if (faults.length > 0) printHead('Faults', ['File', 'Fault', 'Detail']);
for (const file of faults) printRow([file.path, file.verdict, file.detail]);
process.exitCode = faults.length > 0 ? 1 : 0;
