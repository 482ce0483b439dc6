// What the scenes share. A scene is one rule's bug in random surroundings.

/** @typedef {import('../../differential/dice.mjs').Dice} Dice */

/**
 * Each line that a scene prints starts with a label. Types stand between `«` and `»`, and `⟦bug⫽right⟧` gives the
 * buggy code with what the finding calls right. That side is written for the scene, and owes nothing to a rewrite.
 * @typedef {object} Scene
 * @property {string} library The code with the bug. It exports what the driver needs.
 * @property {string} driver The code that runs it. It may go in a file that looplens never sees.
 * @property {boolean} [isClear] Plain `--fix` must mend it.
 * @property {boolean} [needsDriver] Only a run of the whole program shows the bug.
 * @property {boolean} [spins] The original never ends.
 * @property {boolean} [takesMonths] It runs on a clock on which a day is a few milliseconds.
 */

export const NAP =
  'const nap = (ms«: number», value«?: any») => new Promise«<any>»((done) => setTimeout(done, ms, value));';

export const FAIL =
  'const fail = (ms«: number», why«: string») => new Promise((_, reject) => setTimeout(reject, ms, new Error(why)));';

/**
 * One of `plain`, which leave a bug clear, or else one of `tricky`.
 * @template T
 * @param {Dice} dice
 * @param {T[]} plain
 * @param {T[]} tricky
 * @returns {[T, boolean]} The choice, and whether it is plain.
 */
export function vary(dice, plain, tricky) {
  const isPlain = dice.chance(0.55);
  return [dice.pick(isPlain ? plain : tricky), isPlain];
}

/**
 * Puts statements in a construct that runs them once.
 * @param {Dice} dice
 * @param {string} code
 */
export function enclose(dice, code) {
  return dice.pick([
    code,
    code,
    `{\n${code}\n}`,
    `if (Math.PI > 3) {\n${code}\n}`,
    `switch (1) {\ncase 1:\n${code}\n}`,
    `for (const round of [1]) {\n${code}\n}`,
    `block: {\n${code}\n}`,
    `// Before.\n${code}\n[1].forEach(() => {});`,
  ]);
}

/**
 * Ways to run `statement` only if `test` holds.
 * @param {string} test
 * @param {string} statement
 */
export const guarded = (test, statement) => [
  `if (${test}) ${statement}`,
  `if (!(${test})) {} else {\n${statement}\n}`,
  `switch (${test}) {\ncase true:\n${statement}\n}`,
  `for (const item of ${test} ? [1] : []) ${statement}`,
  `while (${test}) {\n${statement}\nbreak;\n}`,
  `if (!(${test})) return;\n${statement}`,
  `for (const item of [1]) if (!(${test})) return;\n${statement}`,
  `switch (${test}) {\ncase false:\nreturn;\n}\n${statement}`,
  `way: {\nif (!(${test})) break way;\n${statement}\n}`,
  `try {\nif (!(${test})) throw 0;\n${statement}\n} catch {}`,
];
