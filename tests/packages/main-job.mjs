// Has an installed looplens predict a race and write its timeline, in an empty folder outside the checkout.
// usage: node main-job.mjs PROGRAM
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const program = resolve(process.argv[2]);
const folder = mkdtempSync(join(tmpdir(), 'looplens job '));
const looplens = (...args) => execFileSync(program, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });

try {
  writeFileSync(
    join(folder, 'x.js'),
    "setTimeout(() => console.log('timeout'), 0);\nsetImmediate(() => console.log('immediate'));\n",
  );
  const { complete, orders } = JSON.parse(looplens('run', 'x.js', '--format', 'json'));
  assert.equal(complete, true);
  assert.deepEqual(orders.map(({ stdout }) => stdout).sort(), ['immediate\ntimeout\n', 'timeout\nimmediate\n']);
  assert.match(looplens('run', 'x.js', '--format', 'html'), /class Stepper/, "the timeline's script is built in");
  assert.throws(() => looplens('run', 'missing.js'), { status: 2 });
  console.log(`ok: ${program}`);
} finally {
  rmSync(folder, { recursive: true });
}
