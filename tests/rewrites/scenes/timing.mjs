// Scenes in which something comes too soon, or never gets its turn.
import { NAP, enclose, vary } from './scene.mjs';

/** @typedef {import('./scene.mjs').Dice} Dice */
/** @typedef {import('./scene.mjs').Scene} Scene */

/** @param {Dice} dice @returns {Scene} */
export function missedEvent(dice) {
  const listen = "this.on('ready', () => this.log.push('heard'));";
  const [[base, member, opening], isClear] = vary(
    dice,
    [
      ['EventEmitter', '', ''],
      ['EventEmitter', 'name = 1;', 'this.name = 2;'],
    ],
    [
      ['Base', '', ''],
      ['EventEmitter', `wired = ${listen}`, ''],
      ['EventEmitter', `wire() {\n${listen}\n}`, 'this.wire();'],
      ['EventEmitter', '', `const self = this;\n${listen.replaceAll('this', 'self')}`],
      ['EventEmitter', '', "this['on']('ready', () => this.log.push('heard'));"],
      ['EventEmitter', '', `[1].forEach(() => ${listen.slice(0, -1)});`],
      ['EventEmitter', '', `super.on('ready', () => this.log.push('heard'));`],
      ['EventEmitter', 'emit(name«: string») {\nthis.log.push(name);\nreturn true;\n}', ''],
    ],
  );
  const emit = `this.emit('ready'${dice.pick(['', ', 1', ', { at: 1 }'])})`;
  const library = `import { EventEmitter } from 'node:events';
class Base extends EventEmitter {
constructor() {
super();
${listen}
}
}
export class Store extends ${base} {
log«: string[]» = [];
${member}
constructor(${dice.pick(['', 'process«?: unknown»'])}) {
super();
${opening}
${enclose(dice, isClear ? `⟦${emit}⫽queueMicrotask(() => ${emit})⟧;` : `${emit};`)}
this.log.push('built');
}
}`;
  const driver =
    "const store = new Store();\nconsole.log('log', store.log);\nstore.on('ready', () => console.log('ready', 'heard'));";
  return { library, driver, isClear };
}

/** @param {Dice} dice @returns {Scene} */
export function missedLine(dice) {
  const create = 'const lines = createInterface({ input });';
  const [between, isClear] = vary(
    dice,
    ['await nap(30);', "await nap(30);\nconsole.log('waited', 1);"],
    [
      "input.on('data', () => {});\nawait nap(30);",
      'input.resume();\nawait nap(30);',
      "await nap(30);\nif (input) return console.log('flowed', input.readableFlowing);",
      'await nap(30);\nprompt();',
    ],
  );
  const library = `import { createInterface } from 'node:readline';
${NAP}
export async function read(input«: any») {
${isClear ? `⟦${create}⫽⟧\n${between}\n⟦⫽${create}⟧` : `${create}\n${between}`}
lines.on('line', (line) => console.log('line', line));
${between.includes('prompt') ? "function prompt() {\nconsole.log('prompt', lines.getPrompt());\n}" : ''}
}`;
  const driver =
    "const { PassThrough } = await import('node:stream');\nconst pipe = new PassThrough();\nread(pipe);\npipe.end('a\\n');";
  return { library, driver, isClear };
}

/** @param {Dice} dice @returns {Scene} */
export function loopStarvation(dice) {
  const [awaited, isPlain] = vary(
    dice,
    ['null', 'Promise.resolve()', '(0)', 'new Promise((done) => process.nextTick(done))'],
    ['queue.flush()', 'flush()', 'new Promise«<void>»((done) => done(void sent++))'],
  );
  const round = `⟦await ${awaited}⫽(await ${awaited}, await nap(1))⟧`;
  const [loop, isClear] = vary(
    dice,
    [
      `while (!ready) ${round};`,
      `while (!ready) {\n${round};\n}`,
      `do ${round}; while (!ready);`,
      `for (;;) {\nif (ready) break;\n${round};\n}`,
    ],
    [
      `while (!ready) {\nconst value = ${round};\n}`,
      `while (!ready) ready || ${round};`,
      `while (!ready) if (!ready) ${round}; else break;`,
    ],
  );
  const library = `⟦⫽${NAP}⟧
let ready = false, sent = 0;
const queue = { async flush() { sent++; } };
const flush = async () => { sent++; };
export async function wait(${dice.pick(['', 'setImmediate«?: unknown»'])}) {
setTimeout(() => {
ready = true;
}, 10);
${enclose(dice, loop)}
console.log('sent', sent > 0);
}`;
  return { library, driver: 'wait();', isClear: isClear && isPlain, spins: true };
}

/** @param {Dice} dice @returns {Scene} */
export function delayOverflow(dice) {
  const say = (/** @type {string} */ text) => `() => console.log('order', '${text}')`;
  const [body, isClear] = vary(
    dice,
    [
      `setTimeout(${say('month')}, 30 * DAY);`,
      `setTimeout(console.log, 30 * DAY, 'order', 'month');\nsetTimeout(${say('two months')}, 60 * DAY);`,
      `const timer = setInterval(() => {\nconsole.log('order', 'month');\nclearInterval(timer);\n}, 30 * DAY);`,
      `const sleep = (ms«: number») => new Promise((resolve) => setTimeout(resolve, ms));\nsleep(30 * DAY).then(${say('month')});\nsleep(5 * DAY).then(${say('days')});`,
    ],
    [
      `const wait = (ms«?: any») => setTimeout(${say('over')}, ms);\nwait(30 * DAY);\nwait();\nwait(1 / Math.sign(0));`,
      `const setLongTimeout = 1;\nsetTimeout(${say('month')}, 30 * DAY);`,
      `setTimeout(function («this: any») {\nconsole.log('this', typeof this.unref);\n}, 30 * DAY);`,
      `const timer = setTimeout(${say('month')}, 30 * DAY);\nconst renew = (it«: any») => it.refresh();\nsetTimeout(renew, 18 * DAY, timer);\nsetTimeout(() => setTimeout(${say('later')}, 20 * DAY), 20 * DAY);`,
    ],
  );
  const library = `const DAY = ⟦864e5⫽10⟧;
export function plan() {
${enclose(dice, body)}
setTimeout(${say('twenty days')}, 20 * DAY);
}`;
  return { library, driver: 'plan();', isClear, takesMonths: true };
}

/** @param {Dice} dice @returns {Scene} */
export function sometimesSync(dice) {
  const call = dice.pick([
    'done(null, hit)',
    'done?.(null, hit)',
    'done«!»(null, /* cached */ hit« as number»)',
    'done(...[null, hit])',
  ]);
  const library = `let hit = 1;
export function load(done«: any», ${dice.pick(['fresh', 'process'])}«?: unknown») {
if (hit) return ${call};
setTimeout(done, 10, null, (hit = 2));
}`;
  return { library, driver: "load((error, value) => console.log('value', value));\nconsole.log('order', 'after');" };
}

/** @param {Dice} dice @returns {Scene} */
export function race(dice) {
  const print = (/** @type {string} */ label) => `() => console.log('${label}', name)`;
  const pair = dice.pick([
    [`setTimeout(${print('timeout')}, 0);`, `setImmediate(${print('immediate')});`],
    [`setTimeout(${print('slow')}, 2);`, `const timer = setTimeout(${print('quick')}, 1);`],
    [
      `fs.stat('.', () => {\nname += 'b';\n});`,
      `fs.stat('.', (${dice.pick(['', 'name'])}) => console.log('stat', typeof name));`,
    ],
  ]);
  const library = `import fs from 'node:fs';\nexport function start() {\nlet name = 'a';\n${enclose(dice, pair.join('\n'))}\n}`;
  return { library, driver: 'start();', needsDriver: true };
}
