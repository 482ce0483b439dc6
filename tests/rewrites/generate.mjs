// Makes a program with one rule's bug from a seed, along with the program that the finding calls right.
import { Dice } from '../differential/dice.mjs';
import { exitBeforeFlush, lateRejectionHandler, unawaitedWork } from './scenes/failures.mjs';
import { delayOverflow, loopStarvation, missedEvent, missedLine, race, sometimesSync } from './scenes/timing.mjs';
import { doubleInit, lateEventUse, lostUpdate } from './scenes/values.mjs';

/** Seeds go through these in turn. Those with the most surroundings come more often. */
const SCENES = [
  lostUpdate,
  lateEventUse,
  unawaitedWork,
  lateRejectionHandler,
  exitBeforeFlush,
  missedEvent,
  lostUpdate,
  loopStarvation,
  delayOverflow,
  lateEventUse,
  unawaitedWork,
  lateRejectionHandler,
  lostUpdate,
  missedLine,
  doubleInit,
  sometimesSync,
  race,
];

/**
 * @typedef {object} Sample
 * @property {string} kind
 * @property {import('./scenes/scene.mjs').Scene} scene
 * @property {string} name The file that looplens is given.
 * @property {string} buggy
 * @property {string} right
 * @property {string} main The text of `main.mjs`, which runs the other file.
 */

/** @param {string} code @param {string} step */
function indent(code, step) {
  let depth = 0;
  const lines = code.split('\n').filter((line) => line !== '');
  return lines.map((line) => {
    depth -= Number(line.startsWith('}'));
    const indented = step.repeat(depth) + line;
    depth += Number(line.endsWith('{'));
    return indented;
  });
}

/** A semicolon stays only where the next line would continue this one. @param {string[]} lines */
function withoutSemicolons(lines) {
  const isSpare = (/** @type {string} */ line) => line.endsWith(';') && !/^\s*for \(let/.test(line);
  return lines.map((line) => (isSpare(line) ? line.slice(0, -1) : line).replace(/^(\s*)([([`])/, '$1;$2'));
}

/** @param {number} seed @returns {Sample} */
export function generate(seed) {
  const dice = new Dice(seed);
  const make = SCENES[seed % SCENES.length];
  const scene = make(dice);
  const [isTyped, omitsSemicolons] = [dice.chance(0.35), dice.chance(0.3)];
  const [step, lineEnd] = [dice.pick(['  ', '    ', '\t']), dice.pick(['\n', '\n', '\r\n'])];
  // With the driver out of sight no simulation runs the code, and the analysis stands alone.
  const isWhole = scene.needsDriver || dice.chance(0.4);
  const text = isWhole ? `${scene.library}\n${scene.driver}` : scene.library;
  const side = (/** @type {string} */ which) => text.replaceAll(/⟦([^⫽]*)⫽([^⟧]*)⟧/g, which);
  const lines = indent(side('$1').replaceAll(/«([^»]*)»/g, isTyped ? '$1' : ''), step);
  const name = isTyped ? 'scene.mts' : 'scene.mjs';
  const exported = [...scene.library.matchAll(/^export (?:async )?\w+ (\w+)/gm)].map((match) => match[1]);
  return {
    kind: make.name,
    scene,
    name,
    buggy: (omitsSemicolons ? withoutSemicolons(lines) : lines).join(lineEnd) + lineEnd,
    right: side('$2').replaceAll(/«[^»]*»/g, ''),
    main: `import { ${exported.join(', ')} } from './${name}';\n${isWhole ? '' : scene.driver}\n`,
  };
}
