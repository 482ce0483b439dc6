// The memory and processor time of a process and all its descendants, from Linux's /proc.
import { readFileSync, readdirSync } from 'node:fs';

const TICK_MS = 10;

/** @param {string} pid */
function readProcess(pid) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /s, '')
      .split(' ')
      .map(Number);
    const kib = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
    const ticks = fields.slice(11, 15).reduce((sum, it) => sum + it);
    return { pid: Number(pid), parent: fields[1], mib: kib / 1024, cpuMs: ticks * TICK_MS };
  } catch {
    return []; // It has just ended.
  }
}

/** @param {import('./server.mjs').Server} server @returns {{ mib: number, cpuMs: number }} */
export function usage(server) {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap(readProcess);
  const family = all.filter((it) => it.pid === server.child.pid);
  for (const member of family) family.push(...all.filter((it) => it.parent === member.pid));
  return family.reduce((sum, it) => ({ mib: sum.mib + it.mib, cpuMs: sum.cpuMs + it.cpuMs }));
}
