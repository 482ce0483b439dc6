// How the time of `looplens run` grows with the program.
import { generatedScript, repeat, writeInput } from '../support/inputs.mjs';
import { figure, ms, verdict } from '../support/table.mjs';
import { interleave, median, timePrediction } from '../support/timing.mjs';

const SIZES = [100, 1000, 10_000];
/** "About ten times", with room for noise. */
const MOST_GROWTH = 12;

/** @param {string} body @returns {(size: number) => string} */
const loop = (body) => (size) => `for (let i = 0; i < ${size}; i++) ${body};\n`;

/** @param {number} size */
const concurrentStats = (size) => `const { stat } = require('node:fs/promises');
const items = Array.from({ length: ${size} }, (_, id) => ({ id }));
const inspect = async (item) => (item.isFile = (await stat(__filename)).isFile());
Promise.all(items.map(inspect)).then(() => console.log(items.filter((item) => item.isFile).length));
`;

const PROGRAMS = {
  lines: generatedScript,
  'prints, one a line': (size) => repeat(size, (n) => `console.log('line', ${n});`),
  'prints in a loop': loop('console.log(i)'),
  'timers with equal delays': loop('setTimeout(() => console.log(i), 10)'),
  'timers with distinct delays': loop('setTimeout(() => console.log(i), 10 * (i + 1))'),
  microtasks: loop('Promise.resolve(i).then((n) => console.log(n))'),
  'concurrent stat calls, half as many': (size) => concurrentStats(size / 2),
};

/** @param {string} name */
async function scale(name) {
  const paths = SIZES.map((size) => writeInput(`${name} ${size}`, PROGRAMS[name](size)).path);
  const complete = [];
  const samples = await interleave(
    5,
    paths.map((path, index) => async () => {
      const run = await timePrediction(path);
      complete[index] = run.prediction.complete;
      return run;
    }),
  );
  const times = samples.map(median);
  const growth = Math.max(times[1] / times[0], times[2] / times[1]);
  // A run that gave up early says nothing about growth.
  const cells = times.map((time, index) => ms(time) + (complete[index] ? '' : ', incomplete'));
  return [
    [
      name,
      ...cells,
      `${figure(growth)}×`,
      `at most ${MOST_GROWTH}×`,
      verdict(growth <= MOST_GROWTH && complete.every(Boolean)),
    ],
  ];
}

export const title = 'Scaling (looplens run, medians)';
export const columns = ['Number of', ...SIZES.map(figure), 'Worst step', 'Target', 'Result'];
export const cases = Object.fromEntries(Object.keys(PROGRAMS).map((name) => [name, () => scale(name)]));
