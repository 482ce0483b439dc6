// Turns a seed into a puzzle-sized async program that always ends.
import { Dice } from './dice.mjs';
import { browser, node } from './hosts.mjs';
import { anyStatement } from './language.mjs';
import { Scope } from './scope.mjs';
import { lines, render } from './tree.mjs';

const FEWEST_PRINT_SITES = 5;
const MOST_PRINT_SITES = 30;

function drawPlan(dice, runtime) {
  const host = runtime === 'browser' ? browser : node;
  const isNode10 = runtime === 'node10';
  const hearsUncaught = dice.chance(0.12);
  const hearsUnhandled = dice.chance(0.2);
  return {
    host,
    isNode10,
    isModule: host === node && !isNode10 && dice.chance(0.3),
    prints: dice.between(5, 22),
    tasks: dice.pick(host === node ? [0, 0, 1, 1, 2, 3, 4, 4, 5, 5, 6, 7] : [0, 1, 2, 3, 4, 4, 5, 5, 6, 7]),
    fileCalls: dice.pick([0, 0, 0, 1, 1, 2, 2, 3]),
    frames: dice.chance(0.25) ? 1 : 0,
    triggers: 3,
    delays: dice.pick(host.delays),
    printsCounter: dice.chance(0.3),
    hasGate: dice.chance(0.12),
    hearsUncaught,
    hearsUnhandled,
    uncaughtShare: hearsUncaught ? 0.25 : 0.015,
    handledShare: hearsUnhandled ? 0.5 : 0.95,
    errors: 0,
    used: {},
  };
}

function drawProgram(dice, runtime) {
  const plan = drawPlan(dice, runtime);
  const scope = new Scope(dice, plan);
  const { uncaught, unhandled, handledLate, end } = plan.host.listeners(scope);
  const listeners = [
    plan.hearsUncaught && uncaught,
    plan.hearsUnhandled && unhandled,
    plan.hearsUnhandled && dice.chance(0.6) && handledLate,
    dice.chance(0.08) && end,
  ];
  const parts = listeners.filter(Boolean).map((make) => make());
  const top = scope.with({ canAwait: plan.isModule && dice.chance(0.4) });
  // At least two strands, or nothing would interleave.
  for (let strands = 0; strands < 2 || plan.prints > 0; strands++) parts.push(anyStatement(top));
  while (top.affords(2)) parts.splice(dice.between(0, parts.length), 0, plan.host.macrotask(top));
  if (dice.chance(0.6)) parts.push(scope.print('end'));
  return { tree: lines(parts), isModule: plan.isModule };
}

/** `{ tree, isModule }`, the same for the same seed and runtime. */
export function generate(seed, runtime) {
  const dice = new Dice(seed);
  for (;;) {
    const program = drawProgram(dice, runtime);
    const printSites = render(program.tree).split('console.log').length - 1;
    if (printSites >= FEWEST_PRINT_SITES && printSites <= MOST_PRINT_SITES) return program;
  }
}

/** The whole text. Shared names are declared where the tree uses them, so no cut leaves one undeclared. */
export function sourceOf({ tree, isModule }) {
  const body = render(tree);
  const load = (name, from) =>
    isModule ? `import ${name} from 'node:${from}';` : `const ${name} = require('${from}');`;
  const handles = new Set(body.match(/\b(timer|immediate|stored)\d+\b/g));
  const declarations = [
    [/\bfs\./, load('fs', 'fs')],
    [/\btimers\./, load('timers', 'timers/promises')],
    [/\bemitter\./, `${load('EventEmitter', 'events')}\nconst emitter = new EventEmitter();`],
    [/\b(box|button)\b/, "const box = document.body.appendChild(document.createElement('div'));"],
    [/\bbutton\b/, "const button = box.appendChild(document.createElement('button'));"],
    [/\bcount\b/, 'let count = 0;'],
    [/\brations\b/, 'let rations = 2;'],
    [/\b(gate|openGate)\b/, 'let openGate;\nconst gate = new Promise((resolve) => (openGate = resolve));'],
  ];
  const used = declarations.filter(([pattern]) => pattern.test(body)).map(([, text]) => text);
  return [...used, ...[...handles].map((name) => `let ${name};`), body].join('\n');
}
