#!/usr/bin/env node
// Unpacks the sources of real npm packages, to measure noise and speed on. Usage: corpus.mjs [FOLDER]
import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** Each package, with the folders that hold its sources or, where it ships none, one readable build. */
const PACKAGES = {
  '@npmcli/arborist@10.0.5': ['lib'],
  '@tanstack/query-core@5.109.0': ['src'],
  '@trpc/server@11.37.2': ['src'],
  'bluebird@3.7.2': ['js/release'],
  'fastify@5.12.10': ['lib'],
  'ioredis@6.2.0': ['built'],
  'kafkajs@2.2.4': ['src'],
  'mongodb@8.0.0': ['src'],
  'mongoose@9.14.2': ['lib'],
  'nodemailer@11.4.1': ['dist/esm'],
  'pacote@22.0.2': ['lib'],
  'pg@8.23.1': ['lib'],
  'pm2@7.0.4': ['lib'],
  'puppeteer-core@26.3.0': ['src'],
  'readable-stream@4.8.0': ['lib'],
  'undici@8.14.1': ['lib'],
  'workbox-strategies@7.4.1': ['src'],
  'ws@8.23.4': ['lib'],
};
const LONGEST_MEAN_LINE = 200;

/** @param {string} path */
const isSource = (path) => /\.[cm]?[jt]sx?$/.test(path) && !/\.(d\.[cm]?ts|min\.js)$|generated/.test(path);
/** @param {string} text */
const countLines = (text) => text.split('\n').length - 1;
/** @param {string} text */
const isMinified = (text) => text.length > LONGEST_MEAN_LINE * (countLines(text) + 1);
/** @param {string} folder */
const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && isSource(entry.name))
    .map((entry) => join(entry.parentPath, entry.name));

/**
 * @param {string} spec
 * @param {string[]} folders
 * @param {string} target
 */
function unpack(spec, folders, target) {
  const scratch = mkdtempSync(`${target}-`);
  try {
    const tarball = execFileSync('npm', ['pack', spec, '--ignore-scripts', '--silent'], { cwd: scratch });
    execFileSync('tar', ['-xzf', String(tarball).trim()], { cwd: scratch });
    const [packed, kept] = [join(scratch, 'package'), join(scratch, 'kept')];
    const sources = folders.flatMap((folder) => sourcesIn(join(packed, folder)));
    const readable = sources.filter((path) => !isMinified(readFileSync(path, 'utf8')));
    // package.json says which files are ES modules.
    for (const path of [join(packed, 'package.json'), ...readable]) {
      // This repository's .gitignore would hide a folder called dist from `looplens check`.
      const copy = kept + path.slice(packed.length).replace(/^[\\/]dist\b/, '');
      mkdirSync(dirname(copy), { recursive: true });
      copyFileSync(path, copy);
    }
    renameSync(kept, target);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const corpus = resolve(process.argv[2] ?? join(import.meta.dirname, '../.cache/corpus'));
mkdirSync(corpus, { recursive: true });
let total = 0;
for (const [spec, folders] of Object.entries(PACKAGES)) {
  const target = join(corpus, spec.replace(/^@/, '').replace(/[/@]/g, '-'));
  if (!existsSync(target)) unpack(spec, folders, target);
  const lines = sourcesIn(target).reduce((sum, path) => sum + countLines(readFileSync(path, 'utf8')), 0);
  console.log(`${String(lines).padStart(7)}  ${spec}`);
  total += lines;
}
console.log(`${String(total).padStart(7)}  lines in ${corpus}`);
