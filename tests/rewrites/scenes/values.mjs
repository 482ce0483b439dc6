// Scenes in which a value is stale or gone after a wait.
import { NAP, enclose, guarded, vary } from './scene.mjs';

/** @typedef {import('./scene.mjs').Dice} Dice */
/** @typedef {import('./scene.mjs').Scene} Scene */

/** Each is an object and a key, as they are written. A variable has no object. */
const STEADY_PLACES = [
  [null, 'total'],
  [null, 'other'],
  ['this', '.count'],
  ['this', '.size'],
  ['totals', '.a'],
  ['this.stats', '.hits'],
];
const SHIFTING_PLACES = [
  ['totals', '[current]'],
  ['totals', '[nextKey()]'],
  ['this.session', '.bytes'],
  ['holder', '.n'],
  ['pick()', '.b'],
  ['this.missing', '.n'],
  ['this', '.watched'],
];

/** @param {Dice} dice @param {number} index */
function update(dice, index) {
  const [[object, key], isSteady] = vary(
    dice,
    [STEADY_PLACES[index * 2], STEADY_PLACES[index * 2 + 1]],
    SHIFTING_PLACES,
  );
  const [value, isPlainValue] = vary(
    dice,
    [
      'await size(n)',
      '(await size(n))',
      'await size(n)« as number»',
      '(await size(n)« as number») * 2',
      '2 * await size(n)',
    ],
    [
      'maybe?.twice(await size(n)) ?? 0',
      'maybe?.list[await size(0)] ?? 0',
      'n > 1 ? await size(n) : 0',
      'n > 1 && await size(n)',
      'note(n) + await size(n)',
      'bonus + await size(n)',
      'await size(n) + await size(1)',
      'await size(result)',
    ],
  );
  const place = (object ?? '') + key;
  const name = key.startsWith('.') ? `'${key.slice(1)}'` : key.slice(1, -1);
  const right = object ? `addTo(${object}, ${name}, ${value})` : `((late) => (${key} += late))(${value})`;
  const isSpelledOut = isSteady && dice.chance(0.3);
  const code = `⟦${isSpelledOut ? `${place} = ${place} + (${value})` : `${place} += ${value}`}⫽${right}⟧`;
  const [statement, isPlainStatement] = vary(
    dice,
    [`${code};`, `if (n > 0) ${code};`, `if (n < 0) {} else ${code};`, `const now${index} = (${code});`],
    [
      `const k${index} = note(n), now${index} = (${code});`,
      `var n${index} = n, now${index} = (${code.replaceAll('size(n)', `size(n${index})`)});`,
      `n > 1 && (${code});`,
      `maybe?.twice(${code});`,
      `note(note(1) + (${code}));`,
      `switch (n) {\ncase 1:\nbreak;\ncase (${code}):\n}`,
      `for (let i = 0; i < 1; i++, ${code});`,
      `const { absent${index} = (${code}) } = { absent${index}: n > 1 ? 1 : undefined };`,
      `await (async () => (${code})« as number»)();`,
      `try {\n${code};\n} catch {\nnote('caught');\n}`,
      ...guarded('n > 1', `${code};`),
    ],
  );
  return { statement, isClear: isSteady && isPlainValue && isPlainStatement };
}

/** @param {Dice} dice @returns {Scene} */
export function lostUpdate(dice) {
  const updates = Array.from({ length: dice.pick([1, 1, 2, 3]) }, (_, index) => update(dice, index));
  // Two findings on one place could be mended apart, which neither side of the scene describes.
  const distinct = updates.filter((it, index) => index === 0 || it.isClear);
  const library = `${NAP}
const trace«: unknown[]» = [], totals«: any» = { a: 0, b: 0, c: 0, d: 0 }, result = 3;
let total = 0, other = 0, current = 'c', holder = { n: 0 }, bonus = 0, keys = 0;
const first = holder;
const note = (what«: any») => (trace.push(what), 1);
const size = (n«: number») => (note('size'), nap(10, n));
const nextKey = () => (note('key'), keys++ < 2 ? 'c' : 'd');
const pick = () => (note('pick'), totals);
⟦⫽const addTo = (object, key, late) => (object[key] += late);⟧
export class Counter {
count = 0;
size = 0;
stats = { hits: 0 };
session«: any» = { bytes: 0 };
#watched = 0;
get watched() { return this.#watched; }
set watched(value) { this.#watched = value; }
async add(n«: number», maybe«: any») {
${enclose(dice, distinct.map((it) => it.statement).join('\n'))}
}
}
export function disturb(counter«: Counter») {
[current, holder, bonus] = ['d', { n: 0 }, 100];
const { session } = counter;
counter.session = null;
return session;
}
export function show(counter«: Counter», session«: any») {
const all = { total, other, ...totals, ...counter, watched: counter.watched, first, holder, session, trace };
for (const [label, value] of Object.entries(all)) console.log(label, JSON.stringify(value));
}`;
  const driver = `const counter = new Counter();
const calls = [counter.add(1, null), counter.add(2, { twice: (n) => 2 * n, list: [7] })];
const before = disturb(counter);
console.log('calls', (await Promise.allSettled(calls)).map((it) => it.status).join());
show(counter, before);`;
  const throwsAtOnce = library.includes('this.missing');
  // The right side looks at a missing object only after the wait, and the bug's side before it.
  return {
    library: throwsAtOnce ? library.replaceAll(/⟦([^⫽]*missing[^⫽]*)⫽[^⟧]*⟧/g, '$1') : library,
    driver,
    isClear: distinct.length === 1 && distinct[0].isClear,
  };
}

/** @param {Dice} dice @returns {Scene} */
export function lateEventUse(dice) {
  const stop = `${dice.pick(['e', 'e', '(e)', 'e«!»'])}.${dice.pick(['preventDefault', 'stopImmediatePropagation'])}();`;
  const wait = 'const status = await nap(10, code);';
  const read = (/** @type {string} */ member) => `console.log('target', ⟦${member}⫽(e && link)⟧ === link);`;
  const [body, isClear] = vary(
    dice,
    [
      `⟦⫽${stop}⟧\n${wait}\n⟦${stop}⫽⟧`,
      `⟦⫽${stop}⟧\n${wait}\nconsole.log('type', e.type);\n⟦${stop}⫽⟧`,
      `${wait}\n${read('e.currentTarget')}\n${read('e.currentTarget')}`,
      `const currentTarget = 1;\n${wait}\n${read('e.currentTarget')}`,
    ],
    [
      ...guarded('status === 403', stop).map((it) => `${wait}\n${it}`),
      ...guarded('status === 403', read('e.currentTarget')).map((it) => `${wait}\n${it}`),
      `try {\nawait verify(code);\n${stop}\n} catch {}`,
      `${wait}\nconsole.log('seen', e.defaultPrevented);\n${stop}`,
      `${wait}\nconsole.log('target', ⟦e?.currentTarget?.constructor.name⫽e && 'EventTarget'⟧);`,
      `${wait}\nif (e) ${read('e.currentTarget')}`,
    ],
  );
  const isOptional = /e\?|if \(e\)/.test(body);
  const library = `${NAP}
async function verify(code«: number») {
await nap(10);
if (code !== 403) throw new Error('refused');
}
export const link = new EventTarget();
export const state = { code: 200 };
export async function onClick(e«: any») {
const { code } = state;
${enclose(dice, body)}
}`;
  const driver = `link.addEventListener('click', onClick);
link.addEventListener('click', () => console.log('next', state.code));
for (state.code of [200, 403]) console.log('default', link.dispatchEvent(new Event('click', { cancelable: true })));
${isOptional ? 'onClick(undefined);' : ''}`;
  return { library, driver, isClear };
}

/** @param {Dice} dice @returns {Scene} */
export function doubleInit(dice) {
  const [place, fill] = dice.pick([
    ['shared', 'if (!shared) shared = await open();'],
    ['this.own', 'this.own ??= await open();'],
    ['cache[key]', 'if (!cache[key]) {\ncache[key] = await open();\n}'],
  ]);
  const method = (/** @type {string} */ name) =>
    `async ${name}(key«: string») {\n${enclose(dice, fill)}\nreturn ${place};\n}`;
  const library = `${NAP}
const cache«: any» = {}, open = () => nap(10, 'open');
let shared«: any»;
export class Pool {
${method('get')}
${method('peek')}
}`;
  const driver = `const pool = new Pool();
console.log('got', await Promise.all([pool.get('a'), pool.get('a'), pool.peek('a'), pool.peek('a')]));`;
  return { library, driver };
}
