// Scenes in which a promise's end or failure is not waited for.
import { FAIL, NAP, enclose, guarded, vary } from './scene.mjs';

/** @typedef {import('./scene.mjs').Dice} Dice */
/** @typedef {import('./scene.mjs').Scene} Scene */

const LOCK = `let held = false;
const waiting«: any[]» = [];
const take = () => (held ? new Promise((go) => waiting.push(go)) : Promise.resolve((held = true)));
const release = () => (waiting.length ? waiting.shift()() : (held = false));`;

/** @param {Dice} dice @returns {Scene} */
export function unawaitedWork(dice) {
  const give = (/** @type {string} */ work) =>
    dice.pick([
      `return ⟦⫽await ⟧${work};`,
      `return⟦⫽ await⟧(${work});`,
      `return ⟦⫽await ⟧(n > 5 ? ${work} : ${work});`,
      `return ⟦${work}⫽await ${work}⟧« as Promise<any>»;`,
      `if (n >= 0) return ⟦⫽await ⟧${work};`,
    ]);
  const [body, isClear] = vary(
    dice,
    [
      `try {\n${give("fail(10, 'full')")}\n} catch {\nreturn 'handled';\n}`,
      `await take();\ntry {\n${give('peek()')}\n} finally {\nrelease();\n}`,
    ],
    [
      'await take();\ntry {\nif (n < 2) return run(n + 1);\nreturn n;\n} finally {\nrelease();\n}',
      "try {\nJSON.parse('1');\nreturn fail(10, 'full');\n} catch {\nreturn 'bad JSON';\n}",
      'const all«: number[]» = [], byKey = new Map([[1, 2]]);\nbyKey.forEach(async (item) => {\nall.push(await nap(10, item.toFixed()));\n});\nreturn all;',
      'await take();\ntry {\nreturn locked();\n} finally {\nrelease();\n}',
      'await take();\ntry {\nreturn polling();\n} finally {\nrelease();\n}',
      'let close«: any»;\nconst closed = new Promise((done) => {\nclose = done;\n}).then(() => nap(10, 1));\ntry {\nreturn closed;\n} finally {\nclose();\n}',
      'try {\nreturn ended();\n} finally {\nclose();\n}',
      "try {\nif (n < 2) return run(n + 1);\nthrow new Error('last');\n} catch (error) {\nconsole.log('gave-up', n);\nawait nap(10);\nthrow error;\n}",
      'const all«: number[]» = [], list«: any» = n ? [1] : undefined;\nlist?.forEach(async (item«: number») => {\nall.push(await nap(10, item));\n});\nreturn all;',
      'const all«: number[]» = [], item = { parts: [1, 2] };\nitem.parts.forEach(async (item) => {\nitem += 1;\nall.push(await nap(10, item));\n});\nreturn all;',
    ],
  );
  const library = `import { EventEmitter, once } from 'node:events';
${NAP}
${FAIL}
${LOCK}
const bus = new EventEmitter();
const close = () => bus.emit('end');
async function ended() {
await once(bus, 'end');
return nap(10, 'ended');
}
async function peek() {
await nap(10);
return held;
}
async function locked() {
await take();
await nap(10);
release();
return 'locked';
}
async function polling() {
while (held) await nap(10);
return 'free';
}
export async function run(n«: number»)«: Promise<any>» {
${enclose(dice, body)}
}`;
  const driver =
    "run(0).then((value) => console.log('result', value), (error) => console.log('escaped', error.message));";
  return { library, driver, isClear };
}

/** @param {Dice} dice @returns {Scene} */
export function lateRejectionHandler(dice) {
  const [start, isPlainStart] = vary(
    dice,
    ["const saving = fail(10, 'full');", "const a = 1, saving = fail(10, 'full'), b = 2;"],
    [
      "const saving = store?.open().then(() => fail(10, 'full'));",
      'const saving = perhaps(store);',
      "let saving;\nif (store) saving = fail(10, 'full');",
      "let saving;\nstore && (saving = fail(10, 'full'));",
    ],
  );
  const [end, isPlainEnd] = vary(
    dice,
    ['await saving;', "console.log('saved', await saving);"],
    [
      ...guarded('wanted', 'await saving;'),
      'wanted && (await saving);',
      'store?.use?.(await saving);',
      'await Promise.race([Promise.resolve(), saving]);',
    ],
  );
  // Where the `await` can be skipped, a handler would hide the failure, so only the original is right.
  const handler = isPlainEnd ? '⟦⫽Promise.resolve(saving).catch(() => {});⟧' : '';
  const library = `${NAP}
${FAIL}
function perhaps(store«: any») {
if (store) return fail(10, 'full');
}
export async function run(store«: any») {
try {
${enclose(dice, `${start}\n${handler}\nconst wanted = await nap(30, false);\n${end}`)}
} catch (error«: any») {
console.log('caught', error.message);
}
}`;
  const driver =
    "await run(undefined);\nconsole.log('first', 'over');\nawait run({ open: async () => {} });\nconsole.log('second', 'over');";
  return { library, driver, isClear: isPlainStart && isPlainEnd };
}

/** @param {Dice} dice @returns {Scene} */
export function exitBeforeFlush(dice) {
  const write = dice.pick([
    "fs.writeFile('log.txt', 'x', () => {});",
    "fs.appendFile('log.txt', 'x', (error) => {\nif (error) throw error;\n});",
    "fs.promises.writeFile('log.txt', 'x');",
  ]);
  const code = dice.pick(['0', '1', '2« as number»']);
  const [stop, deploy] = [`${write}\nprocess.exit(${code});`, "console.log('deploy', 'started');"];
  const [body, isClear] = vary(
    dice,
    [stop, `function main() {\n${stop}\n}\nmain();`, `async function main() {\nawait null;\n${stop}\n}\nmain();`],
    [
      `function check(ok«: boolean») {\nif (!ok) {\n${stop}\n}\n}\ncheck(false);\n${deploy}`,
      `async function check() {\n${stop}\n}\nawait check();\n${deploy}`,
      `async function check() {\n${stop}\n}\ncheck().then(() => {\n${deploy}\n});`,
      `(() => {\n${stop}\n})();\n${deploy}`,
      `[1, 2].forEach((n) => {\nconsole.log('round', n);\n${stop}\n});`,
      `try {\n${stop}\n} finally {\n${deploy}\n}`,
      `Promise.resolve().then(() => fs.writeFileSync('deployed.txt', ''));\n${stop}`,
      `process.on('beforeExit', () => {\n${deploy}\n});\n${stop}`,
      `fs.stat('.', () => {\n${deploy}\n});\n${stop}`,
      `fs.writeFile('log.txt', 'x', () => {\nprocess.exitCode = 0;\n});\nprocess.exit(1);`,
    ],
  );
  const driver = '';
  return { library: `import fs from 'node:fs';\n${body}`, driver, isClear, needsDriver: true };
}
